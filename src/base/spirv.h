/* A SPIR-V module, as it passes from the shader compiler to a target, and SPIR-V's names. */
#pragma once

#include "base/common.h"

#include <spirv/unified1/spirv.h>

/* What Debian 12's header (1.6 revision 1) is too old to name. */
#define SpvExecutionModeMaximallyReconvergesKHR ((SpvExecutionMode)6023)

enum { SPIRV_VERSION_WORD = 1, SPIRV_BOUND_WORD = 3, SPIRV_HEADER_WORDS = 5 };

typedef struct {
    uint32_t *words;
    size_t count;
} Spirv;
