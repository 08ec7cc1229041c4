/* A sum, minimum or maximum rises with each operand, so the ranges' low ends give its least value
 * and the high ends its greatest. A product is bounded by those of the magnitudes. */
#include "oracle/machine/floats/scan.h"

#include "oracle/machine/datum.h"
#include "oracle/machine/floats/interval.h"
#include "oracle/operations/oracles.h"

#include <stdlib.h>

typedef enum { END_LOW, END_HIGH, END_NEAREST_ZERO, END_FARTHEST } RangeEnd;

static uint64_t end_of(Scalar scalar, Datum datum, RangeEnd end)
{
    if (datum.certainty == VALUE_UNSPECIFIED)
        return 0;
    uint64_t low = datum.bits, high = datum.certainty == VALUE_RANGE ? datum.high : low;
    uint64_t sign = scalar_top_bit(scalar);
    if (end == END_LOW || end == END_HIGH)
        return end == END_LOW ? low : high;
    if (end == END_FARTHEST)
        return MAX(low & ~sign, high & ~sign);
    return (low ^ high) & sign ? 0 : MIN(low & ~sign, high & ~sign);
}

static bool is_wide(Scalar scalar, Datum datum)
{
    return datum.certainty == VALUE_RANGE &&
           float_to_double(scalar, datum.bits) < float_to_double(scalar, datum.high);
}

/* Returns the lanes that are undefined. */
static LaneMask scan_ends(MachineState *state, const FloatScan *scan, RangeEnd end, Leeway *leeways)
{
    Tangle tangle = scan->tangle;
    Scalar scalar = tangle.type.scalar;
    uint64_t *outside =
        tangle.outside_count ? xcalloc(tangle.outside_count, sizeof *outside) : NULL;
    for (size_t i = 0; outside && i < tangle.outside_count; i++)
        outside[i] = end_of(scalar, scan->outside[i], end);
    FOR_EACH_LANE (lane, tangle.active)
        state->operand.at[0][lane] = end_of(scalar, scan->operands[lane], end);
    tangle.operand = &state->operand;
    tangle.outside = outside;
    expected_reset(&state->expected);
    scan->expect(&tangle, &state->expected);
    free(outside);
    FOR_EACH_LANE (lane, tangle.active)
        leeways[lane] = state->expected.leeway[0][lane];
    return state->expected.undefined[0];
}

typedef struct {
    Leeway low[MAX_LANES], high[MAX_LANES], nearest[MAX_LANES], farthest[MAX_LANES];
} ScanBounds;

/* `growth` is the relative error of all the steps, which the ends alone may be too round to show.
 */
static Interval wide_result(const ScanBounds *bounds, CombinerKind kind, unsigned lane,
                            double growth)
{
    Leeway low = bounds->low[lane], high = bounds->high[lane];
    if (kind == COMBINER_EXTREME)
        return (Interval){low.ideal - low.allowed, high.ideal + high.allowed};
    double farthest = bounds->farthest[lane].ideal;
    double error = growth * farthest + bounds->farthest[lane].allowed;
    if (kind == COMBINER_SUM)
        return (Interval){low.ideal - low.allowed - error, high.ideal + high.allowed + error};
    double nearest = bounds->nearest[lane].ideal;
    Interval positive = {nearest > 0 ? nearest - error : -farthest - error, farthest + error};
    return low.ideal < 0 ? interval_negated(positive) : positive;
}

/* Which zero an operation gives is open. */
static Datum datum_within(Scalar scalar, Interval range)
{
    uint64_t low = float_from_double(scalar, range.low == 0 ? -0.0 : round_down(scalar, range.low));
    uint64_t high =
        float_from_double(scalar, range.high == 0 ? 0 : round_up_to(scalar, range.high));
    return (Datum){low, high, low == high ? VALUE_EXACT : VALUE_RANGE};
}

void scan_float_datums(MachineState *state, uint32_t site, const FloatScan *scan, Datum *results)
{
    const Tangle *tangle = &scan->tangle;
    Scalar scalar = tangle->type.scalar;
    CombinerKind kind = combiner_kind(tangle->combiner);
    bool wide = false;
    FOR_EACH_LANE (lane, tangle->active)
        wide |= is_wide(scalar, scan->operands[lane]);
    for (size_t i = 0; i < tangle->outside_count; i++)
        wide |= is_wide(scalar, scan->outside[i]);

    ScanBounds bounds;
    LaneMask undefined = scan_ends(state, scan, END_LOW, bounds.low);
    if (wide) {
        undefined |= scan_ends(state, scan, END_HIGH, bounds.high);
        undefined |= scan_ends(state, scan, END_FARTHEST, bounds.farthest);
    }
    if (wide && kind == COMBINER_PRODUCT)
        undefined |= scan_ends(state, scan, END_NEAREST_ZERO, bounds.nearest);
    double steps = (double)(lanes_count(tangle->active) + tangle->outside_count);
    double first_order = steps * float_epsilon(promised_precision(scalar));
    FOR_EACH_LANE (lane, tangle->active) {
        Leeway leeway = bounds.low[lane];
        Interval range =
            wide ? wide_result(&bounds, kind, lane, first_order / (1 - first_order))
                 : (Interval){leeway.ideal - leeway.allowed, leeway.ideal + leeway.allowed};
        bool bounded = range.low == range.high || kind == COMBINER_EXTREME ||
                       (first_order < 1 && interval_largest(range) <= float_largest(scalar));
        results[lane] = bounded && !lanes_have(undefined, lane)
                            ? datum_within(scalar, range)
                            : unspecified_datum(remark(state, site, REMARK_FLOAT,
                                                       "combines floats that are, or in some order "
                                                       "may become, NaN, infinite or too small"));
    }
}

static bool is_quiet_nan(Scalar scalar, uint64_t bits)
{
    return isnan(float_to_double(scalar, bits)) && bits >> (scalar_info[scalar].precision - 2) & 1;
}

/* An atomic minimum or maximum passes over a quiet NaN, and of NaNs alone it is a NaN
 * (SPV_EXT_shader_atomic_float_min_max). */
Datum combine_float_datums(MachineState *state, uint32_t site, Scalar scalar, Combiner combiner,
                           const Datum *operands, size_t count)
{
    size_t nans = 0, quiet_nans = 0;
    for (size_t i = 0; i < count; i++) {
        if (operands[i].certainty == VALUE_UNSPECIFIED)
            return operands[i];
        nans += (bool)isnan(float_to_double(scalar, operands[i].bits));
        quiet_nans += is_quiet_nan(scalar, operands[i].bits);
    }
    bool preserved = state->machine->floats[scalar].specials;
    if (preserved && nans == count && combiner_kind(combiner) == COMBINER_EXTREME)
        return (Datum){operands->bits, operands->bits, VALUE_RANGE};
    Tangle tangle = {{scalar, 1},
                     combiner,
                     {MODE_REDUCE},
                     preserved && nans == quiet_nans,
                     .size = 1,
                     .active = 1,
                     .outside_count = count - 1};
    Datum result;
    scan_float_datums(state, site, &(FloatScan){expect_scan, tangle, operands, operands + 1},
                      &result);
    return result;
}
