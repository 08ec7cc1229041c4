/* A SPIR-V module, as it passes from the shader compiler to a target. */
#pragma once

#include "base/common.h"

typedef struct {
    uint32_t *words;
    size_t count;
} Spirv;
