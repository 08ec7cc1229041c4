/* Chooses a generator by the kind of data, and holds those that don't depend on the type. */
#include "stimulus/values.h"

#include <math.h>

uint64_t repeatable_value(Random *random, Combiner combiner, Scalar scalar, unsigned lanes)
{
    return scalar_is_float(scalar) ? repeatable_float(random, combiner, scalar, lanes)
                                   : repeatable_integer(random, combiner, scalar);
}

/* One that a compiler or a shortcut may treat specially. A float stays finite, and is never -0,
 * which would make the maximum behind a `reduced` operand ambiguous. */
static uint64_t notable_value(Random *random, Scalar scalar)
{
    if (scalar_is_float(scalar)) {
        static const double numbers[] = {0, 0, 1, -1, 2, -2, 0.5};
        return float_from_double(scalar, numbers[random_below(random, COUNT_OF(numbers))]);
    }
    uint64_t top = scalar_top_bit(scalar);
    uint64_t power = (uint64_t)1 << random_below(random, scalar_info[scalar].bits);
    const uint64_t numbers[] = {0, 0, 1, 2, UINT64_MAX, top, top - 1, power, power - 1};
    return numbers[random_below(random, COUNT_OF(numbers))] & scalar_all_ones(scalar);
}

/* Every second lane undoes the one before it in a sum, and ties with it otherwise. */
static void pair_lanes(const Filling *filling)
{
    Scalar scalar = filling->scalar;
    for (LaneMask left = filling->used; lanes_count(left) >= 2; left &= left - 1) {
        uint64_t value = filling->out[lanes_first(left)];
        if (combiner_kind(filling->combiner) == COMBINER_SUM)
            value = scalar_is_float(scalar) ? value ^ scalar_top_bit(scalar) : -value;
        left &= left - 1;
        filling->out[lanes_first(left)] = value & scalar_all_ones(scalar);
    }
}

/* Each component's walk is one lane ahead of the last, so that no two components agree. */
static unsigned next_focus(LaneMask mask, unsigned focus)
{
    LaneMask above = mask & ~lanes_below(focus + 1);
    return mask ? lanes_first(above ? above : mask) : focus;
}

static void fill_component(Filling *filling, const Trial *trial)
{
    Scalar scalar = filling->scalar;
    if (filling->pattern == PATTERN_EQUAL) {
        uint64_t value =
            random_one_in(filling->random, 2)
                ? notable_value(filling->random, scalar)
                : repeatable_value(filling->random, filling->combiner, scalar, trial->lanes);
        FOR_EACH_LANE (lane, filling->used)
            filling->out[lane] = value;
    } else if (filling->used) {
        (scalar_is_float(scalar) ? fill_floats : fill_integers)(filling);
        if (filling->pattern == PATTERN_PAIRS)
            pair_lanes(filling);
    }
    FOR_EACH_LANE (lane, trial->idle)
        filling->out[lane] = (scalar_is_float(scalar) ? float_poison : integer_poison)(
            filling->random, filling->combiner, scalar);
}

static void make_by_pattern(Random *random, const Step *step, const Trial *trial,
                            LaneValues *values)
{
    Filling filling = {random,
                       step_read_scalar(step),
                       step->operation->combiner,
                       trial->recipe.pattern,
                       lanes_below(trial->lanes) & ~trial->idle,
                       trial->recipe.focus};
    for (unsigned component = 0; component < step->type.width; component++) {
        if (filling.used && !lanes_have(filling.used, filling.focus))
            filling.focus = random_lane(random, filling.used);
        filling.out = values->at[component];
        fill_component(&filling, trial);
        filling.focus = next_focus(trial->recipe.mask, filling.focus);
    }
}

static uint64_t any_value(Random *random, Scalar scalar, ValuePattern pattern)
{
    if (pattern == PATTERN_EXTREMES || pattern == PATTERN_EQUAL)
        return notable_value(random, scalar);
    if (!scalar_is_float(scalar))
        return random_bits(random) & scalar_all_ones(scalar);
    return pattern == PATTERN_SPECIAL ? special_float(random, scalar)
                                      : ordinary_float(random, scalar);
}

/* One bit away. A float's exponent is left alone, so it stays the kind of number that it was,
 * and a zero becomes the other zero. */
static uint64_t nearby_value(Random *random, Scalar scalar, uint64_t value)
{
    const ScalarInfo *info = &scalar_info[scalar];
    if (!scalar_is_float(scalar))
        return value ^ (uint64_t)1 << random_below(random, info->bits);
    unsigned bit = random_below(random, info->precision);
    double number = float_to_double(scalar, value);
    bool sign = bit + 1 == info->precision || number == 0 || !isfinite(number);
    return value ^ (sign ? scalar_top_bit(scalar) : (uint64_t)1 << bit);
}

