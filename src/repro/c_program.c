/* Fills in templates/repro.c.in. */
#include "repro/reproducer.h"

#include "base/embedded.h"
#include "repro/needs.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

#define HASH_FACTOR UINT64_C(0x100000001b3)

static void add_string(Text *text, const char *string)
{
    text_add(text, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        if (isprint(*c) && *c < 128 && !strchr("\"\\?", *c))
            text_printf(text, "%c", *c);
        else
            text_printf(text, "\\%03o", *c);
    text_add(text, "\"");
}

static void add_double(Text *text, double value)
{
    if (isfinite(value))
        text_printf(text, "%.17g", value);
    else
        text_add(text, isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
}

static void set_pipeline(const Reproducer *reproducer, TemplateNames *names)
{
    Arena *arena = reproducer->arena;
    const PipelineSpec *spec = &reproducer->spec;
    Text values = {0}, entries = {0};
    for (size_t i = 0; i < spec->constant_count; i++) {
        const SpecConstant *constant = &spec->constants[i];
        text_printf(&values, "0x%" PRIx64 ", ", constant->value);
        text_printf(&entries, "{%u, %zu, %u}, ", constant->id, 8 * i, constant->bytes);
    }
    template_set(names, "constants", text_finish(&values, arena));
    template_set(names, "constant_entries", text_finish(&entries, arena));
    template_set(names, "required_size", arena_printf(arena, "%u", spec->required_size));
    template_set(
        names, "stage_flags",
        arena_printf(arena, "0%s%s",
                     spec->varying_size
                         ? " | VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT_EXT"
                         : "",
                     spec->full_subgroups
                         ? " | VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT_EXT"
                         : ""));
}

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
    add_string(text, row->input[0] ? row->input : row->expected);
    text_printf(text, ", 0x%" PRIx32 ", %zu, %u, '%c', %u, %u, 0x%" PRIx64 ", 0x%" PRIx64 ", %d, ",
                identity, expected_output->offset - place * expected_output->stride,
                expected_output->stride, kinds[info->kind], info->bytes, info->precision,
                expected_output->mask, expected_output->bits, expected_output->by_value);
    add_double(text, expected_output->ideal);
    text_add(text, ", ");
    add_double(text, expected_output->allowed);
    text_printf(text, ", %d},\n", expected_output->premise);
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

/* A shader's own comments must not end the one that quotes it. */
static const char *quote_source(const Reproducer *reproducer)
{
    char *source = arena_strdup(reproducer->arena, reproducer->source);
    for (char *c = source; c[0] && c[1]; c++)
        if ((c[0] == '/' && c[1] == '*') || (c[0] == '*' && c[1] == '/'))
            c[0] = c[1] = '-';
    return prefix_lines(reproducer->arena, source, " *");
}

const char *write_c_program(const Reproducer *reproducer)
{
    Arena *arena = reproducer->arena;
    const Program *program = reproducer->program;
    Spirv spirv = reproducer->shader.spirv;
    TemplateNames names;
    reproducer_names(reproducer, &names);
    Text device = {0};
    add_string(&device, reproducer->header.device.name);
    template_set(&names, "device", text_finish(&device, arena));
    template_set(&names, "source", quote_source(reproducer));
    template_set(&names, "timeout", arena_printf(arena, "%u", reproducer->timeout));
    template_set(&names, "spirv", spell_numbers(arena, spirv.words, 4 * spirv.count, 4, ","));
    template_set(&names, "input",
                 spell_numbers(arena, reproducer->input, program->input_bytes, 4, ","));
    template_set(&names, "output",
                 spell_numbers(arena, reproducer->blank_output, program->output_bytes, 4, ","));
    template_set(&names, "push", spell_numbers(arena, program->push, sizeof program->push, 4, ","));
    set_c_needs(arena, program, &names);
    set_pipeline(reproducer, &names);
    set_checks(reproducer, &names);
    return template_expand(arena, embedded_text("templates/repro.c.in"), &names);
}
