/* Reductions and scans of one component over one group of lanes. */
#pragma once

#include "oracle/tangle.h"

/* SPV 3.3.24 gives each instruction's identity; GL-KHR 3.8 makes the float sum's +0. */
uint64_t combiner_identity(Combiner combiner, Scalar scalar);

/* Integers and bools. Sums and products wrap at the type's width, as OpIAdd and OpIMul do
 * (SPV 3.3.13); the caller truncates. */
static inline uint64_t combine_integers(Combiner combiner, uint64_t sign, uint64_t a, uint64_t b)
{
    switch (combiner) {
    case COMBINE_ADD:
        return a + b;
    case COMBINE_MUL:
        return a * b;
    case COMBINE_MIN:
        return (a ^ sign) < (b ^ sign) ? a : b;
    case COMBINE_MAX:
        return (a ^ sign) > (b ^ sign) ? a : b;
    case COMBINE_AND:
        return a & b;
    case COMBINE_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

/* The `sign` of combine_integers: flipping it makes unsigned order match the type's own. */
static inline uint64_t order_bias(Scalar scalar)
{
    return scalar_info[scalar].kind == KIND_SIGNED ? scalar_top_bit(scalar) : 0;
}

/* Both fill in the lanes of `group`. Any mode that is not a scan reduces. */
void scan_integers(const Tangle *tangle, LaneMask group, unsigned component, Expected *expected);
void scan_floats(const Tangle *tangle, LaneMask group, unsigned component, Expected *expected);
