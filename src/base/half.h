/* IEEE 754 half-precision numbers, held as their bits. */
#pragma once

#include "base/common.h"

#include <math.h>
#include <string.h>

static inline double half_to_double(uint16_t bits)
{
    uint64_t exponent = (bits >> 10) & 31u, fraction = bits & 1023u;
    if (exponent == 0)
        return (bits >> 15 ? -0x1p-24 : 0x1p-24) * (double)fraction;
    uint64_t wide_exponent = exponent == 31 ? 2047 : exponent - 15 + 1023;
    uint64_t wide = (uint64_t)(bits >> 15) << 63 | wide_exponent << 52 | fraction << 42;
    double value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

/* Rounds to the nearest, ties to even. */
static inline uint16_t half_from_double(double value)
{
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    uint64_t sign = (wide >> 48) & 0x8000u;
    double magnitude = fabs(value);
    if (isnan(value))
        return (uint16_t)(sign | 0x7e00u);
    if (magnitude >= 65520.0)
        return (uint16_t)(sign | 0x7c00u);
    if (magnitude < 0x1p-14)
        return (uint16_t)(sign | (uint64_t)rint(magnitude * 0x1p24));
    /* A carry out of the fraction moves into the exponent, as it should. */
    uint64_t rebiased = (wide & (UINT64_MAX >> 1)) - ((uint64_t)(1023 - 15) << 52);
    uint64_t to_nearest_even = ((uint64_t)1 << 41) - 1 + ((rebiased >> 42) & 1);
    return (uint16_t)(sign | (rebiased + to_nearest_even) >> 42);
}
