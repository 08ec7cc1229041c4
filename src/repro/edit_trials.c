/* Edits to a case's pinned trials. Those to masks and values wait until few trials are left. */
#include "repro/edits.h"

#include "suite/pinned.h"

enum { FEW_TRIALS = 4 };

EditOutcome drop_trials(Editor *editor, unsigned number)
{
    const Draft *draft = &editor->draft;
    size_t count = draft->subject->pinned_count;
    Stretch gone;
    if (!numbered_stretch(number + 1, count, &gone))
        return EDIT_EXHAUSTED;
    memmove(draft->trials + gone.first, draft->trials + gone.end,
            (count - gone.end) * sizeof *draft->trials);
    draft->subject->pinned_count -= gone.end - gone.first;
    return made_if(gone.end > gone.first);
}

static unsigned take_digit(unsigned *number, size_t base)
{
    unsigned digit = (unsigned)(*number % base);
    *number /= (unsigned)base;
    return digit;
}

static bool has_trial(const Editor *editor, unsigned trial)
{
    size_t count = editor->draft.subject->pinned_count;
    return trial < count && count <= FEW_TRIALS;
}

/* Lanes past those that count repeat them, so that what was equal in all lanes stays so. */
static LaneMask take_lanes(const Editor *editor, unsigned *number)
{
    Stretch stretch;
    numbered_stretch(take_digit(number, 2 * editor->lanes - 1), editor->lanes, &stretch);
    LaneMask lanes = 0;
    for (unsigned start = 0; start < MAX_LANES; start += editor->lanes)
        lanes |= lanes_below(start + stretch.end) & ~lanes_below(start + stretch.first);
    return lanes;
}

/* Fields that follow the mask go on doing so. */
static void set_lanes(const Editor *editor, const ControlField *field, uint32_t *control,
                      LaneMask lanes, unsigned value)
{
    unsigned followers = 0;
    for (size_t i = 1; field == control_fields && i < control_field_count; i++)
        followers |= (unsigned)field_is_usual(&control_fields[i], control, editor->lanes) << i;
    FOR_EACH_LANE (lane, lanes)
        field_set(field, &control[lane], value);
    for (size_t i = 1; i < control_field_count; i++)
        if (followers >> i & 1)
            field_make_usual(&control_fields[i], control);
}

/* The mask is simplest with few lanes, unless no branch looks at it. */
static bool wants_fewer_lanes(const Editor *editor, const ControlField *field)
{
    return field == control_fields && !flow_is_straight(editor->draft.flow);
}

EditOutcome usual_field(Editor *editor, unsigned number)
{
    const ControlField *field = &control_fields[take_digit(&number, control_field_count)];
    if (!has_trial(editor, number))
        return EDIT_EXHAUSTED;
    uint32_t *control = editor->draft.trials[number].control;
    if (wants_fewer_lanes(editor, field) || field_is_usual(field, control, editor->lanes))
        return EDIT_IDLE;
    if (field == control_fields)
        set_lanes(editor, field, control, lanes_below(MAX_LANES), 1);
    field_make_usual(field, control);
    return EDIT_MADE;
}

/* Takes lanes out of the mask, and zeroes them in the fields that can't be usual. */
EditOutcome clear_field(Editor *editor, unsigned number)
{
    LaneMask lanes = take_lanes(editor, &number);
    const ControlField *field = &control_fields[take_digit(&number, control_field_count)];
    if (!has_trial(editor, number))
        return EDIT_EXHAUSTED;
    uint32_t *control = editor->draft.trials[number].control;
    if (field->shared || (!wants_fewer_lanes(editor, field) && field_is_usual(field, control, editor->lanes)))
        return EDIT_IDLE;
    bool any = false;
    FOR_EACH_LANE (lane, lanes & lanes_below(editor->lanes))
        any |= field_get(field, control[lane]) != 0;
    set_lanes(editor, field, control, lanes, 0);
    return made_if(any);
}

/* Only values that are less plain than `plain` change: 0 is the plainest, then 1. */
static bool make_plain(const Step *step, LaneValues *values, LaneMask lanes, unsigned plain)
{
    bool changed = false;
    uint64_t wanted = scalar_from_count(step->type.scalar, plain);
    for (unsigned c = 0; c < step->type.width; c++)
        FOR_EACH_LANE (lane, lanes) {
            uint64_t *value = &values->at[c][lane];
            changed |= *value && *value != wanted;
            *value = *value ? wanted : 0;
        }
    return changed;
}

static bool clear_arguments(uint32_t *arguments, LaneMask lanes)
{
    bool changed = false;
    FOR_EACH_LANE (lane, lanes) {
        changed |= arguments[lane] != 0;
        arguments[lane] = 0;
    }
    return changed;
}

EditOutcome plain_values(Editor *editor, unsigned number)
{
    enum { ZERO_OPERANDS, ONE_OPERANDS, ZERO_OTHERS, ONE_OTHERS, ZERO_ARGUMENTS, KINDS };
    LaneMask lanes = take_lanes(editor, &number);
    unsigned kind = take_digit(&number, KINDS);
    unsigned index = take_digit(&number, editor->draft.subject->step_count);
    if (!has_trial(editor, number))
        return EDIT_EXHAUSTED;
    const Step *step = &editor->draft.steps[index];
    StepInputs *inputs = &draft_inputs(&editor->draft, number)[index];
    if (kind == ZERO_ARGUMENTS)
        return made_if(step_loads_argument(step) && clear_arguments(inputs->argument, lanes));
    if (kind >= ZERO_OTHERS)
        return made_if(step_has_other(step) && make_plain(step, &inputs->other, lanes, kind % 2));
    return made_if(step_takes_values(step) && make_plain(step, &inputs->operand, lanes, kind % 2));
}
