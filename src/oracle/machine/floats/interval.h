/* Float arithmetic on ranges, which hold every result that Vulkan allows (Env).
 *
 * Each step may round either way, or not at all where it is fused with the next, so a range's ends
 * are rounded outwards. Unless it is decorated NoContraction, a driver may also rearrange an
 * expression by associativity and distributivity (Env, Evaluation of Expressions). So a result
 * keeps what bounds the error of any arrangement: the expression's value with all signs made
 * positive, and how many steps it has. It is exact only if every arrangement is. */
#pragma once

#include "oracle/floats.h"

/* An expression longer than this is taken to be rearranged only piece by piece. */
enum { REARRANGED_STEPS = 16 };

/* Its ends are finite. */
typedef struct {
    double low, high;
    double magnitude;
    double quantum; /* a power of two that divides every partial result; 0 if it is inexact */
    unsigned steps; /* 0 for an operand that no arithmetic gave */
} Interval;

typedef enum { ROUND_EITHER_WAY, ROUND_TO_NEAREST, ROUND_TO_ZERO } RoundingRule;

typedef struct {
    Scalar grid; /* the precision that is promised */
    bool keeps_denormals, no_contraction;
    RoundingRule rounding;
} FloatRules;

typedef enum { FLOAT_DEFINED, FLOAT_OVERFLOWS, FLOAT_OUTSIDE_DOMAIN } FloatOutcome;

/* The nearest value of the type at or below `x`, and at or above it. */
static inline double round_down(Scalar scalar, double x)
{
    uint64_t bits = float_from_double(scalar, x);
    double nearest = float_to_double(scalar, bits);
    return nearest > x ? float_to_double(scalar, x < 0 ? bits + 1 : bits - 1) : nearest;
}

static inline double round_up_to(Scalar scalar, double x)
{
    return -round_down(scalar, -x);
}

static inline double interval_largest(Interval x)
{
    return MAX(fabs(x.low), fabs(x.high));
}

static inline Interval interval_between(double low, double high)
{
    double quantum = low != high ? 0 : low == 0 ? INFINITY : float_lowest_bit(low);
    return (Interval){low, high, MAX(fabs(low), fabs(high)), quantum};
}

static inline Interval interval_negated(Interval x)
{
    return (Interval){-x.high, -x.low, x.magnitude, x.quantum, x.steps};
}

/* A denormal operand or result may be flushed to zero. */
static inline void allow_flushing(FloatRules rules, Interval *x)
{
    double least = float_least_normal(rules.grid);
    bool low = x->low > 0 && x->low < least, high = x->high < 0 && x->high > -least;
    if ((low || high) && !rules.keeps_denormals) {
        *(low ? &x->low : &x->high) = 0;
        x->quantum = 0;
    }
}

static inline double round_by_mode(FloatRules rules, double x)
{
    if (rules.rounding == ROUND_TO_NEAREST)
        return float_to_double(rules.grid, float_from_double(rules.grid, x));
    return x < 0 ? round_up_to(rules.grid, x) : round_down(rules.grid, x);
}

/* Makes a result of a range of real numbers. */
static inline FloatOutcome interval_round(FloatRules rules, Interval *x)
{
    if (!(interval_largest(*x) <= float_largest(rules.grid)))
        return FLOAT_OVERFLOWS;
    allow_flushing(rules, x);
    bool open = rules.rounding == ROUND_EITHER_WAY;
    x->low = open ? round_down(rules.grid, x->low) : round_by_mode(rules, x->low);
    x->high = open ? round_up_to(rules.grid, x->high) : round_by_mode(rules, x->high);
    x->quantum = x->low == x->high ? x->quantum : 0;
    return FLOAT_DEFINED;
}

/* The steps of an operand whose range doesn't yet allow for their rearrangement. */
static inline unsigned steps_not_allowed_for(Interval x)
{
    return x.quantum > 0 || x.steps == 1 ? x.steps : 0;
}

/* `weight` times the type's epsilon bounds what rearranging the expression adds to its error. */
static inline FloatOutcome interval_settle(FloatRules rules, Interval *x, double weight)
{
    double least = float_least_normal(rules.grid), epsilon = float_epsilon(rules.grid);
    bool exact =
        x->magnitude == 0 || (x->magnitude * epsilon < 2 * x->quantum && x->quantum >= least);
    if (x->steps > 1 && !rules.no_contraction) {
        if (!(x->magnitude <= float_largest(rules.grid)))
            return FLOAT_OVERFLOWS;
        double error = exact ? 0 : weight * epsilon + (x->quantum < least ? least : 0);
        x->low -= error;
        x->high += error;
    }
    if (rules.no_contraction || x->steps > REARRANGED_STEPS)
        x->steps = 0;
    return interval_round(rules, x);
}

/* A double may not hold the sum of two floats. This is beyond the true sum on the side of `side`,
 * by too little to pass another float. */
static inline double sum_towards(double a, double b, double side)
{
    double sum = a + b, b_part = sum - a, lost = (a - (sum - b_part)) + (b - b_part);
    return lost * side > 0 ? sum + side * fabs(sum) * 0x1p-52 : sum;
}

static inline FloatOutcome interval_add(FloatRules rules, Interval a, Interval b, Interval *sum)
{
    *sum = (Interval){sum_towards(a.low, b.low, -1), sum_towards(a.high, b.high, 1),
                      a.magnitude + b.magnitude, MIN(a.quantum, b.quantum), a.steps + b.steps + 1};
    /* Each term of one side may now pass through every step of the other. */
    double weight = (b.steps + 1 + steps_not_allowed_for(a)) * a.magnitude +
                    (a.steps + 1 + steps_not_allowed_for(b)) * b.magnitude;
    return interval_settle(rules, sum, weight);
}

static inline FloatOutcome interval_subtract(FloatRules rules, Interval a, Interval b,
                                             Interval *difference)
{
    return interval_add(rules, a, interval_negated(b), difference);
}

static inline FloatOutcome interval_multiply(FloatRules rules, Interval a, Interval b,
                                             Interval *product)
{
    double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    double magnitude = a.magnitude * b.magnitude;
    *product = (Interval){MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s)), magnitude,
                          magnitude == 0 ? INFINITY : a.quantum * b.quantum, a.steps + b.steps + 1};
    return interval_settle(rules, product, product->steps * magnitude);
}

/* The second operand is ignored by those that take one. */
typedef FloatOutcome IntervalFunction(FloatRules rules, Interval a, Interval b, Interval *result);

/* functions.c */
IntervalFunction interval_divide, interval_negate, interval_abs, interval_sign, interval_floor,
    interval_ceil, interval_trunc, interval_round_any, interval_round_even, interval_min,
    interval_max, interval_exp, interval_exp2, interval_log, interval_log2, interval_sqrt,
    interval_inverse_sqrt, interval_sin, interval_cos, interval_atan, interval_atan2,
    interval_ldexp, interval_significand, interval_exponent;
