#include "ir/pinned.h"

#include <math.h>

const Shape single_subgroup = {SHAPE_RELATIVE, .subgroups = 1};

const ControlField control_fields[] = {
    {"mask", 0, 1, {1, 1}},
    {"a", 1, 1, {1, 1}},
    {"b", 2, 1, {1, 1}},
    {"subgroup", 3, 1, {1, 1}, .shared = true},
    {"coin0", CONTROL_COIN_SHIFT, 1, {0, 1}},
    {"coin1", CONTROL_COIN_SHIFT + 1, 1, {0, 1}},
    {"coin2", CONTROL_COIN_SHIFT + 2, 1, {0, 1}},
    {"trips", CONTROL_TRIPS_SHIFT, 2, {0, LOOP_TRIPS}},
    {"inner-trips", CONTROL_TRIPS_SHIFT + 2, 2, {LOOP_TRIPS, LOOP_TRIPS}},
    {"keys", CONTROL_KEY_SHIFT, 2, {1, 0}},
    {"low", CONTROL_LIMIT_SHIFT, 8, {2, 2}, .shared = true},
    {"kept", CONTROL_KEPT_SHIFT, 6, {63, 63}},
};
const size_t control_field_count = COUNT_OF(control_fields);

unsigned field_get(const ControlField *field, uint32_t control)
{
    return control >> field->shift & ((1u << field->bits) - 1);
}

void field_set(const ControlField *field, uint32_t *control, unsigned value)
{
    *control ^= (field_get(field, *control) ^ value) << field->shift;
}

bool field_is_usual(const ControlField *field, const uint32_t *control, unsigned lanes)
{
    for (unsigned lane = 0; lane < lanes; lane++)
        if (field_get(field, control[lane]) != field->usual[control[lane] & CONTROL_MASK])
            return false;
    return true;
}

void field_make_usual(const ControlField *field, uint32_t control[MAX_LANES])
{
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        field_set(field, &control[lane], field->usual[control[lane] & CONTROL_MASK]);
}

uint32_t usual_control(void)
{
    uint32_t control = (uint32_t)LOOP_TRIPS << CONTROL_UNIFORM_SHIFT;
    for (size_t i = 0; i < control_field_count; i++)
        field_set(&control_fields[i], &control, control_fields[i].usual[1]);
    return control;
}

bool step_takes_values(const Step *step)
{
    return step_has_operand(step) && step->origin->source != SOURCE_NONE;
}

bool step_has_constant(const Step *step)
{
    return step_takes_values(step) && step->origin->source > SOURCE_REPEATABLE;
}

static bool repeats_after(const LaneValues *values, unsigned width, unsigned lanes, unsigned period)
{
    for (unsigned c = 0; c < width; c++)
        for (unsigned lane = period; lane < lanes; lane++)
            if (values->at[c][lane] != values->at[c][lane - period])
                return false;
    return true;
}

unsigned values_period(const LaneValues *values, unsigned width, unsigned lanes)
{
    unsigned period = 1;
    while (period < lanes && !repeats_after(values, width, lanes, period))
        period *= 2;
    return period;
}

static bool all_equal_to(const Step *step, const LaneValues *values, const LaneValues *model)
{
    for (unsigned c = 0; c < step->type.width; c++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            if (values->at[c][lane] != model->at[c][0])
                return false;
    return true;
}

/* A denormal may be flushed on the way, and a NaN or a zero's sign lost. */
static bool travels_intact(const Step *step, const LaneValues *values)
{
    Scalar scalar = step->type.scalar;
    for (unsigned c = 0; scalar_is_float(scalar) && c < step->type.width; c++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            double size = fabs(float_to_double(scalar, values->at[c][lane]));
            bool normal = isfinite(size) && size >= ldexp(1, 1 - scalar_info[scalar].max_exponent);
            if (values->at[c][lane] && !normal &&
                !(isinf(size) && step_takes_uniform_infinity(step)))
                return false;
        }
    return true;
}

static const char *arguments_validation_error(ArgumentKind kind, const uint32_t *arguments)
{
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        if (argument_is_uniform(kind) && arguments[lane] != arguments[0])
            return "the operation is undefined unless `arguments` is the same in every lane";
        if (kind == ARGUMENT_QUAD_LANE && arguments[lane] > 3)
            return "`arguments` must be a lane of the quad, from 0 to 3";
        if (kind != ARGUMENT_SAME_DISTANCE && kind != ARGUMENT_KEY && arguments[lane] >= MAX_LANES)
            return "`arguments` must be below 128, the largest subgroup size";
    }
    return NULL;
}

const char *inputs_validation_error(const Step *step, const StepInputs *inputs,
                                    const StepInputs *first)
{
    const Operation *operation = step->operation;
    if (step_has_constant(step) && !all_equal_to(step, &inputs->operand, &first->operand))
        return "a constant operand has one value, the same in every lane and every trial";
    if (step_takes_values(step) && step->origin->source != SOURCE_LANES &&
        !travels_intact(step, &inputs->operand))
        return "with this operand, floats must be normal numbers or 0";
    if (operation->data == DATA_SAME_BALLOT &&
        !all_equal_to(step, &inputs->operand, &inputs->operand))
        return "the operation is undefined unless `values` is the same in every lane";
    if (operation->takes_other && !all_equal_to(step, &inputs->other, &inputs->other))
        return "the operation is undefined unless `others` is the same in every lane";
    return step_loads_argument(step)
               ? arguments_validation_error(operation->argument, inputs->argument)
               : NULL;
}

const char *pinned_validation_error(const Case *subject)
{
    const char *invalid = NULL;
    for (size_t t = 0; t < subject->pinned_count; t++)
        for (size_t s = 0; !invalid && s < subject->step_count; s++)
            invalid = inputs_validation_error(&subject->steps[s], &subject->pinned[t].inputs[s],
                                              &subject->pinned[0].inputs[s]);
    return invalid;
}

bool axis_is_setting(Axis axis)
{
    const AxisSet of_steps = AXIS_BIT(AXIS_ADDRESS) | AXIS_BIT(AXIS_CONSUMER) |
                             AXIS_BIT(AXIS_MEMORY) | AXIS_BIT(AXIS_RESULT) | AXIS_BIT(AXIS_SCOPE);
    return axis >= FIRST_KEYED_AXIS && !(of_steps & AXIS_BIT(axis));
}
