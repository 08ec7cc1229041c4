/* Adds execution modes to a module. glslang 12 can't state one mode for several float widths, and
 * doesn't know maximal reconvergence, so no mode is written in the source. */
#pragma once

#include "base/feature.h"
#include "base/memory.h"
#include "base/spirv.h"

void spirv_add_execution_mode(Arena *arena, Spirv *spirv, const ExecutionMode *mode);
