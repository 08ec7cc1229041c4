/* Whole vector registers. These are inlined, so that they get their caller's vector instructions.
 */
#pragma once

#include "amdgpu/emulator/wave.h"

#include <string.h>

/* A function that loops over whole registers gets a second copy for hosts with AVX2, which the
 * dynamic loader picks. It picks before a sanitizer is ready, so such a build has the first alone.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define WHOLE_REGISTERS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define WHOLE_REGISTERS
#endif

#define FOUR_BITS(first) 1u << (first), 2u << (first), 4u << (first), 8u << (first)

/* A table, because a shift that varies by lane doesn't vectorize on every host. */
static const uint32_t lane_bits[HALF_WAVE] = {
    FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
};

/* Between a set of lanes and a word for each, which is all ones or zero. */
static inline void lanes_expand(uint64_t lanes, uint32_t *restrict words)
{
    for (unsigned half = 0; half < WAVE_LANES; half += HALF_WAVE) {
        uint32_t bits = (uint32_t)(lanes >> half);
        for (size_t i = 0; i < HALF_WAVE; i++)
            words[half + i] = -(uint32_t)((bits & lane_bits[i]) != 0);
    }
}

static inline uint64_t lanes_collect(const uint32_t *words, unsigned count)
{
    uint64_t lanes = 0;
    for (unsigned half = 0; half < count; half += HALF_WAVE) {
        uint32_t bits = 0;
        for (size_t i = 0; i < HALF_WAVE; i++)
            bits |= words[half + i] & lane_bits[i];
        lanes |= (uint64_t)bits << half;
    }
    return lanes;
}

static inline void write_half(uint32_t *restrict to, const uint32_t *restrict from, uint32_t lanes)
{
    if (lanes == UINT32_MAX) {
        memcpy(to, from, HALF_WAVE * sizeof *to);
    } else if (lanes) {
        for (size_t i = 0; i < HALF_WAVE; i++)
            to[i] ^= (to[i] ^ from[i]) & -(uint32_t)((lanes & lane_bits[i]) != 0);
    }
}

/* Sets the chosen lanes of a register. */
static inline void wave_write(Wave *wave, unsigned vgpr, const uint32_t *restrict values,
                              uint64_t lanes)
{
    uint32_t *low = wave->vgprs[vgpr], *high = low + HALF_WAVE;
    if (lanes == UINT64_MAX && vgpr < wave->first_shared_vgpr) {
        memcpy(low, values, sizeof(Vgpr));
        return;
    }
    write_half(low, values, (uint32_t)lanes);
    if (vgpr < wave->first_shared_vgpr) {
        write_half(high, values + HALF_WAVE, (uint32_t)(lanes >> HALF_WAVE));
        return;
    }
    write_half(low, values + HALF_WAVE, (uint32_t)(lanes >> HALF_WAVE));
    memcpy(high, low, HALF_WAVE * sizeof *low);
}
