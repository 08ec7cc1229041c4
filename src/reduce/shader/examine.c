#include "reduce/shader/examine.h"

#include <string.h>

#include "base/text.h"
#include "execute/shader/prepare.h"

enum { MOST_PINNED_BYTES = 1 << 20 };

/* Another HLSL compiler would change the code, but not what it declares. */
static bool prepare(Arena *arena, const Case *subject, uint64_t seed, PreparedShader *prepared)
{
    Error error;
    return shader_compile(arena, subject, (HlslCompiler){0}, prepared, &error) &&
           shader_load(arena, seed, prepared, &error);
}

Openness shader_openness(const Case *subject, uint64_t seed, unsigned size)
{
    Arena arena = {0};
    PreparedShader prepared;
    Openness openness = {.unusable = true};
    if (prepare(&arena, subject, seed, &prepared)) {
        MachineDispatch dispatch = shader_dispatch(&arena, &prepared, size, NULL);
        const MachineRun *run = machine_run(&arena, prepared.machine, &dispatch);
        if (run->end == MACHINE_FINISHED)
            openness =
                (Openness){false, run->remark_count, run->unspecified, run->unordered_stores};
    }
    arena_free(&arena);
    return openness;
}

typedef struct {
    Arena *arena;
    const uint8_t *bytes;
    Words values;
    size_t spelled_bytes;
} ValueSpeller;

static void spell_value(void *context, const ShaderType *leaf, size_t offset)
{
    ValueSpeller *speller = context;
    uint64_t bits = 0;
    char text[SCALAR_TEXT_SIZE];
    memcpy(&bits, speller->bytes + offset, scalar_info[leaf->scalar].bytes);
    speller->spelled_bytes += scalar_info[leaf->scalar].bytes;
    bool hexadecimal = scalar_info[leaf->scalar].kind == KIND_UNSIGNED && bits > UINT16_MAX;
    *ARENA_PUSH(speller->arena, speller->values.items, speller->values.count) =
        arena_strdup(speller->arena, scalar_format(leaf->scalar, bits, hexadecimal, text));
}

/* Returns whether the buffer has padding. */
static bool add_pinned(Arena *arena, const FilledBuffer *buffer, ShaderInputList *inputs)
{
    ValueSpeller speller = {arena, buffer->bytes};
    shader_type_visit(buffer->type, buffer->size, spell_value, &speller);
    const ShaderBuffer *declared = buffer->declared;
    ShaderInput input = {"the shrunk case", arena_strdup(arena, buffer->name),
                         .values = speller.values};
    if (declared && !*input.name)
        input.name = arena_printf(arena, "%u.%u", declared->set, declared->binding);
    if (declared && declared->unsized_stride && !declared->fixed_size)
        input.count = buffer->size / declared->unsized_stride;
    *ARENA_PUSH(arena, inputs->items, inputs->count) = input;
    return speller.spelled_bytes < buffer->size;
}

bool pin_shader_inputs(Arena *arena, const Case *subject, uint64_t seed, ShaderCase *shader)
{
    Arena scratch = {0};
    PreparedShader prepared;
    const ShaderData *data = &prepared.data;
    bool pinned = prepare(&scratch, subject, seed, &prepared) &&
                  !prepared.interface->uses_addresses && !data->slot_count;
    size_t bytes = 0;
    for (size_t i = 0; pinned && i < data->buffer_count; i++)
        pinned = (bytes += data->buffers[i].size) <= MOST_PINNED_BYTES;
    if (pinned) {
        shader->buffers = shader->push = (ShaderInputList){0};
        shader->fill = FILL_USUAL;
        for (size_t i = 0; i < data->buffer_count; i++)
            if (add_pinned(arena, &data->buffers[i], &shader->buffers))
                shader->fill = FILL_ZERO;
        if (data->push->type)
            add_pinned(arena, data->push, &shader->push);
    }
    arena_free(&scratch);
    return pinned;
}