static void spread(const Step *step, LaneValues *values, unsigned from, LaneMask lanes)
{
    for (unsigned component = 0; component < step->type.width; component++)
        FOR_EACH_LANE (lane, lanes)
            values->at[component][lane] = values->at[component][from];
}

static void nudge(Random *random, const Step *step, LaneValues *values, unsigned lane)
{
    uint64_t *value = &values->at[random_below(random, step->type.width)][lane];
    *value = nearby_value(random, step->type.scalar, *value);
}

static void make_all_equal(Random *random, const Step *step, const Trial *trial, LaneValues *values)
{
    for (unsigned component = 0; component < step->type.width; component++)
        values->at[component][0] = any_value(random, step->type.scalar, trial->recipe.pattern);
    spread(step, values, 0, lanes_below(trial->lanes));
}

static void make_nearly_equal(Random *random, const Step *step, const Trial *trial,
                              LaneValues *values)
{
    make_all_equal(random, step, trial, values);
    ValuePattern pattern = trial->recipe.pattern;
    /* One lane decides a vote only if the others leave it open. */
    if (pattern == PATTERN_WALK && step->operation->open != OPEN_NEVER) {
        for (unsigned component = 0; component < step->type.width; component++)
            values->at[component][0] = step->operation->open == OPEN_WHILE_TRUE;
        spread(step, values, 0, lanes_below(trial->lanes));
    }
    LaneMask different = trial->idle;
    if (pattern == PATTERN_GENERAL)
        different |= random_mask(random, trial->lanes);
    else if (pattern == PATTERN_WALK || (pattern != PATTERN_STRONG && random_one_in(random, 2)))
        different |= lane_bit(trial->recipe.focus);
    FOR_EACH_LANE (lane, different)
        nudge(random, step, values, lane);
}

static void make_few_values(Random *random, const Step *step, const Trial *trial,
                            LaneValues *values)
{
    make_all_equal(random, step, trial, values);
    for (unsigned groups = random_below(random, 6); groups > 0; groups--) {
        unsigned leader = random_below(random, trial->lanes);
        nudge(random, step, values, leader);
        spread(step, values, leader, random_mask(random, trial->lanes));
    }
}

static void make_ballots(Random *random, const Step *step, const Trial *trial, LaneValues *values)
{
    unsigned bits = scalar_info[step->type.scalar].bits;
    for (unsigned lane = 0; lane < trial->lanes; lane++) {
        LaneMask ballot = random_mask(random, MAX_LANES);
        if (trial->recipe.pattern == PATTERN_WALK)
            ballot = (ballot & ~lanes_below(trial->lanes)) | lane_bit(trial->recipe.focus);
        else if (trial->recipe.pattern == PATTERN_EXTREMES)
            ballot = ~(LaneMask)0;
        for (unsigned component = 0; component < step->type.width; component++)
            values->at[component][lane] =
                (uint64_t)(ballot >> bits * component) & scalar_all_ones(step->type.scalar);
    }
    if (step->operation->data == DATA_SAME_BALLOT)
        spread(step, values, 0, lanes_below(trial->lanes));
}

static void make_repeatable(Random *random, const Step *step, const Trial *trial,
                            LaneValues *values)
{
    Scalar scalar = step_read_scalar(step);
    bool notable = scalar == SCALAR_BOOL || random_one_in(random, 4);
    for (unsigned component = 0; component < step->type.width; component++)
        for (unsigned lane = 0; lane < trial->lanes; lane++)
            values->at[component][lane] =
                notable ? notable_value(random, scalar)
                        : repeatable_value(random, step->operation->combiner, scalar, trial->lanes);
}

/* Many drivers compare NaN wrongly. That gets a variant of its own, with NaN in most trials, so
 * that the fault doesn't hide every other in a minimum, a maximum or a vote. */
static void ration_nan(Random *random, const Step *step, const Trial *trial, LaneValues *values)
{
    Scalar scalar = step->type.scalar;
    for (unsigned component = 0; component < step->type.width; component++) {
        LaneMask added = 0;
        if (trial->nan_operands && !random_one_in(random, 4))
            added = random_one_in(random, 2) ? lane_bit(trial->recipe.focus)
                                             : random_mask(random, trial->lanes);
        FOR_EACH_LANE (lane, lanes_below(trial->lanes) & ~trial->idle) {
            uint64_t *bits = &values->at[component][lane];
            double value = float_to_double(scalar, *bits);
            if (lanes_have(added, lane))
                *bits = float_from_double(scalar, copysign(NAN, value));
            else if (isnan(value) && !trial->nan_operands)
                *bits = float_from_double(scalar, copysign(INFINITY, value));
        }
    }
}

