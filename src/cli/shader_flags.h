/* The options that say what a shader file is run with. */
#pragma once

#include "base/lanes.h"
#include "cli/command.h"
#include "ir/shader_case.h"

// clang-format off
/* Rows for a table of options, which fill in a ShaderFlags. */
#define SHADER_OPTIONS(flags)                                                                      \
    {"groups", "X[,Y,Z]", "A shader file's workgroups (default: 1).", .text = &(flags).groups},    \
    {"fill", "HOW", "Its data: random (the default), index, zero, patterns or masks.",                \
     .text = &(flags).fill},                                                                       \
    {"buffer", "BINDING=FILE", "One buffer's bytes. BINDING is N, SET.N or a name in the shader.", \
     .list = &(flags).buffers},                                                                    \
    {"size", "N", "Run it at this subgroup size alone.",                                           \
     .number = &(flags).size, .min = 1, .max = MAX_LANES}
// clang-format on
