/* The MODE register's rules for floats: how results round, and whether denormals are flushed. */
#pragma once

#include "base/half.h"

typedef enum { ROUND_NEAREST, ROUND_UP, ROUND_DOWN, ROUND_TO_ZERO } Rounding;

/* The register has a field of each kind for singles, and one for halves and doubles together. */
enum {
    MODE_ROUNDINGS = 0x0f,
    MODE_SINGLE_DENORMALS = 0x30,
    MODE_DENORMALS = 0xf0,
};

/* The masks are all ones where denormals are kept, and 0 where they are flushed. */
typedef struct {
    uint32_t single_in, single_out, other_in, other_out;
    Rounding single_rounding, other_rounding;
} FloatMode;

static inline FloatMode float_mode_of(unsigned mode)
{
    return (FloatMode){-(mode >> 4 & 1), -(mode >> 5 & 1),     -(mode >> 6 & 1),
                       -(mode >> 7 & 1), (Rounding)(mode & 3), (Rounding)(mode >> 2 & 3)};
}

static inline uint32_t flush_half(uint32_t bits, uint32_t kept)
{
    return bits & (bits & 0x7c00 ? 0xffff : 0x8000 | (kept & 0xffff));
}

static inline uint32_t flush_single(uint32_t bits, uint32_t kept)
{
    return bits & (bits & 0x7f800000 ? UINT32_MAX : 0x80000000 | kept);
}

static inline uint64_t flush_double(uint64_t bits, uint32_t kept)
{
    return kept || bits & 0x7ff0000000000000 ? bits : bits & 0x8000000000000000;
}

/* The nearest half is at most one step from the one that another rounding gives. */
static inline uint32_t round_to_half(double value, Rounding rounding)
{
    uint32_t bits = half_from_double(value);
    if (rounding == ROUND_NEAREST)
        return bits;
    double excess = fabs(half_to_double((uint16_t)bits)) - fabs(value);
    bool away = rounding == (signbit(value) ? ROUND_DOWN : ROUND_UP);
    return away ? bits + (excess < 0) : bits - (excess > 0);
}
