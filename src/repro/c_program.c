/* Fills in templates/repro.c.in. */
#include "repro/reproducer.h"

#include "base/embedded.h"
#include "repro/c_dispatch.h"
#include "repro/needs.h"

#include <ctype.h>
#include <inttypes.h>

#define HASH_FACTOR UINT64_C(0x100000001b3)

static const LaneRow *row_of(const Evidence *evidence, unsigned lane)
{
    const LaneRow *row = evidence->rows;
    while (row->lane != lane)
        row++;
    return row;
}

static void add_check(Text *text, const Reproducer *reproducer,
                      const ExpectedOutput *expected_output)
{
    const Program *program = reproducer->program;
    const ScalarInfo *info = &scalar_info[expected_output->scalar];
    const LaneRow *row =
        row_of(&reproducer->shrunk.smallest.result.verdict.evidence, expected_output->lane);
    uint32_t identity;
    memcpy(&identity, reproducer->output + sizeof identity * expected_output->invocation,
           sizeof identity);
    size_t place = expected_output->invocation % program->group_invocations;
    bool decimal = isdigit((unsigned char)row->actual[0]) && !starts_with(row->actual, "0x");
    const char kinds[] = {[KIND_SIGNED] = 'i',
                          [KIND_UNSIGNED] = decimal ? 'u' : 'x',
                          [KIND_FLOAT] = 'f',
                          [KIND_BOOL] = 'u'};
    text_add(text, "    {");
    add_c_string(text, row->input[0] ? row->input : row->expected);
    text_printf(text, ", 0x%" PRIx32 ", %zu, %u, '%c', %u, %u, 0x%" PRIx64 ", 0x%" PRIx64 ", %d, ",
                identity, expected_output->offset - place * expected_output->stride,
                expected_output->stride, kinds[info->kind], info->bytes, info->precision,
                expected_output->mask, expected_output->bits, expected_output->by_value);
    add_c_double(text, expected_output->ideal);
    text_add(text, ", ");
    add_c_double(text, expected_output->allowed);
    text_printf(text, ", %d, %d},\n", expected_output->premise, BINDING_OUTPUT);
}

static uint64_t hash_output(const Reproducer *reproducer)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < reproducer->program->output_bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, reproducer->output + at, sizeof word);
        hash = (hash ^ word) * HASH_FACTOR;
    }
    return hash;
}

/* The identities are the output's first column. */
static void set_checks(const Reproducer *reproducer, TemplateNames *names)
{
    Arena *arena = reproducer->arena;
    size_t count = reproducer->program->group_invocations;
    size_t first =
        reproducer->expected_outputs ? reproducer->expected_outputs->invocation / count * count : 0;
    Text checks = {0};
    for (size_t i = 0; reproducer->expected_outputs && i < reproducer->expected_output_count; i++)
        add_check(&checks, reproducer, &reproducer->expected_outputs[i]);
    template_set(names, "checks", text_finish(&checks, arena));
    template_set(names, "first_invocation", arena_printf(arena, "%zu", first));
    template_set(names, "identities",
                 reproducer->expected_outputs
                     ? spell_numbers(arena, reproducer->output + 4 * first, 4 * count, 4, ",")
                     : "0");
    uint64_t hash =
        reproducer->output && !reproducer->expected_outputs ? hash_output(reproducer) : 0;
    template_set(names, "wrong_output", arena_printf(arena, "0x%" PRIx64, hash));
    template_set(names, "hash_factor", arena_printf(arena, "0x%" PRIx64, HASH_FACTOR));
}

const char *write_c_program(const Reproducer *reproducer)
{
    Arena *arena = reproducer->arena;
    const Program *program = reproducer->program;
    const CBuffer buffers[] = {
        {{ACCESS_STORAGE, 0, BINDING_INPUT}, reproducer->input, program->input_bytes},
        {{ACCESS_STORAGE, 0, BINDING_OUTPUT}, reproducer->blank_output, program->output_bytes}};
    TemplateNames names;
    reproducer_names(reproducer, &names);
    set_c_dispatch(arena,
                   &(CDispatch){&reproducer->header.device,
                                reproducer->source,
                                reproducer->spec,
                                pipeline_needs(program),
                                buffers,
                                COUNT_OF(buffers),
                                program->push,
                                {program->workgroups, 1, 1},
                                reproducer->timeout},
                   &names);
    set_checks(reproducer, &names);
    return template_expand(arena, embedded_text("templates/repro.c.in"), &names);
}
