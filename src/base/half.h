/* Floats narrower than C's, held as their bits and laid out as in IEEE 754. */
#pragma once

#include "base/common.h"

#include <math.h>
#include <string.h>

typedef struct {
    unsigned bits;
    unsigned precision; /* significand bits, the hidden one included */
} NarrowFormat;

/* For exponents of normal doubles; much cheaper than ldexp. */
static inline double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int narrow_bias(NarrowFormat format)
{
    return (1 << (format.bits - format.precision - 1)) - 1;
}

static inline double narrow_to_double(NarrowFormat format, uint64_t bits)
{
    unsigned fraction_bits = format.precision - 1;
    int bias = narrow_bias(format);
    uint64_t top = 2 * (uint64_t)bias + 1, sign = bits >> (format.bits - 1) & 1;
    uint64_t exponent = bits >> fraction_bits & top, fraction = bits & ((1u << fraction_bits) - 1);
    if (exponent == 0)
        return (sign ? -1 : 1) * power_of_two(1 - bias - (int)fraction_bits) * (double)fraction;
    uint64_t wide_exponent = exponent == top ? 2047 : exponent + (uint64_t)(1023 - bias);
    uint64_t wide = sign << 63 | wide_exponent << 52 | fraction << (52 - fraction_bits);
    double value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

/* Rounds to the nearest, ties to even. */
static inline uint64_t narrow_from_double(NarrowFormat format, double value)
{
    unsigned fraction_bits = format.precision - 1, dropped = 52 - fraction_bits;
    int bias = narrow_bias(format);
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    uint64_t sign = wide >> 63 << (format.bits - 1);
    uint64_t infinity = (2 * (uint64_t)bias + 1) << fraction_bits;
    double magnitude = fabs(value);
    if (isnan(value))
        return sign | infinity | (uint64_t)1 << (fraction_bits - 1);
    if (magnitude >= power_of_two(bias + 1))
        return sign | infinity;
    if (magnitude < power_of_two(1 - bias))
        return sign | (uint64_t)rint(magnitude * power_of_two(bias - 1 + (int)fraction_bits));
    /* A carry out of the fraction moves into the exponent, as it should, up to infinity. */
    uint64_t rebiased = (wide & (UINT64_MAX >> 1)) - ((uint64_t)(1023 - bias) << 52);
    uint64_t to_nearest_even = ((uint64_t)1 << (dropped - 1)) - 1 + (rebiased >> dropped & 1);
    return sign | (rebiased + to_nearest_even) >> dropped;
}

static inline double half_to_double(uint16_t bits)
{
    return narrow_to_double((NarrowFormat){16, 11}, bits);
}

static inline uint16_t half_from_double(double value)
{
    return (uint16_t)narrow_from_double((NarrowFormat){16, 11}, value);
}
