#include "judge/diagnose.h"

#include "oracle/compare.h"
#include "oracle/operations/oracles.h"
#include "stimulus/program.h"

#include <math.h>

static WaySet ways_of_inputs(const Step *step, const Tangle *tangle)
{
    WaySet ways = tangle->active != lanes_below(tangle->size) ? WAY(IDLE_LANES) : 0;
    if (!step_has_operand(step))
        return ways;
    bool same = true;
    for (unsigned c = 0; c < tangle->type.width; c++) {
        const uint64_t *bits = tangle->operand->at[c];
        FOR_EACH_LANE (lane, tangle->active)
            same &= bits[lane] == bits[lanes_first(tangle->active)];
        FOR_EACH_LANE (lane, scalar_is_float(tangle->type.scalar) ? tangle->active : 0) {
            double value = float_to_double(tangle->type.scalar, bits[lane]);
            ways |= isnan(value) ? WAY(NAN_INPUT) : value == 0 ? WAY(ZERO_INPUT) : 0;
        }
    }
    return ways | (same ? WAY(SAME_INPUT) : 0) | (step->origin->feeds_back ? WAY(FED_INPUT) : 0);
}

static WaySet ways_of_value(Scalar scalar, uint64_t actual, uint64_t wanted)
{
    if (scalar == SCALAR_BOOL)
        return actual == 1 ? WAY(GAVE_TRUE) : actual == 0 ? WAY(GAVE_FALSE) : 0;
    return (actual == 0 ? WAY(GAVE_ZERO) : 0) |
           (scalar_is_integer(scalar) && actual + 1 == wanted ? WAY(GAVE_ONE_LESS) : 0);
}

/* What a driver might compute in the operation's place. False if it makes no sense for the step. */
typedef bool Mistake(const Step *step, Tangle tangle, Expected *mistaken);

static bool keep_own_value(const Step *step, Tangle tangle, Expected *mistaken)
{
    if (!step_has_operand(step) || step->operation->result != RESULT_SAME)
        return false;
    for (unsigned c = 0; c < tangle.type.width; c++)
        FOR_EACH_LANE (lane, tangle.active)
            mistaken->value.at[c][lane] = tangle.operand->at[c][lane];
    return true;
}

static bool scan_inclusively(const Step *step, Tangle tangle, Expected *mistaken)
{
    const Operation *operation = step->operation;
    if (!operation->combiner || operation->result != RESULT_SAME ||
        operation->kind != OPERATION_LANEWISE)
        return false;
    tangle.mode.kind = MODE_INCLUSIVE;
    expect_scan(&tangle, mistaken);
    return true;
}

static bool compare_first_component(const Step *step, Tangle tangle, Expected *mistaken)
{
    if (step->operation->oracle != expect_all_equal || tangle.type.width == 1)
        return false;
    tangle.type.width = 1;
    expect_all_equal(&tangle, mistaken);
    return true;
}

/* The wrong lanes that hold what the mistake gives, or for which it leaves that open. */
static LaneMask lanes_explained(const WrongResults *results, Mistake *mistake)
{
    const Step *step = results->step;
    unsigned component = results->component;
    Expected mistaken;
    expected_reset(&mistaken);
    if (!mistake(step, *results->tangle, &mistaken))
        return 0;
    if (step->consumer->oracle)
        step->consumer->oracle(results->tangle, &mistaken);
    LaneMask explained = mistaken.undefined[component];
    FOR_EACH_LANE (lane, results->wrong & ~explained)
        if (compare_lane(&mistaken, step_result_type(step).scalar, component, lane,
                         results->actual->at[component][lane])
                .status != STATUS_FAIL)
            explained |= lane_bit(lane);
    return explained;
}

/* Where the operation itself, before any consumer, should have given 0. */
static LaneMask lanes_wanting_zero(const WrongResults *results)
{
    if (results->step->operation->result != RESULT_SAME ||
        results->step->type.scalar == SCALAR_BOOL)
        return 0;
    Expected plain;
    expected_reset(&plain);
    results->step->operation->oracle(results->tangle, &plain);
    LaneMask lanes = 0;
    FOR_EACH_LANE (lane, results->wrong & ~plain.undefined[results->component])
        lanes |= plain.value.at[results->component][lane] == 0 ? lane_bit(lane) : 0;
    return lanes;
}

/* A narrower value may be the buffer's filling by chance. */
static bool was_never_stored(const WrongResults *results, unsigned lane)
{
    ValueType type = step_result_type(results->step);
    unsigned bytes = scalar_info[type.scalar].bytes;
    uint64_t filling = SENTINEL_BYTE * (UINT64_MAX / 255) >> (64 - 8 * bytes);
    for (unsigned c = 0; c < type.width; c++)
        if (results->actual->at[c][lane] != filling)
            return false;
    return bytes * type.width >= sizeof(uint32_t);
}

void diagnose_results(Arena *arena, const WrongResults *results, Breakages *breakages)
{
    const Step *step = results->step;
    unsigned component = results->component;
    WaySet shared = results->ways | ways_of_inputs(step, results->tangle) |
                    (component ? WAY(LATER_COMPONENT) : 0);
    const struct {
        WaySet way;
        LaneMask lanes;
    } facts[] = {
        {WAY(WANTED_ZERO), lanes_wanting_zero(results)},
        {WAY(GAVE_OWN), lanes_explained(results, keep_own_value)},
        {WAY(GAVE_INCLUSIVE), lanes_explained(results, scan_inclusively)},
        {WAY(GAVE_FIRST_COMPONENT), lanes_explained(results, compare_first_component)},
    };
    FOR_EACH_LANE (lane, results->wrong) {
        Breakage breakage = {step->family->name, step->operation->name, shared};
        breakage.ways |=
            ways_of_value(step_result_type(step).scalar, results->actual->at[component][lane],
                          results->expected->value.at[component][lane]);
        for (size_t i = 0; i < COUNT_OF(facts); i++)
            breakage.ways |= lanes_have(facts[i].lanes, lane) ? facts[i].way : 0;
        if (was_never_stored(results, lane))
            breakage = (Breakage){.rule = "missing-store", .ways = results->ways};
        breakages_add(arena, breakages, breakage);
    }
}
