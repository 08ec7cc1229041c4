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

ShaderStanding shader_standing(const Case *subject, uint64_t seed, unsigned size)
{
    Arena arena = {0};
    PreparedShader prepared;
    ShaderStanding standing = SHADER_UNUSABLE;
    if (prepare(&arena, subject, seed, &prepared)) {
        MachineDispatch dispatch = shader_dispatch(&arena, &prepared, size, NULL);
        const MachineRun *run = machine_run(&arena, prepared.machine, &dispatch);
        if (run->end == MACHINE_FINISHED)
            standing = run->remark_count ? SHADER_LOOSE : SHADER_DEFINED;
    }
    arena_free(&arena);
    return standing;
}

typedef struct {
    Arena *arena;
    const uint8_t *bytes;
    Words values;
} ValueSpeller;

static void spell_value(void *context, const ShaderType *leaf, size_t offset)
{
    ValueSpeller *speller = context;
    uint64_t bits = 0;
    char text[SCALAR_TEXT_SIZE];
    memcpy(&bits, speller->bytes + offset, scalar_info[leaf->scalar].bytes);
    bool hexadecimal = scalar_info[leaf->scalar].kind == KIND_UNSIGNED && bits > UINT16_MAX;
    *ARENA_PUSH(speller->arena, speller->values.items, speller->values.count) =
        arena_strdup(speller->arena, scalar_format(leaf->scalar, bits, hexadecimal, text));
}

static void add_pinned(Arena *arena, const FilledBuffer *buffer, ShaderInputList *inputs)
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
            add_pinned(arena, &data->buffers[i], &shader->buffers);
        if (data->push->type)
            add_pinned(arena, data->push, &shader->push);
    }
    arena_free(&scratch);
    return pinned;
}
