/* Sets of lanes in one subgroup. Lane 0 is the lowest bit. */
#pragma once

#include "base/common.h"

enum {
    MAX_LANES = 128,
    MAX_SIZES = 8, /* subgroup sizes are the powers of two from 1 to 128 */
};

__extension__ typedef unsigned __int128 LaneMask;

static inline LaneMask lane_bit(unsigned lane)
{
    return (LaneMask)1 << lane;
}

static inline LaneMask lanes_below(unsigned lane)
{
    return lane >= MAX_LANES ? ~(LaneMask)0 : lane_bit(lane) - 1;
}

static inline bool lanes_have(LaneMask lanes, uint64_t lane)
{
    return lane < MAX_LANES && ((lanes >> lane) & 1);
}

static inline unsigned lanes_count(LaneMask lanes)
{
    return (unsigned)(__builtin_popcountll((uint64_t)lanes) +
                      __builtin_popcountll((uint64_t)(lanes >> 64)));
}

/* This and lanes_last need a set that is not empty. */
static inline unsigned lanes_first(LaneMask lanes)
{
    return (unsigned)((uint64_t)lanes ? __builtin_ctzll((uint64_t)lanes)
                                      : 64 + __builtin_ctzll((uint64_t)(lanes >> 64)));
}

static inline unsigned lanes_last(LaneMask lanes)
{
    return (unsigned)(lanes >> 64 ? 127 - __builtin_clzll((uint64_t)(lanes >> 64))
                                  : 63 - __builtin_clzll((uint64_t)lanes));
}

/* Declares `lane` and runs the next statement for each member, lowest first. It works on 64
 * bits at a time, which is much the faster. `break` would act as `continue`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name being declared
#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (LaneMask lane##_all = (lanes), lane##_base = 0; lane##_all;                               \
         lane##_all >>= 64, lane##_base = 64)                                                      \
        for (uint64_t lane##_rest = (uint64_t)lane##_all; lane##_rest;                             \
             lane##_rest &= lane##_rest - 1)                                                       \
            for (unsigned lane = (unsigned)lane##_base + (unsigned)__builtin_ctzll(lane##_rest),   \
                          lane##_once = 1;                                                         \
                 lane##_once; lane##_once = 0)

/* Adds to `found` the members of `lanes` for which `test`, an expression of `lane`, holds. It
 * doesn't branch on the test, which is as good as random. */
#define COLLECT_LANES(found, lane, lanes, test)                                                    \
    for (unsigned lane##_base = 0; lane##_base < MAX_LANES; lane##_base += 64) {                   \
        uint64_t lane##_bits = 0, lane##_rest = (uint64_t)((lanes) >> lane##_base);                \
        for (; lane##_rest; lane##_rest &= lane##_rest - 1) {                                      \
            unsigned lane = lane##_base + (unsigned)__builtin_ctzll(lane##_rest);                  \
            lane##_bits |= lane##_rest & -lane##_rest & -(uint64_t)((test) != 0);                  \
        }                                                                                          \
        (found) |= (LaneMask)lane##_bits << lane##_base;                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)
