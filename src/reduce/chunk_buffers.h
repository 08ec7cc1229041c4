/* A program's two buffers, away from any device. */
#pragma once

#include "stimulus/program.h"

typedef struct {
    const uint8_t *input, *output;
} ChunkBuffers;

/* As they are before the chunk's dispatch. */
ChunkBuffers chunk_buffers(Arena *arena, const Program *program, unsigned chunk);
