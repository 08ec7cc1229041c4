/* A shader case on the whole-shader oracle, with buffers as a device would leave them. */
#pragma once

#include <string.h>

#include "base/text.h"
#include "execute/shader/prepare.h"
#include "unit.h"

typedef struct {
    PreparedShader prepared;
    const MachineRun *run;
    const void **after;   /* what the oracle itself gives */
    const void **spoiled; /* the same with every value that it wrote made wrong */
} OracleRun;

static inline const void *spoil(Arena *arena, const MachineRun *run, size_t buffer, size_t size)
{
    uint8_t *bytes = arena_copy(arena, machine_buffer(run, buffer), size, 1);
    for (size_t at = 0; at < size; at++)
        bytes[at] ^= machine_value(run, buffer, at, 1).written ? 0xff : 0;
    return bytes;
}

static inline OracleRun run_on_oracle(Arena *arena, const Case *subject, unsigned size)
{
    OracleRun oracle = {0};
    Error error;
    if (!shader_compile(arena, subject, (HlslCompiler){0}, &oracle.prepared, &error) ||
        !shader_load(arena, 0, &oracle.prepared, &error))
        fail_msg("%s: %s", subject->name, error.text);
    MachineDispatch dispatch = shader_dispatch(arena, &oracle.prepared, size, NULL);
    oracle.run = machine_run(arena, oracle.prepared.machine, &dispatch);
    const ShaderData *data = &oracle.prepared.data;
    oracle.after = ARENA_NEW(arena, const void *, data->buffer_count);
    oracle.spoiled = ARENA_NEW(arena, const void *, data->buffer_count);
    for (size_t i = 0; oracle.run->end == MACHINE_FINISHED && i < data->buffer_count; i++) {
        size_t bytes = data->buffers[i].size;
        oracle.after[i] = arena_copy(arena, machine_buffer(oracle.run, i), bytes, 1);
        oracle.spoiled[i] = data->buffers[i].declared->written ? spoil(arena, oracle.run, i, bytes)
                                                               : oracle.after[i];
    }
    return oracle;
}

static inline void *oracle_buffer(const OracleRun *oracle, const char *name)
{
    for (size_t i = 0; i < oracle->prepared.data.buffer_count; i++)
        if (same_text(oracle->prepared.data.buffers[i].name, name))
            return (void *)oracle->after[i];
    fail_msg("there is no buffer %s", name);
    return NULL;
}
