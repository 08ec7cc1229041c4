/* Edits to a case's steps and setting. */
#include "reduce/edits.h"

#include "cases/case_name.h"
#include "ir/families.h"
#include "ir/pinned.h"

bool numbered_stretch(unsigned number, size_t count, Stretch *stretch)
{
    size_t parts = (size_t)1 << (31 - __builtin_clz(number + 1)), part = number + 1 - parts;
    *stretch = (Stretch){(unsigned)(count * part / parts), (unsigned)(count * (part + 1) / parts)};
    return parts < 2 * count;
}

static void remove_steps(const Draft *draft, Stretch gone)
{
    Case *subject = draft->subject;
    size_t after = subject->step_count - gone.end;
    memmove(draft->steps + gone.first, draft->steps + gone.end, after * sizeof(Step));
    for (size_t t = 0; t < subject->pinned_count; t++) {
        StepInputs *inputs = draft_inputs(draft, t);
        memmove(inputs + gone.first, inputs + gone.end, after * sizeof *inputs);
    }
    subject->step_count = gone.first + after;
}

EditOutcome keep_one_step(Editor *editor, unsigned number)
{
    unsigned count = (unsigned)editor->draft.subject->step_count;
    if (count == 1 || number >= count)
        return EDIT_EXHAUSTED;
    remove_steps(&editor->draft, (Stretch){number + 1, count});
    remove_steps(&editor->draft, (Stretch){0, number});
    return EDIT_MADE;
}

EditOutcome drop_steps(Editor *editor, unsigned number)
{
    Stretch gone;
    if (!numbered_stretch(number, editor->draft.subject->step_count, &gone))
        return EDIT_EXHAUSTED;
    remove_steps(&editor->draft, gone);
    return made_if(gone.end > gone.first);
}

EditOutcome drop_site(Editor *editor, unsigned number)
{
    const Draft *draft = &editor->draft;
    unsigned site_count = draft->flow->site_count, site = 1u << number % site_count;
    if (number / site_count >= draft->subject->step_count)
        return EDIT_EXHAUSTED;
    Step *step = &draft->steps[number / site_count];
    step->sites ^= site;
    return made_if(!(step->sites & site));
}

EditOutcome plain_setting(Editor *editor, unsigned number)
{
    Case *subject = editor->draft.subject;
    Variant variant = {subject->setting, subject->steps[0]};
    Variant plain = plain_variant(variant.step.family);
    if (number >= AXIS_COUNT)
        return EDIT_EXHAUSTED;
    if (number == AXIS_LIVE && subject->setting.live == LIVE_PRESSURE)
        plain.setting.live = LIVE_KEPT;
    if (!axis_is_setting(number) || axis_is_default(number, &variant) ||
        (number == AXIS_SHAPE && subject->pinned &&
         shape_equal(variant.setting.shape, single_subgroup)))
        return EDIT_IDLE;
    axis_copy(number, &plain, &variant);
    subject->setting = variant.setting;
    return EDIT_MADE;
}

EditOutcome one_subgroup(Editor *editor, unsigned number)
{
    Shape *shape = &editor->draft.subject->setting.shape;
    if (number > 0 || shape_equal(*shape, single_subgroup))
        return EDIT_EXHAUSTED;
    *shape = single_subgroup;
    return EDIT_MADE;
}

Step plainest_step(void)
{
    Step step = plain_variant(family_named("builtin")).step;
    step.operation = operation_named(step.family, "lane-id");
    return step;
}

static void to_lane_id(Step *step)
{
    unsigned sites = step->sites;
    *step = plainest_step();
    step->sites = sites;
}

static void to_first_operation(Step *step)
{
    if (step_has_operand(step) && step->operation->data == step->family->operations->data)
        step->operation = step->family->operations;
}

static void to_no_consumer(Step *step)
{
    step->consumer = &consumers[0];
}

static void to_varying(Step *step)
{
    step->origin = &origins[0];
}

/* The plainest operand that a compiler knows as much about. A constant would often lead to another
 * bug than a uniform value. */
static void to_plain_uniform(Step *step)
{
    bool constant = step->origin->source == SOURCE_LITERAL || step->origin->source == SOURCE_SPEC ||
                    step->origin == origin_named("one");
    if (step->origin != &origins[0])
        step->origin = origin_named(constant ? "literal" : "uniform");
}

static void to_plain_cells(Step *step)
{
    step->cells = (CellUse){0};
}

Mode with_plain_numbers(Mode mode)
{
    static const Mode plain[] = {{MODE_CLUSTERED, {2}},
                                 {MODE_CONSTANT, {0}},
                                 {MODE_PATTERN, {1, 0, 3, 2}},
                                 {MODE_MASKS, {31, 0, 1}}};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (mode.kind == plain[i].kind)
            return plain[i];
    return mode;
}

static void to_plain_numbers(Step *step)
{
    step->mode = with_plain_numbers(step->mode);
}

static void to_own_inputs(Step *step)
{
    step->shares_inputs = false;
}

static void to_reduce(Step *step)
{
    if (step->operation->modes & MODE_BIT(MODE_REDUCE))
        step->mode = (Mode){MODE_REDUCE};
}

static void to_scalar(Step *step)
{
    step->type = (ValueType){step->type.scalar, 1, false};
}

static void to_u32(Step *step)
{
    step->type.scalar = SCALAR_U32;
}

static void to_32_bits(Step *step)
{
    ScalarKind kind = scalar_info[step->type.scalar].kind;
    if (kind == KIND_FLOAT || kind == KIND_SIGNED)
        step->type.scalar = kind == KIND_FLOAT ? SCALAR_F32 : SCALAR_I32;
}

static void to_unsigned(Step *step)
{
    step->type.scalar = scalar_without_sign(step->type.scalar);
}

static bool same_step(Arena *arena, const Setting *setting, const Step *a, const Step *b)
{
    return a->shares_inputs == b->shares_inputs &&
           strcmp(variant_name(arena, &(Variant){*setting, *a}),
                  variant_name(arena, &(Variant){*setting, *b})) == 0;
}

static void convert_values(Scalar from, Scalar to, LaneValues *values)
{
    for (unsigned c = 0; c < MAX_COMPONENTS; c++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            uint64_t *bits = &values->at[c][lane];
            *bits = scalar_is_float(from) && scalar_is_float(to)
                        ? float_from_double(to, float_to_double(from, *bits))
                        : *bits & scalar_all_ones(to);
        }
}

EditOutcome plain_step(Editor *editor, unsigned number)
{
    static void (*const changes[])(Step *) = {
        to_lane_id,     to_no_consumer,   to_own_inputs,     to_varying, to_plain_uniform,
        to_plain_cells, to_plain_numbers, to_scalar,         to_u32,     to_32_bits,
        to_unsigned,    to_reduce,        to_first_operation};
    const Draft *draft = &editor->draft;
    size_t index = number / COUNT_OF(changes);
    if (index >= draft->subject->step_count)
        return EDIT_EXHAUSTED;
    Step *step = &draft->steps[index], before = *step;
    changes[number % COUNT_OF(changes)](step);
    for (size_t t = 0; t < draft->subject->pinned_count; t++) {
        StepInputs *inputs = &draft_inputs(draft, t)[index];
        convert_values(before.type.scalar, step->type.scalar, &inputs->operand);
        convert_values(before.type.scalar, step->type.scalar, &inputs->other);
    }
    return made_if(!same_step(editor->arena, &draft->subject->setting, step, &before));
}
