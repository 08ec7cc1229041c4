/* Seeded random numbers (SplitMix64) that are the same on every machine. */
#pragma once

#include "base/common.h"
#include "base/lanes.h"

typedef struct {
    uint64_t state;
} Random;

/* Streams with different labels are unrelated. */
Random random_stream(uint64_t seed, const char *label);

static inline uint64_t random_bits(Random *random)
{
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

/* One of many unrelated streams that `stream` stands for. */
static inline Random random_fork(Random stream, uint64_t number)
{
    stream.state += number * 0xd1342543de82ef95u;
    return (Random){random_bits(&stream)};
}

static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_bits(random) >> 32) * bound) >> 32);
}

static inline bool random_one_in(Random *random, uint32_t odds)
{
    return random_below(random, odds) == 0;
}

/* One of a set that is not empty. */
unsigned random_lane(Random *random, LaneMask lanes);
