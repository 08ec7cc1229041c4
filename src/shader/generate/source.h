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

typedef struct {
    const char *name;
    Column column;
    bool output;
    uint32_t field; /* if set, it holds only these bits of each word, shifted down */
} ColumnBuffer;

typedef struct {
    ColumnBuffer *items;
    size_t count;
} ColumnBuffers;

/* A GLSL program with a buffer for each column. If `plain`, it takes lanes to be invocations in
 * order, and has a buffer for each field of the control word too. */
const char *program_source_apart(Arena *arena, const Program *program, bool plain,
                                 ColumnBuffers *buffers);
