/* The kernel with which `wavects bench` measures the oracle for whole shaders. It has a name, but
 * is in no depth. */
#pragma once

#include "ir/case.h"

#define BENCH_SHADER_NAME "bench.kernel"

const Case *bench_shader_case(Arena *arena);
