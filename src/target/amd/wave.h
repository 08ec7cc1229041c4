/* The state of one wave, and the memory that it can reach. */
#pragma once

#include "target/amd/program.h"

enum {
    WAVE_LANES = 64,
    HALF_WAVE = 32,
    ROW_LANES = 16,
    REGISTER_SINK = REGISTER_SCC + 2, /* takes what is written to null */
    SGPR_SLOTS = REGISTER_SINK + 2,
};

typedef uint32_t Vgpr[WAVE_LANES];

typedef struct {
    uint64_t address;
    uint8_t *bytes;
    size_t size;
} Region;

typedef enum { WAVE_RUNNING, WAVE_AT_BARRIER, WAVE_ENDED, WAVE_FAULTED, WAVE_HUNG } WaveState;

struct Wave {
    Vgpr vgprs[VGPR_COUNT];
    uint32_t sgprs[SGPR_SLOTS];
    unsigned size;
    unsigned first_shared_vgpr; /* VGPR_COUNT if there is none */
    size_t next;                /* the step to run */
    uint32_t steps_left;
    WaveState state;
    const char *fault; /* with WAVE_FAULTED */

    const Region *regions;
    size_t region_count;
    Region lds;
    Region scratch; /* the wave's own, with an equal part for each lane */
};

/* Leaves the registers as they are. */
void wave_start(Wave *wave, const Program *program);
/* Runs until the state is no longer WAVE_RUNNING. */
void wave_run(Wave *wave, const Program *program);
void wave_fault(Wave *wave, const char *cause);
/* Sets the chosen lanes of a register. */
void wave_write(Wave *wave, unsigned vgpr, const uint32_t *restrict values, uint64_t lanes);
/* NULL unless one region holds all of the bytes. */
uint8_t *wave_memory(const Wave *wave, uint64_t address, uint64_t size);

/* Between a set of lanes and a word for each, which is all ones or zero. */
void lanes_expand(uint64_t lanes, uint32_t *restrict words);
uint64_t lanes_collect(const uint32_t *words, unsigned count);

static inline uint64_t low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* A wave's size, in a form from which the host's compiler sees that a loop needs no remainder. */
static inline size_t whole_halves(size_t size)
{
    return HALF_WAVE + ((size - 1) & HALF_WAVE);
}

static inline int64_t sign_extend(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint64_t wave_pair(const Wave *wave, unsigned sgpr)
{
    return wave->sgprs[sgpr] | (uint64_t)wave->sgprs[sgpr + 1] << 32;
}

static inline uint64_t wave_exec(const Wave *wave)
{
    return wave_pair(wave, REGISTER_EXEC) & low_bits(wave->size);
}

/* Writes one register or a pair. */
static inline void wave_set(Wave *wave, unsigned sgpr, unsigned words, uint64_t value)
{
    wave->sgprs[sgpr] = (uint32_t)value;
    if (words == 2)
        wave->sgprs[sgpr + 1] = (uint32_t)(value >> 32);
}

/* A scalar register, a pair of them, or a constant. */
typedef struct {
    unsigned sgpr, words; /* no words for a constant */
    uint64_t constant;
} ScalarSource;

static inline uint64_t wave_read(const Wave *wave, const ScalarSource *source)
{
    if (source->words == 0)
        return source->constant;
    return source->words == 1 ? wave->sgprs[source->sgpr] : wave_pair(wave, source->sgpr);
}

/* Takes the lowest lane out of a set that is not empty. */
static inline unsigned take_lane(uint64_t *lanes)
{
    unsigned lane = (unsigned)__builtin_ctzll(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}
