/* Fills in templates/repro.c.in for a whole shader. The program records nothing, so it checks only
 * wrong values that are promised for every order of the atomics. */
#include "repro/shader_repro.h"

#include "base/embedded.h"
#include "execute/shader/author.h"
#include "repro/c_dispatch.h"
#include "repro/needs.h"

#include <inttypes.h>

/* More would make the program too long to read or to attach. */
enum { MOST_EMBEDDED_BYTES = 4 << 20 };

static void add_check(Arena *arena, Text *text, const PreparedShader *prepared,
                      const BufferDifference *difference)
{
    const MachineValue *expected = &difference->expected;
    const ScalarInfo *info = &scalar_info[difference->scalar];
    bool by_value = expected->certainty == VALUE_RANGE;
    Scalar as_float = scalar_of(KIND_FLOAT, 8 * info->bytes);
    if (by_value)
        info = &scalar_info[as_float];
    double low = by_value ? float_to_double(as_float, expected->bits) : 0;
    double high = by_value ? float_to_double(as_float, expected->high) : 0;
    text_add(text, "    {");
    add_c_string(text, describe_buffer_place(arena, &prepared->data, difference->buffer,
                                             difference->offset));
    text_printf(text, ", 0, %zu, 0, '%c', %u, %u, 0x%" PRIx64 ", 0x%" PRIx64 ", %d, ",
                difference->offset, "iufu"[info->kind], info -> bytes, info -> precision,
                UINT64_MAX >> (64 - 8 * info->bytes), expected -> bits, by_value);
    add_c_double(text, low / 2 + high / 2);
    text_add(text, ", ");
    /* A little more, since the middle is rounded. */
    add_c_double(text, (high / 2 - low / 2) * (1 + 0x1p-20));
    text_printf(text, ", 0, %zu},\n", difference->buffer);
}

/* Lanes are taken to be invocations in order, which drivers agree on while rows are whole. */
static const char *spell_checks(Arena *arena, const PreparedShader *prepared, unsigned size,
                                const void *const *after)
{
    const unsigned *local = prepared->interface->local_size;
    if (prepared->interface->uses_subgroups && local[1] * local[2] > 1)
        return "";
    Arena scratch = {0};
    MachineDispatch dispatch = shader_dispatch(&scratch, prepared, size, NULL);
    dispatch.any_atomic_order = true;
    MachineJudgement judgement =
        machine_judge(&scratch, machine_run(&scratch, prepared->machine, &dispatch), after);
    Text checks = {0};
    for (size_t i = 0; judgement.verdict.status == STATUS_FAIL && i < judgement.difference_count;
         i++)
        add_check(&scratch, &checks, prepared, &judgement.differences[i]);
    arena_free(&scratch);
    return text_finish(&checks, arena);
}

static bool can_be_dispatched(const PreparedShader *prepared)
{
    size_t bytes = 0;
    for (size_t i = 0; i < prepared->data.buffer_count; i++)
        bytes += prepared->data.buffers[i].size;
    return bytes && bytes <= MOST_EMBEDDED_BYTES && !prepared->interface->uses_addresses &&
           !prepared->data.slot_count && prepared->module.env <= TARGET_ENV_VULKAN_1_2 &&
           c_can_enable(prepared->needs);
}

const char *write_shader_c_program(const Reproducer *reproducer, const PreparedShader *prepared,
                                   const void *const *after)
{
    Arena *arena = reproducer->arena;
    const CaseResult *result = &reproducer->shrunk.smallest.result;
    const ShaderData *data = &prepared->data;
    const unsigned *groups = prepared->subject->shader->groups;
    const char *checks = after ? spell_checks(arena, prepared, result->worst_size, after) : "";
    Geometry geometry;
    if ((after && !*checks) || !can_be_dispatched(prepared) ||
        shader_unsupported(arena, prepared, &reproducer->header.device, result->worst_size,
                           &geometry))
        return NULL;
    PipelineSpec spec = shader_pipeline(arena, prepared, &geometry);
    CBuffer *buffers = ARENA_NEW(arena, CBuffer, data->buffer_count);
    for (size_t i = 0; i < data->buffer_count; i++)
        buffers[i] = (CBuffer){spec.bindings[i], data->buffers[i].bytes, data->buffers[i].size};
    TemplateNames names;
    reproducer_names(reproducer, &names);
    set_c_dispatch(arena,
                   &(CDispatch){&reproducer->header.device,
                                reproducer->source,
                                spec,
                                prepared->needs | NEEDS(BASIC) | sizing_needs(&geometry),
                                buffers,
                                data->buffer_count,
                                data->push->bytes,
                                {groups[0], groups[1], groups[2]},
                                reproducer->timeout},
                   &names);
    template_set(&names, "checks", checks);
    const char *const unused[] = {"first_invocation", "identities", "wrong_output", "hash_factor"};
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        template_set(&names, unused[i], "0");
    return template_expand(arena, embedded_text("templates/repro.c.in"), &names);
}
