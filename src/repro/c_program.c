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

static void set_needs(const Exhibit *exhibit, TemplateNames *names)
{
    FeatureSet needs = pipeline_needs(exhibit->program);
    Text operations = {0}, features = {0}, extensions = {0};
    for (const NeedRow *row = need_rows; row < need_rows + need_row_count; row++) {
        if (!(needs & row->features))
            continue;
        if (row->operation)
            text_printf(&operations, "%sVK_SUBGROUP_FEATURE_%s", operations.length ? " | " : "",
                        row->operation);
        if (row->member)
            text_printf(&features, "    %s = VK_TRUE;\n", row->member);
        if (row->extension)
            text_printf(&extensions, "\n    {\"%s\", %u, %d, %d}, ", row->extension,
                        row->struct_type, row->struct_type != 0, (needs & row->second_member) != 0);
    }
    template_set(names, "operations", text_finish(&operations, exhibit->arena));
    template_set(names, "features", text_finish(&features, exhibit->arena));
    template_set(names, "extensions", text_finish(&extensions, exhibit->arena));
}

static void set_pipeline(const Exhibit *exhibit, TemplateNames *names)
{
    Arena *arena = exhibit->arena;
    const PipelineSpec *spec = &exhibit->spec;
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
    unsigned widths = 0;
    for (size_t i = 0; i < exhibit->shader.mode_count; i++)
        widths |= exhibit->shader.modes[i]->operand;
    template_set(names, "float_widths", arena_printf(arena, "%u", widths));
}

static const LaneRow *row_of(const Evidence *evidence, unsigned lane)
{
    const LaneRow *row = evidence->rows;
    while (row->lane != lane)
        row++;
    return row;
}

static void add_check(Text *text, const Exhibit *exhibit, const Demand *demand)
{
    const Program *program = exhibit->program;
    const ScalarInfo *info = &scalar_info[demand->scalar];
    const LaneRow *row = row_of(&exhibit->shrunk.smallest.result.verdict.evidence, demand->lane);
    uint32_t identity;
    memcpy(&identity, exhibit->output + sizeof identity * demand->invocation, sizeof identity);
    size_t place = demand->invocation % program->group_invocations;
    bool decimal = isdigit((unsigned char)row->actual[0]) && !starts_with(row->actual, "0x");
    text_add(text, "    {");
    add_string(text, row->input[0] ? row->input : row->expected);
    text_printf(text, ", 0x%" PRIx32 ", %zu, %u, '%c', %u, 0x%" PRIx64 ", 0x%" PRIx64 ", %d, ",
                identity, demand->offset - place * demand->stride, demand->stride,
                (decimal ? "iufu" : "ixfu")[info->kind], info->bytes, demand->mask, demand->bits,
                demand->by_value);
    add_double(text, demand->ideal);
    text_add(text, ", ");
    add_double(text, demand->allowed);
    text_printf(text, ", %d},\n", demand->premise);
}

static uint64_t hash_output(const Exhibit *exhibit)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < exhibit->program->output_bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, exhibit->output + at, sizeof word);
        hash = (hash ^ word) * HASH_FACTOR;
    }
    return hash;
}

/* The identities are the output's first column. */
static void set_checks(const Exhibit *exhibit, TemplateNames *names)
{
    Arena *arena = exhibit->arena;
    size_t count = exhibit->program->group_invocations;
    size_t first = exhibit->demands ? exhibit->demands->invocation / count * count : 0;
    Text checks = {0};
    for (size_t i = 0; exhibit->demands && i < exhibit->demand_count; i++)
        add_check(&checks, exhibit, &exhibit->demands[i]);
    template_set(names, "checks", text_finish(&checks, arena));
    template_set(names, "first_invocation", arena_printf(arena, "%zu", first));
    template_set(names, "identities",
                 exhibit->demands
                     ? spell_numbers(arena, exhibit->output + 4 * first, 4 * count, 4, ",")
                     : "0");
    uint64_t hash = exhibit->output && !exhibit->demands ? hash_output(exhibit) : 0;
    template_set(names, "wrong_output", arena_printf(arena, "0x%" PRIx64, hash));
    template_set(names, "hash_factor", arena_printf(arena, "0x%" PRIx64, HASH_FACTOR));
}

/* A shader's own comments must not end the one that quotes it. */
static const char *quote_source(const Exhibit *exhibit)
{
    char *source = arena_strdup(exhibit->arena, exhibit->source);
    for (char *c = source; c[0] && c[1]; c++)
        if ((c[0] == '/' && c[1] == '*') || (c[0] == '*' && c[1] == '/'))
            c[0] = c[1] = '-';
    return prefix_lines(exhibit->arena, source, " *");
}

const char *write_c_program(const Exhibit *exhibit)
{
    Arena *arena = exhibit->arena;
    const Program *program = exhibit->program;
    Spirv spirv = exhibit->shader.spirv;
    TemplateNames names;
    exhibit_names(exhibit, &names);
    Text device = {0};
    add_string(&device, exhibit->header.device.name);
    template_set(&names, "device", text_finish(&device, arena));
    template_set(&names, "source", quote_source(exhibit));
    template_set(&names, "timeout", arena_printf(arena, "%u", exhibit->timeout));
    template_set(&names, "spirv", spell_numbers(arena, spirv.words, 4 * spirv.count, 4, ","));
    template_set(&names, "input",
                 spell_numbers(arena, exhibit->input, program->input_bytes, 4, ","));
    template_set(&names, "output",
                 spell_numbers(arena, exhibit->blank_output, program->output_bytes, 4, ","));
    template_set(&names, "push", spell_numbers(arena, program->push, sizeof program->push, 4, ","));
    set_needs(exhibit, &names);
    set_pipeline(exhibit, &names);
    set_checks(exhibit, &names);
    return template_expand(arena, embedded_text("templates/repro.c.in"), &names);
}
