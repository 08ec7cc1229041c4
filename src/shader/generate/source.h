/* A program as shader source. */
#pragma once

#include "shader/generate/column_buffer.h"
#include "shader/generate/dialect.h"

typedef struct {
    const char *text;
    WordSet reworded;
} ShaderSource;

ShaderSource program_source(Arena *arena, const Program *program);
const char *extension_lines(Arena *arena, FeatureSet needs);

/* A GLSL program with a buffer for each column. If `plain`, it takes lanes to be invocations in
 * order, and has a buffer for each field of the control word too. */
const char *program_source_apart(Arena *arena, const Program *program, bool plain,
                                 ColumnBuffers *buffers);
