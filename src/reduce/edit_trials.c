/* Edits to a case's pinned trials. Those to masks and values wait until few trials are left. */
#include "reduce/edits.h"

#include "ir/pinned.h"
#include "stimulus/program.h"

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

static unsigned take_stretch_number(const Editor *editor, unsigned *number)
{
    return take_digit(number, 2 * editor->lanes - 1);
}

/* A stretch of the first `period` lanes, and its repeats. High lanes come first, so that the low
 * ones are those that stay. */
static LaneMask stretch_lanes(unsigned number, unsigned period)
{
    Stretch stretch;
    LaneMask lanes = 0;
    if (!numbered_stretch(number, period, &stretch))
        return 0;
    for (unsigned end = period; end <= MAX_LANES; end += period)
        lanes |= lanes_below(end - stretch.first) & ~lanes_below(end - stretch.end);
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

/* The mask is simplest with few lanes, unless no branch looks at it. A crash keeps its lanes, so
 * that its case compares something once the driver is mended. */
static bool wants_fewer_lanes(const Editor *editor, const ControlField *field)
{
    return field == control_fields && editor->wrong_values && !flow_is_straight(editor->draft.flow);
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
    LaneMask lanes = stretch_lanes(take_stretch_number(editor, &number), editor->lanes);
    const ControlField *field = &control_fields[take_digit(&number, control_field_count)];
    if (!has_trial(editor, number))
        return EDIT_EXHAUSTED;
    uint32_t *control = editor->draft.trials[number].control;
    if (field->shared ||
        (!wants_fewer_lanes(editor, field) && field_is_usual(field, control, editor->lanes)))
        return EDIT_IDLE;
    bool any = false;
    FOR_EACH_LANE (lane, lanes & lanes_below(editor->lanes))
        any |= field_get(field, control[lane]) != 0;
    set_lanes(editor, field, control, lanes, 0);
    return made_if(any);
}

/* Fills all lanes with one half of what repeats in them. */
static bool halve_period(LaneValues *values, unsigned period, unsigned half)
{
    if (period == 1 || half > 1)
        return false;
    LaneValues old = *values;
    for (unsigned c = 0; c < MAX_COMPONENTS; c++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            values->at[c][lane] = old.at[c][half * (period / 2) + lane % (period / 2)];
    return true;
}

typedef enum { TO_ZERO, TO_ONE, TO_HALF } ValueChange;

/* 0 is the plainest value, then 1. */
static bool change_values(const Editor *editor, const Step *step, LaneValues *values,
                          ValueChange change, unsigned number)
{
    unsigned period = values_period(values, step->type.width, editor->lanes);
    if (change == TO_HALF)
        return halve_period(values, period, number);
    bool changed = false;
    uint64_t wanted = scalar_from_count(step->type.scalar, change == TO_ONE);
    for (unsigned c = 0; c < step->type.width; c++)
        FOR_EACH_LANE (lane, stretch_lanes(number, period)) {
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

static EditOutcome edit_inputs(Editor *editor, unsigned number, ValueChange change)
{
    unsigned stretch = take_stretch_number(editor, &number);
    Role role = take_digit(&number, ROLE_COUNT);
    unsigned index = take_digit(&number, editor->draft.subject->step_count);
    if (!has_trial(editor, number))
        return EDIT_EXHAUSTED;
    const Step *step = &editor->draft.steps[index];
    StepInputs *inputs = &draft_inputs(&editor->draft, number)[index];
    if (role == ROLE_ARGUMENT)
        return made_if(step_loads_argument(step) && change == TO_ZERO &&
                       clear_arguments(inputs->argument, stretch_lanes(stretch, editor->lanes)));
    if (role == ROLE_OTHER)
        return made_if(step_has_other(step) &&
                       change_values(editor, step, &inputs->other, change, stretch));
    return made_if(step_takes_values(step) &&
                   change_values(editor, step, &inputs->operand, change, stretch));
}

EditOutcome repeat_values(Editor *editor, unsigned number)
{
    return edit_inputs(editor, number, TO_HALF);
}

EditOutcome zero_values(Editor *editor, unsigned number)
{
    return edit_inputs(editor, number, TO_ZERO);
}

EditOutcome unit_values(Editor *editor, unsigned number)
{
    return edit_inputs(editor, number, TO_ONE);
}
