/* Rewrites SPIR-V so that an operation goes wrong in one lane, under one active mask alone. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { HEADER_WORDS = 5, OPCODE_MASK = 0xffff };

typedef struct {
    uint32_t *words; /* from malloc */
    size_t count;
} Module;

typedef struct {
    uint32_t opcode; /* its result is an integer scalar */
    uint64_t mask;
    uint32_t lane;
} MaskFault;

/* The module must have the types uint, bool and uvec4, as all that take a ballot or a digest do. */
void plant_on_one_mask(Module *module, MaskFault fault);
