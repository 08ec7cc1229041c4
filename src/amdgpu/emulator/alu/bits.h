/* Arithmetic that the scalar and the vector instructions share. */
#pragma once

#include "amdgpu/emulator/wave.h"

/* How two values compare. A condition is the set of relations under which it holds. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

/* Reads the "lt" of "lt_u32", and points `type` at the rest. */
bool parse_condition(const char *text, unsigned *relations, const char **type);

uint64_t reverse_bits(uint64_t value, unsigned bits);

/* The searches give -1 where there is no such bit. */
static inline int lowest_one(uint64_t value)
{
    return value ? __builtin_ctzll(value) : -1;
}

static inline int leading_zeros(uint64_t value, int bits)
{
    return value ? __builtin_clzll(value) - (64 - bits) : -1;
}

static inline int leading_sign_bits(int64_t value, int bits)
{
    return leading_zeros((uint64_t)(value < 0 ? ~value : value), bits);
}

/* Unlike the builtin, this vectorizes on every host. */
static inline uint32_t count_ones(uint32_t value)
{
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    value = (value + (value >> 4)) & 0x0f0f0f0f;
    value += value >> 8;
    return (value + (value >> 16)) & 0x3f;
}

static inline int64_t signed_field(int64_t value, unsigned offset, unsigned width)
{
    return width ? sign_extend((uint64_t)(value >> offset), MIN(width, 64)) : 0;
}

static inline int64_t saturate(int64_t value, int64_t least, int64_t most)
{
    return MAX(least, MIN(value, most));
}
