#include "reduce/chunk_buffers.h"

ChunkBuffers chunk_buffers(Arena *arena, const Program *program, unsigned chunk)
{
    uint8_t *input = arena_alloc(arena, program->input_bytes, 1);
    uint8_t *output = arena_alloc(arena, program->output_bytes, 1);
    program_fill_input(program, chunk, input);
    program_fill_output(program, output);
    return (ChunkBuffers){input, output};
}
