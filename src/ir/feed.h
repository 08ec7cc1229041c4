/* What a result adds to the sum that `fed` operands mix in. shader/generate/feed_code.c and
 * judge/feed.c must agree on it bit for bit, whatever freedom the driver has. */
#pragma once

#include "ir/case.h"

/* A deferred step's results come too late to feed anything. */
static inline bool step_feeds(const Step *step)
{
    return !step_is_deferred(step);
}

/* Whether a result that it feeds may be undefined. One from an inactive `source` is not: the shader
 * puts 0 in its place. */
static inline bool step_may_feed_undefined(const Step *step)
{
    const Operation *operation = step->operation;
    return step_feeds(step) &&
           (scalar_is_float(step->type.scalar) || (operation->partial && !operation->source));
}

/* The exponent's bits in a float's word, which is the high one of a double. */
static inline uint32_t exponent_mask(Scalar scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    uint64_t exponent = scalar_top_bit(scalar) - ((uint64_t)1 << (info->precision - 1));
    return (uint32_t)(info->bits == 64 ? exponent >> 32 : exponent);
}

/* Of a result's first component. A float counts only if it is normal: a bit cast need not keep a
 * NaN's payload or a zero's sign, and a denormal may be flushed (Vulkan, Precision and Operation of
 * SPIR-V Instructions). */
static inline uint32_t fed_word(Scalar scalar, uint64_t bits)
{
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->kind != KIND_FLOAT)
        return (uint32_t)(info->kind == KIND_SIGNED ? (uint64_t)scalar_to_signed(scalar, bits)
                                                    : bits);
    uint32_t word = (uint32_t)(info->bits == 64 ? bits >> 32 : bits), mask = exponent_mask(scalar);
    return (word & mask) && (word & mask) != mask ? word : 0;
}
