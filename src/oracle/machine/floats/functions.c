/* The errors are those of Env's two tables, Precision of Core SPIR-V Instructions and of
 * GLSL.std.450 Instructions. A unit in the last place is at most epsilon times the value. */
#include "oracle/machine/floats/interval.h"

#define UNUSED __attribute__((unused))
#define UNARY(name)                                                                                \
    FloatOutcome name(FloatRules rules UNUSED, Interval x, Interval unused UNUSED, Interval *result)

static bool is_half(FloatRules rules)
{
    return rules.grid == SCALAR_F16;
}

static double ulps_of(FloatRules rules, double ulps, double value)
{
    return ulps * float_epsilon(rules.grid) * MAX(fabs(value), float_least_normal(rules.grid));
}

static FloatOutcome within_ulps(FloatRules rules, double low, double high, double ulps,
                                Interval *result)
{
    *result = interval_between(low - ulps_of(rules, ulps, low), high + ulps_of(rules, ulps, high));
    return interval_round(rules, result);
}

static FloatOutcome exactly(double low, double high, Interval *result)
{
    *result = interval_between(low, high);
    return FLOAT_DEFINED;
}

/* 2.5 ULP, for a divisor whose reciprocal is normal. It may be a product with that reciprocal. */
FloatOutcome interval_divide(FloatRules rules, Interval a, Interval b, Interval *result)
{
    double least = float_least_normal(rules.grid);
    if (!(b.low >= least || b.high <= -least) || interval_largest(b) > 1 / least)
        return FLOAT_OUTSIDE_DOMAIN;
    rules.rounding = ROUND_EITHER_WAY;
    Interval reciprocal;
    within_ulps(rules, 1 / b.high, 1 / b.low, 2.5, &reciprocal);
    FloatOutcome outcome = interval_multiply(rules, a, reciprocal, result);
    /* Near zero a unit in the last place no longer shrinks with the value. */
    if (outcome == FLOAT_DEFINED && a.magnitude > 0 && result->low < least && result->high > -least)
        return within_ulps(rules, result->low, result->high, 2.5, result);
    return outcome;
}

UNARY(interval_negate)
{
    *result = interval_negated(x);
    return FLOAT_DEFINED;
}

UNARY(interval_abs)
{
    double nearest = x.low > 0 ? x.low : x.high < 0 ? -x.high : 0;
    return exactly(nearest, interval_largest(x), result);
}

UNARY(interval_sign)
{
    return exactly((x.low > 0) - (x.low < 0), (x.high > 0) - (x.high < 0), result);
}

UNARY(interval_floor)
{
    return exactly(floor(x.low), floor(x.high), result);
}

UNARY(interval_ceil)
{
    return exactly(ceil(x.low), ceil(x.high), result);
}

UNARY(interval_trunc)
{
    return exactly(trunc(x.low), trunc(x.high), result);
}

/* A half goes either way (GLSL.std.450, Round). */
UNARY(interval_round_any)
{
    double low = round(x.low), high = round(x.high);
    return exactly(low - (low - x.low == 0.5), high + (x.high - high == 0.5), result);
}

UNARY(interval_round_even)
{
    return exactly(rint(x.low), rint(x.high), result);
}

FloatOutcome interval_min(FloatRules rules UNUSED, Interval a, Interval b, Interval *result)
{
    return exactly(MIN(a.low, b.low), MIN(a.high, b.high), result);
}

FloatOutcome interval_max(FloatRules rules UNUSED, Interval a, Interval b, Interval *result)
{
    return exactly(MAX(a.low, b.low), MAX(a.high, b.high), result);
}

static FloatOutcome exponential(FloatRules rules, double (*f)(double), Interval x, Interval *result)
{
    double ulps = (is_half(rules) ? 1 : 3) + 2 * interval_largest(x);
    /* A sum in the exponent may become a product of powers, and each step of that may err. */
    ulps += x.steps * (4 + 2 * x.magnitude);
    return within_ulps(rules, f(x.low), f(x.high), ulps, result);
}

UNARY(interval_exp)
{
    return exponential(rules, exp, x, result);
}

