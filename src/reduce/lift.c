#include "reduce/lift.h"

#include "reduce/chunk_buffers.h"
#include "reduce/shader/examine.h"
#include "shader/generate/source.h"
#include "shader/generate/step_names.h"

#include <string.h>

static const char origin[] = "the lifted case";

bool can_be_lifted(const Program *program)
{
    return program->steps[0].step->family->language == LANGUAGE_GLSL && !program->setting.codegen &&
           !sizing_is_spirv16(program->setting.sizing);
}

/* An output reaches to the next one, less the padding between them. */
static size_t element_count(const Program *program, ColumnBuffers all, const ColumnBuffer *buffer)
{
    if (!buffer->output)
        return (size_t)program->trials * program->geometry.lanes;
    size_t start = buffer->column.offset, end = program->output_bytes;
    for (const ColumnBuffer *other = all.items; other < all.items + all.count; other++)
        if (other->output && other->column.offset > start)
            end = MIN(end, other->column.offset);
    return (end - start) / type_stride(buffer->column.type);
}

static ShaderInput content_of(Arena *arena, const ColumnBuffer *buffer, const uint8_t *whole,
                              size_t count)
{
    size_t length = count * type_stride(buffer->column.type);
    uint32_t *words = memcpy(arena_alloc(arena, length, 1), whole + buffer->column.offset, length);
    for (size_t i = 0; buffer->field && i < count; i++)
        words[i] = (words[i] & buffer->field) >> __builtin_ctz(buffer->field);
    return (ShaderInput){origin, buffer->name, words, length};
}

static void add_buffers(Arena *arena, const Program *program, unsigned chunk, ColumnBuffers all,
                        ShaderInputList *inputs)
{
    ChunkBuffers whole = chunk_buffers(arena, program, chunk);
    for (const ColumnBuffer *each = all.items; each < all.items + all.count; each++)
        *ARENA_PUSH(arena, inputs->items, inputs->count) =
            content_of(arena, each, each->output ? whole.output : whole.input,
                       element_count(program, all, each));
}

static void add_constants(Arena *arena, const Program *program, ShaderCase *shader)
{
    for (const PlacedStep *placed = program->steps; placed < program->steps + program->step_count;
         placed++) {
        const Step *step = placed->step;
        if (step_push_words(step) && !shader->push.count)
            *ARENA_PUSH(arena, shader->push.items, shader->push.count) =
                (ShaderInput){origin, "all", program->push, sizeof program->push};
        for (unsigned c = 0; step->origin->source == SOURCE_SPEC && c < step->type.width; c++) {
            char text[SCALAR_TEXT_SIZE];
            const char *value = arena_strdup(
                arena, scalar_format(step->type.scalar, placed->constant[c], false, text));
            *ARENA_PUSH(arena, shader->constants.items, shader->constants.count) = (ShaderInput){
                origin, arena_printf(arena, "spec%u", first_constant_id(program, placed) + c),
                .values = {arena_copy(arena, &value, 1, sizeof value), 1}};
        }
    }
}

static Setting lifted_setting(const Program *program)
{
    Setting setting = {.sizing = program->setting.sizing,
                       .reconvergence = program->setting.reconvergence,
                       .floats = FLOATS_RELAXED,
                       .bare = true,
                       .optimized = program->setting.optimized};
    for (size_t i = 0; i < program->step_count; i++)
        if (program->steps[i].floats_preserved)
            setting.floats = FLOATS_PRESERVED;
    return setting;
}

Case *lift_to_shader(Arena *arena, const Program *program, unsigned chunk, bool plain)
{
    ColumnBuffers buffers = {0};
    const char *source = program_source_apart(arena, program, plain, &buffers);
    ShaderCase *shader = ARENA_NEW(arena, ShaderCase, 1);
    *shader = (ShaderCase){{FORMAT_GLSL, "shader.comp", source, strlen(source)},
                           {program->workgroups, 1, 1}};
    add_buffers(arena, program, chunk, buffers, &shader->buffers);
    add_constants(arena, program, shader);
    Case *lifted = ARENA_NEW(arena, Case, 1);
    *lifted = (Case){program->batch.items[0]->name, lifted_setting(program), .shader = shader};
    return pin_shader_inputs(arena, lifted, 0, shader) ? lifted : NULL;
}
