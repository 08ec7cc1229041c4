#include "execute/exhaustive/sweep_source.h"

#include "base/embedded.h"
#include "execute/exhaustive/digest.h"
#include "oracle/combine.h"
#include "shader/generate/source.h"
#include "shader/generate/step_names.h"

const Program *sweep_program(Arena *arena, const Case *subject, const DeviceCaps *caps,
                             unsigned size)
{
    Case *whole = arena_copy(arena, subject, 1, sizeof *subject);
    whole->setting.sizing = SIZING_FULL;
    Batch alone = {ARENA_NEW(arena, const Case *, 1), 1};
    alone.items[0] = whole;
    return program_plan(arena, alone, caps, size, 0);
}

static const char *definitions(Arena *arena, const Sweep *sweep, const Program *program)
{
    const Step *step = sweep->step;
    const OperandRecipe *recipe = &sweep->recipe;
    const struct {
        const char *name;
        uint64_t value;
    } numbers[] =
        {
            {"LANES", sweep->lanes},
            {"SUBGROUPS", program->group_trials},
            {"BITS", scalar_info[step->type.scalar].bits},
            {"COMPONENTS", step->type.width},
            {"BLOCK_RUNS", BLOCK_RUNS},
            {"PAIR_RUNS", sweep->pair_runs},
            {"PAIR_SPACING", sweep->pair_spacing},
            {"PAIR_FILLER", combiner_identity(step->operation->combiner, step->type.scalar) % 256},
            {"ONE_BIT", recipe->one_bit},
            {"DIGEST_START", DIGEST_START},
        },
      halves[] = {{"KEEP", recipe->keep}, {"SET", recipe->set}, {"FLIP", recipe->flip}};
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        text_printf(&text, "#define %s %uu\n", numbers[i].name, (unsigned)numbers[i].value);
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        text_printf(&text, "#define %s uvec2(0x%xu, 0x%xu)\n", halves[i].name,
                    (unsigned)halves[i].value, (unsigned)(halves[i].value >> 32));
    return text_finish(&text, arena);
}

const char *sweep_source(Arena *arena, const Sweep *sweep, const Program *program)
{
    static const char *const paddings[] = {", 0, 0, 0", ", 0, 0", ", 0", ""};
    const PlacedStep *placed = program->steps;
    const char *helper = placed->spelling->helper;
    Writer writer = {arena, program, &dialects[LANGUAGE_GLSL]};
    TemplateNames names;
    set_step_names(&writer, placed, &names);
    template_set(&names, "helper",
                 helper ? template_expand(arena, shader_section(arena, helper), &names) : "");
    template_set(&names, "operation", spell_operation(&writer, placed, 0));
    template_set(&names, "extensions", extension_lines(arena, program->needs));
    template_set(&names, "definitions", definitions(arena, sweep, program));
    template_set(&names, "branches", sweep->branches ? "1" : "0");
    template_set(&names, "padding", paddings[sweep->step->type.width - 1]);
    text_free(&writer.declarations); /* the usual shader's buffers */
    return template_expand(arena, embedded_text("shaders/sweep.comp"), &names);
}
