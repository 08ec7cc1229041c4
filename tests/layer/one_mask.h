/* Rewrites SPIR-V so that an operation goes wrong in one lane, under one active mask alone. */
#pragma once

#include "base/spirv_module.h"

typedef struct {
    uint32_t opcode; /* its result is an integer scalar */
    uint64_t mask;
    uint32_t lane;
} MaskFault;

void plant_on_one_mask(SpirvModule *module, MaskFault fault);
