/* A program as shader source. */
#pragma once

#include "shader/generate/dialect.h"
#include "stimulus/program.h"

typedef struct {
    const char *text;
    WordSet reworded;
} ShaderSource;

ShaderSource program_source(Arena *arena, const Program *program);
const char *extension_lines(Arena *arena, FeatureSet needs);