void add_uniform_infinities(Random *random, const Step *step, const Trial *trial,
                            LaneValues *values)
{
    for (unsigned c = 0; trial->uniform_infinities && c < step->type.width; c++) {
        if (!random_one_in(random, 4))
            continue;
        uint64_t bits =
            float_from_double(step->type.scalar, random_one_in(random, 2) ? INFINITY : -INFINITY);
        for (unsigned lane = 0; lane < trial->lanes; lane++)
            values->at[c][lane] = bits;
    }
}

void make_operands(Random *random, const Step *step, const Trial *trial, LaneValues *values)
{
    static void (*const makers[])(Random *, const Step *, const Trial *, LaneValues *) = {
        [DATA_DISTINCT] = make_by_pattern,
        [DATA_COMBINED] = make_by_pattern,
        [DATA_NEARLY_EQUAL] = make_nearly_equal,
        [DATA_FEW_VALUES] = make_few_values,
        [DATA_BALLOT] = make_ballots,
        [DATA_SAME_BALLOT] = make_ballots,
    };
    if (step->origin->source == SOURCE_REPEATABLE)
        make_repeatable(random, step, trial, values);
    else
        makers[step->operation->data](random, step, trial, values);
    if (scalar_is_float(step->type.scalar) && operation_compares(step->operation))
        ration_nan(random, step, trial, values);
    add_uniform_infinities(random, step, trial, values);
}

void make_others(Random *random, const Step *step, const Trial *trial, LaneValues *values)
{
    /* Integers get any bits, or notable values, which often equal a result. Floats are of the
     * operands' scale, or they would drown them. */
    if (scalar_is_float(step->type.scalar))
        make_by_pattern(random, step, trial, values);
    for (unsigned c = 0; !scalar_is_float(step->type.scalar) && c < step->type.width; c++)
        for (unsigned lane = 0; lane < trial->lanes; lane++)
            values->at[c][lane] = any_value(random, step->type.scalar, trial->recipe.pattern);
    if (step->operation->takes_other)
        spread(step, values, trial->recipe.focus, lanes_below(trial->lanes));
}

/* Usually an active lane, since reading an inactive one proves little. */
static uint32_t source_lane(Random *random, const Trial *trial, unsigned size)
{
    LaneMask active = trial->recipe.mask & lanes_below(size);
    return active && !random_one_in(random, 8) ? random_lane(random, active)
                                               : random_below(random, size);
}

static uint32_t one_argument(Random *random, ArgumentKind kind, const Trial *trial, unsigned size)
{
    switch (kind) {
    case ARGUMENT_SAME_LANE:
        return trial->recipe.pattern == PATTERN_WALK ? trial->recipe.focus % size
                                                     : source_lane(random, trial, size);
    case ARGUMENT_LANE:
        return source_lane(random, trial, size);
    case ARGUMENT_DISTANCE:
    case ARGUMENT_XOR_MASK:
        return random_below(random, random_one_in(random, 2) ? size : MIN(size, 4u));
    case ARGUMENT_SAME_DISTANCE:
        return random_below(random, 2 * size);
    case ARGUMENT_QUAD_LANE:
        return trial->recipe.pattern == PATTERN_WALK ? trial->recipe.focus % 4
                                                     : random_below(random, 4);
    default:
        return random_below(random, 4);
    }
}

/* As a walk goes round the active lanes, each of them reads each other one. */
static void walk_sources(const Step *step, const Trial *trial, LaneMask active, uint32_t *arguments)
{
    unsigned source = trial->recipe.focus;
    FOR_EACH_LANE (lane, active) {
        source = next_focus(active, source);
        if (step->operation->argument == ARGUMENT_LANE)
            arguments[lane] = source;
        else if (step->operation->argument == ARGUMENT_XOR_MASK)
            arguments[lane] = lane ^ source;
        else
            arguments[lane] = MAX(lane, source) - MIN(lane, source);
    }
}

void make_arguments(Random *random, const Step *step, const Trial *trial, unsigned size,
                    uint32_t arguments[MAX_LANES])
{
    ArgumentKind kind = step->operation->argument;
    bool same = argument_is_uniform(kind) || random_one_in(random, 4);
    for (unsigned lane = 0; lane < trial->lanes; lane++)
        arguments[lane] = same && lane ? arguments[0] : one_argument(random, kind, trial, size);
    if (trial->recipe.pattern == PATTERN_WALK &&
        (kind == ARGUMENT_LANE || kind == ARGUMENT_DISTANCE || kind == ARGUMENT_XOR_MASK))
        walk_sources(step, trial, trial->recipe.mask & lanes_below(size), arguments);
}
