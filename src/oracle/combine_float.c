/* Float reductions and scans. The order of evaluation is the driver's to choose (SPV 3.3.24), so
 * a result must be exact when every order is exact, and otherwise within a bound that holds for
 * every order. Exactness is worked out here from the values, not taken on trust from the data. */
#include "oracle/combine.h"

#include "oracle/floats.h"

#include <stdlib.h>

/* What is known about the values combined so far. */
typedef struct {
    Scalar scalar;
    unsigned count;
    double value;
    bool undefined;
    bool skipped_nan;
    bool denormal; /* an operand may be flushed to zero (Env) */

    double magnitudes; /* add: their sum */
    double quantum;    /* add: the largest power of two that divides them all */

    double growing, shrinking; /* mul: the products of the magnitudes above and below 1 */
    double odd_parts;          /* mul: the product of the significands as odd integers */
} Fold;

static inline void fold_sum(Fold *fold, double x)
{
    fold->value += x;
    fold->magnitudes += fabs(x);
    if (x != 0)
        fold->quantum = MIN(fold->quantum, float_lowest_bit(x));
}

static inline void fold_product(Fold *fold, double x)
{
    fold->value *= x;
    if (x == 0)
        return;
    *(fabs(x) > 1 ? &fold->growing : &fold->shrinking) *= fabs(x);
    fold->odd_parts *= fabs(x) / float_lowest_bit(x);
}

/* FMin and FMax choose the number when one operand is a NaN (SPV 3.3.24). */
static inline void fold_extreme(Fold *fold, Combiner combiner, double x)
{
    fold->skipped_nan |= isnan(x);
    if (fold->count == 0 || isnan(fold->value) ||
        (combiner_is_minimum(combiner) ? x < fold->value : x > fold->value))
        fold->value = x;
}

static inline void fold_in(Fold *fold, Combiner combiner, const Tangle *tangle, uint64_t bits)
{
    double x = float_to_double(fold->scalar, bits);
    bool extreme = combiner_kind(combiner) == COMBINER_EXTREME;
    fold->denormal |= float_is_denormal(fold->scalar, x);
    /* A NaN or infinite operand gives an undefined value, unless SignedZeroInfNanPreserve covers
     * the instruction; it covers FMin and FMax, but not FAdd or FMul (Env; SPV 3.2.14). */
    if (!isfinite(x) && !(extreme && tangle->floats_preserved))
        fold->undefined = true;
    else if (extreme)
        fold_extreme(fold, combiner, x);
    else if (combiner_kind(combiner) == COMBINER_SUM)
        fold_sum(fold, x);
    else
        fold_product(fold, x);
    fold->count++;
}

/* The relative error of `steps` roundings in a row: (1 + e)^steps - 1 <= se / (1 - se). */
static inline double rounding_growth(unsigned steps, Scalar precision)
{
    double first_order = steps * float_epsilon(precision);
    return first_order / (1 - first_order);
}

/* How far from the ideal any order can land when each step has the given precision. */
static inline double error_bound(const Fold *fold, Combiner combiner, Scalar precision)
{
    double whole_numbers = power_of_two((int)scalar_info[precision].precision);
    /* Operands are rounded too when the precision is below their own. */
    bool narrowed = precision != fold->scalar;
    unsigned steps = fold->count - 1;
    if (combiner_kind(combiner) == COMBINER_SUM) {
        if (fold->magnitudes < fold->quantum * whole_numbers || fold->magnitudes == 0)
            return 0;
        return rounding_growth(steps + narrowed, precision) * fold->magnitudes;
    }
    if (fold->odd_parts < whole_numbers)
        return 0;
    return rounding_growth(steps + narrowed * fold->count, precision) * fabs(fold->value);
}

/* Returns false if some order could overflow or, for a product, underflow. */
static inline bool arithmetic_leeway(const Fold *fold, Combiner combiner, Leeway *leeway)
{
    Scalar promised = promised_precision(fold->scalar);
    leeway->allowed = leeway->usual = error_bound(fold, combiner, promised);
    if (promised != fold->scalar) {
        /* The ideal is itself rounded in double precision, which doubles the distance. */
        leeway->usual = 2 * error_bound(fold, combiner, fold->scalar);
        leeway->allowed += leeway->usual;
    }
    double margin = leeway->allowed > 0 ? 1 + 2 * fold->count * float_epsilon(promised) : 1;
    double least = float_least_normal(promised);
    if (combiner_kind(combiner) == COMBINER_PRODUCT)
        return fold->growing * margin <= float_largest(promised) &&
               fold->shrinking >= least * margin;
    if (fold->quantum < least) {
        /* Each operand and each partial sum may be flushed to zero (Env). */
        leeway->allowed += 2 * fold->count * least;
        leeway->usual += 2 * fold->count * least;
    }
    return fold->magnitudes * margin <= float_largest(promised);
}

