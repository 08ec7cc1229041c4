/* Fills in templates/repro.amber.in. The language is in Amber's docs/amber_script.md. */
#include "repro/reproducer.h"

#include "base/embedded.h"
#include "repro/needs.h"

#include <inttypes.h>

static const char *spell_constants(const Reproducer *reproducer, Text *caveats)
{
    Text words = {0};
    for (size_t i = 0; i < reproducer->spec.constant_count; i++) {
        const SpecConstant *constant = &reproducer->spec.constants[i];
        if (constant->bytes == sizeof(uint32_t))
            text_printf(&words, " SPECIALIZE %u AS uint32 %" PRIu64, constant->id, constant->value);
        else
            text_printf(caveats,
                        "# Amber can't specialize constant %u, which is not 32 bits wide, so this "
                        "fails on any driver.\n",
                        constant->id);
    }
    return text_finish(&words, reproducer->arena);
}

static const char *spell_subgroup(const Reproducer *reproducer)
{
    const PipelineSpec *spec = &reproducer->spec;
    Text lines = {0};
    if (spec->required_size)
        text_printf(&lines, "    REQUIRED_SIZE %u\n", spec->required_size);
    if (spec->varying_size)
        text_add(&lines, "    VARYING_SIZE on\n");
    if (spec->full_subgroups)
        text_add(&lines, "    FULLY_POPULATED on\n");
    const char *inner = text_finish(&lines, reproducer->arena);
    return *inner ? arena_printf(reproducer->arena, "  SUBGROUP shader\n%s  END\n", inner) : "";
}

/* Where more than one value is right, the script can only rule out the one that was wrong. */
static const char *spell_expectations(const Reproducer *reproducer, unsigned *width)
{
    Text lines = {0};
    for (size_t i = 0; i < reproducer->expected_output_count; i++) {
        const ExpectedOutput *expected_output = &reproducer->expected_outputs[i];
        unsigned bytes = scalar_info[expected_output->scalar].bytes;
        bool one_number = expected_output->allowed == 0 &&
                          (expected_output->ideal > 0 || expected_output->ideal < 0);
        bool exact = expected_output->mask == UINT64_MAX >> (64 - 8 * bytes) &&
                     (!expected_output->by_value || one_number);
        if (expected_output->premise ||
            (!exact && expected_output_is_met(expected_output, reproducer->output)))
            continue;
        *width = bytes;
        text_printf(&lines, "# lane %u\nEXPECT output IDX %zu %s %" PRIu64 "\n",
                    expected_output->lane, expected_output->offset, exact ? "EQ" : "NE",
                    exact ? expected_output->bits
                          : expected_output_read(expected_output, reproducer->output));
    }
    if (!lines.length)
        text_add(&lines, reproducer->output
                             ? "# No one value shows this fault; README.md describes it.\n"
                             : "# It is enough that the dispatch ends.\n");
    lines.bytes[--lines.length] = '\0';
    return text_finish(&lines, reproducer->arena);
}

const char *write_amber_script(const Reproducer *reproducer)
{
    Arena *arena = reproducer->arena;
    const Program *program = reproducer->program;
    Text caveats = {0};
    unsigned width = sizeof(uint32_t);
    TemplateNames names;
    reproducer_names(reproducer, &names);
    template_set(&names, "source", prefix_lines(arena, reproducer->source, "#"));
    template_set_number(arena, &names, "workgroups", program->workgroups);
    template_set(&names, "features", spell_amber_needs(arena, program, &caveats));
    template_set(&names, "constants", spell_constants(reproducer, &caveats));
    template_set(&names, "caveats", text_finish(&caveats, arena));
    template_set(&names, "subgroup", spell_subgroup(reproducer));
    template_set(&names, "expectations", spell_expectations(reproducer, &width));
    template_set(&names, "input",
                 spell_numbers(arena, reproducer->input, program->input_bytes, 4, ""));
    template_set(&names, "output_bits", arena_printf(arena, "%u", 8 * width));
    template_set(&names, "output",
                 spell_numbers(arena, reproducer->blank_output, program->output_bytes, width, ""));
    template_set(&names, "push", spell_numbers(arena, program->push, sizeof program->push, 4, ""));
    return template_expand(arena, embedded_text("templates/repro.amber.in"), &names);
}
