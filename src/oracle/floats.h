/* Facts about a float type that the error bounds use. */
#pragma once

#include "base/type.h"

#include <math.h>

static inline double float_least_normal(Scalar scalar)
{
    return power_of_two(1 - scalar_info[scalar].max_exponent);
}

static inline double float_largest(Scalar scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    return (2 - power_of_two(1 - (int)info->precision)) * power_of_two(info->max_exponent);
}

static inline bool float_is_denormal(Scalar scalar, double value)
{
    return value != 0 && fabs(value) < float_least_normal(scalar);
}

/* The weight of the lowest set bit of a finite, non-zero value. */
static inline double float_lowest_bit(double value)
{
    uint64_t bits = float_from_double(SCALAR_F64, fabs(value));
    bool power = (bits & (((uint64_t)1 << 52) - 1)) == 0;
    return power ? fabs(value) : fabs(value) - float_to_double(SCALAR_F64, bits & (bits - 1));
}

/* The relative error of one step that may round either way (Env). */
static inline double float_epsilon(Scalar scalar)
{
    return power_of_two(1 - (int)scalar_info[scalar].precision);
}

/* Doubles are promised only single precision (Env). */
static inline Scalar promised_precision(Scalar scalar)
{
    return scalar_info[scalar].promises_single ? SCALAR_F32 : scalar;
}