/* Returns false if the result is undefined. */
static inline bool fold_leeway(const Fold *fold, Combiner combiner, Leeway *leeway)
{
    *leeway = (Leeway){.ideal = fold->value};
    if (fold->undefined || fold->count == 0)
        return !fold->undefined;
    if (combiner_kind(combiner) != COMBINER_EXTREME)
        return arithmetic_leeway(fold, combiner, leeway);
    /* FMin and FMax are exact (Env), and undefined when all operands are NaN (SPV 3.3.24). */
    double least = float_least_normal(fold->scalar);
    if (fold->denormal && fabs(fold->value) < least) {
        /* Once flushed, denormals tie with each other and with zero, so any of them may win. */
        double largest_denormal = least * (1 - float_epsilon(fold->scalar));
        *leeway = (Leeway){0, largest_denormal, largest_denormal};
    }
    return !isnan(fold->value);
}

static inline void expect_fold(const Fold *fold, Combiner combiner, unsigned lane,
                               unsigned component, Expected *expected)
{
    Leeway leeway;
    if (!fold_leeway(fold, combiner, &leeway))
        expected->undefined[component] |= lane_bit(lane);
    expected->value.at[component][lane] = float_from_double(fold->scalar, leeway.ideal);
    expected->leeway[component][lane] = leeway;
}

static void share_first_result(LaneMask group, unsigned component, Expected *expected)
{
    unsigned first = lanes_first(group);
    if (lanes_have(expected->undefined[component], first))
        expected->undefined[component] |= group;
    uint64_t bits = expected->value.at[component][first];
    Leeway leeway = expected->leeway[component][first];
    FOR_EACH_LANE (lane, group) {
        expected->value.at[component][lane] = bits;
        expected->leeway[component][lane] = leeway;
    }
}

static inline void scan_with(Scalar scalar, Combiner combiner, const Tangle *tangle, LaneMask group,
                             unsigned component, Expected *expected)
{
    ModeKind mode = tangle->mode.kind;
    double identity = float_to_double(scalar, combiner_identity(combiner, scalar));
    Fold fold = {scalar,       .value = identity, .quantum = INFINITY,
                 .growing = 1, .shrinking = 1,    .odd_parts = 1};
    expected->match = MATCH_LEEWAY;
    for (size_t i = 0; i < tangle->outside_count; i++)
        fold_in(&fold, combiner, tangle, tangle->outside[i]);
    if (mode == MODE_EXCLUSIVE && isinf(identity) && !tangle->floats_preserved && !fold.count) {
        expected->advisory[component] |= lane_bit(lanes_first(group));
        expected->advice = "The identity of an exclusive float minimum or maximum is infinite, "
                           "but a driver may assume that there are no infinities unless "
                           "SignedZeroInfNanPreserve covers the instruction (Vulkan, Precision "
                           "and Operation of SPIR-V Instructions).";
    }
    FOR_EACH_LANE (lane, group) {
        if (mode == MODE_EXCLUSIVE)
            expect_fold(&fold, combiner, lane, component, expected);
        fold_in(&fold, combiner, tangle, tangle->operand->at[component][lane]);
        if (mode == MODE_INCLUSIVE)
            expect_fold(&fold, combiner, lane, component, expected);
    }
    if (mode != MODE_INCLUSIVE && mode != MODE_EXCLUSIVE && group) {
        expect_fold(&fold, combiner, lanes_first(group), component, expected);
        share_first_result(group, component, expected);
    }
    if (fold.skipped_nan)
        expected->rule = "Under SignedZeroInfNanPreserve, a float minimum or maximum passes over "
                         "each NaN and gives the extreme of the numbers (SPIR-V 3.3.24, "
                         "OpGroupNonUniformFMin and FMax).";
}

static inline void scan_as(Scalar scalar, const Tangle *tangle, LaneMask group, unsigned component,
                           Expected *expected)
{
#define SCAN_CASE(suffix, name, kind, identity, scalars, ...)                                      \
    if ((FLOATS & (scalars)) && tangle->combiner == COMBINE_##suffix) {                            \
        scan_with(scalar, COMBINE_##suffix, tangle, group, component, expected);                   \
        return;                                                                                    \
    }
    COMBINER_TABLE(SCAN_CASE)
#undef SCAN_CASE
    abort();
}

/* Each type and combiner gets a copy of the loop, in which the tests on them fall away. */
__attribute__((flatten)) void scan_floats(const Tangle *tangle, LaneMask group, unsigned component,
                                          Expected *expected)
{
#define SCAN_CASE(suffix, ...)                                                                     \
    if ((FLOATS & SCALAR_BIT(SCALAR_##suffix)) && tangle->type.scalar == SCALAR_##suffix) {        \
        scan_as(SCALAR_##suffix, tangle, group, component, expected);                              \
        return;                                                                                    \
    }
    TYPE_TABLE(SCAN_CASE)
#undef SCAN_CASE
    abort();
}