UNARY(interval_exp2)
{
    return exponential(rules, exp2, x, result);
}

static FloatOutcome logarithm(FloatRules rules, double (*f)(double), Interval x, Interval *result)
{
    if (x.low <= 0)
        return FLOAT_OUTSIDE_DOMAIN;
    double absolute = x.low > 2 || x.high < 0.5 ? 0 : is_half(rules) ? 0x1p-7 : 0x1p-21;
    return within_ulps(rules, f(x.low) - absolute, f(x.high) + absolute, 3, result);
}

UNARY(interval_log)
{
    return logarithm(rules, log, x, result);
}

UNARY(interval_log2)
{
    return logarithm(rules, log2, x, result);
}

/* It inherits 2 ULP from an inverse square root, and 2.5 from a division. */
UNARY(interval_sqrt)
{
    if (x.low < 0)
        return FLOAT_OUTSIDE_DOMAIN;
    if (x.high == 0)
        return exactly(0, 0, result);
    FloatOutcome outcome = within_ulps(rules, sqrt(x.low), sqrt(x.high), 5, result);
    result->low = MAX(result->low, 0);
    return outcome;
}

UNARY(interval_inverse_sqrt)
{
    if (x.low <= 0)
        return FLOAT_OUTSIDE_DOMAIN;
    return within_ulps(rules, 1 / sqrt(x.high), 1 / sqrt(x.low), 2, result);
}

/* No precision is required outside -pi to pi. Neither function is steeper than 1. */
static FloatOutcome sinusoid(FloatRules rules, double (*f)(double), Interval x, Interval *result)
{
    if (interval_largest(x) > M_PI)
        return FLOAT_OUTSIDE_DOMAIN;
    double middle = f((x.low + x.high) / 2);
    double error = (x.high - x.low) / 2 + (is_half(rules) ? 0x1p-7 : 0x1p-11);
    return within_ulps(rules, middle - error, middle + error, 0, result);
}

UNARY(interval_sin)
{
    return sinusoid(rules, sin, x, result);
}

UNARY(interval_cos)
{
    return sinusoid(rules, cos, x, result);
}

UNARY(interval_atan)
{
    return within_ulps(rules, atan(x.low), atan(x.high), is_half(rules) ? 5 : 4096, result);
}

/* Away from the origin and the cut to its left, the extremes are at the corners. */
FloatOutcome interval_atan2(FloatRules rules, Interval a, Interval b, Interval *result)
{
    if (b.low <= 0 && a.low <= 0 && a.high >= 0)
        return FLOAT_OUTSIDE_DOMAIN;
    double p = atan2(a.low, b.low), q = atan2(a.low, b.high);
    double r = atan2(a.high, b.low), s = atan2(a.high, b.high);
    return within_ulps(rules, MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s)),
                       is_half(rules) ? 5 : 4096, result);
}

/* Too high an exponent is undefined, and too low a one may give 0 (GLSL.std.450, Ldexp). */
FloatOutcome interval_ldexp(FloatRules rules, Interval a, Interval b, Interval *result)
{
    int most = scalar_info[rules.grid].max_exponent;
    if (b.low != b.high || b.low > most + 1)
        return FLOAT_OUTSIDE_DOMAIN;
    int exponent = (int)MAX(b.low, -4.0 * most);
    double low = ldexp(a.low, exponent), high = ldexp(a.high, exponent);
    bool may_flush = exponent < 1 - most;
    return within_ulps(rules, may_flush ? MIN(low, 0) : low, may_flush ? MAX(high, 0) : high, 0,
                       result);
}

static FloatOutcome split(Interval x, bool wants_exponent, Interval *result)
{
    int low_exponent, high_exponent;
    double low = frexp(x.low, &low_exponent), high = frexp(x.high, &high_exponent);
    if (low_exponent != high_exponent || (x.low != x.high && x.low * x.high <= 0))
        return FLOAT_OUTSIDE_DOMAIN;
    return wants_exponent ? exactly(low_exponent, low_exponent, result)
                          : exactly(low, high, result);
}

UNARY(interval_significand)
{
    return split(x, false, result);
}

UNARY(interval_exponent)
{
    return split(x, true, result);
}
