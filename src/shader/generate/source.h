/* A program as shader source. */
#pragma once

#include "stimulus/program.h"

const char *program_source(Arena *arena, const Program *program);
const char *extension_lines(Arena *arena, FeatureSet needs);
