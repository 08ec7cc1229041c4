/* The state of one wave, and the memory that it can reach. */
#pragma once

#include "amdgpu/emulator/step.h"
#include "amdgpu/emulator/undo.h"

#include <string.h>

enum {
    WAVE_LANES = 64,
    HALF_WAVE = 32,
    ROW_LANES = 16,
    REGISTER_SINK = REGISTER_FLAT_SCRATCH + 2, /* takes what is written to null */
    SGPR_SLOTS = REGISTER_SINK + 2,
};

typedef uint32_t Vgpr[WAVE_LANES];

typedef enum { WAVE_RUNNING, WAVE_AT_BARRIER, WAVE_ENDED, WAVE_FAULTED } WaveState;

struct Wave {
    Vgpr vgprs[VGPR_COUNT];
    uint32_t sgprs[SGPR_SLOTS];
    unsigned size;
    unsigned first_shared_vgpr; /* VGPR_COUNT if there is none */
    unsigned float_mode;        /* the low byte of the MODE register: rounding, then denormals */
    const MachineProgram *program;
    uint64_t code_address;
    size_t next; /* the step to run */
    WaveState state;
    const char *fault; /* with WAVE_FAULTED */

    const AddressSpace *space;
    UndoLog *undo; /* may be NULL */
    Region lds;
    Region scratch; /* the wave's own, with an equal part for each lane */
};

/* Leaves the registers as they are. */
void wave_start(Wave *wave, const MachineProgram *program);
/* Runs at most so many steps, or until the state is no longer WAVE_RUNNING. Returns how many. */
unsigned wave_run(Wave *wave, unsigned steps);
void wave_fault(Wave *wave, const char *cause);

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
    if (words == 2)
        memcpy(&wave->sgprs[sgpr], &value, sizeof value);
    else
        wave->sgprs[sgpr] = (uint32_t)value;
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
