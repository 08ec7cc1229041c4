/* Adds execution modes to a module. glslang 12 can't state one mode for several float widths, and
 * doesn't know maximal reconvergence, so no mode is written in the source. */
#pragma once

#include "base/memory.h"
#include "base/spirv.h"

typedef struct {
    const char *name; /* as the disassembler prints it */
    const char *extension;
    uint32_t capability; /* 0 for none */
    uint32_t mode;
    uint32_t operand; /* 0 for none */
} ExecutionMode;

void spirv_add_execution_mode(Arena *arena, Spirv *spirv, const ExecutionMode *mode);
