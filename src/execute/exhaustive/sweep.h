/* The trials of one case at one size under --depth exhaustive. shaders/sweep.comp makes the same
 * ones on the device, from the same few numbers.
 *
 * A run is 256 trials that differ only in the low byte of their number. A block is 8 runs; one
 * subgroup works through it, and each lane folds its results into a digest of its own. The runs of
 * 8-bit pairs come first, and those of masks after them. */
#pragma once

#include "base/text.h"
#include "ir/case.h"

enum {
    RUN_TRIALS = 256,
    BLOCK_RUNS = 8,
    BLOCK_TRIALS = BLOCK_RUNS * RUN_TRIALS,
    ALL_MASKS_LANES = 32, /* the largest size at which every mask is tried */
    /* A lane is active if its selector shares a bit with this plus the trial's low byte. */
    SELECT_ALWAYS = RUN_TRIALS,
    MAX_RESULT_WORDS = 2 * MAX_COMPONENTS * MAX_LANES,
};

/* An operand is ((random bits, or one bit) & keep | set) ^ flip. */
typedef struct {
    bool one_bit;
    uint64_t keep, set, flip;
} OperandRecipe;

typedef struct {
    const Step *step;
    unsigned lanes;
    bool branches; /* otherwise all lanes are always active */
    uint32_t key;  /* from the seed and the case's name */
    OperandRecipe recipe;
    unsigned pair_spacing; /* a pair straddles each multiple of this */
    uint32_t pair_runs, mask_runs;
} Sweep;

/* Why the case can't run exhaustively at this size, or NULL. */
const char *sweep_validation_error(const Case *subject, unsigned size);
/* The sizes at which it does run on the device, smallest first. */
size_t sweep_sizes(const Case *subject, const DeviceCaps *caps, unsigned sizes[MAX_SIZES]);
Sweep sweep_plan(const Case *subject, unsigned size, uint64_t seed);
/* Exactly what it tries, as in "all 65,536 active masks, each with 4 sets of values". */
void sweep_describe(const Sweep *sweep, Text *text);

static inline uint32_t sweep_blocks(const Sweep *sweep)
{
    return (sweep->pair_runs + sweep->mask_runs) / BLOCK_RUNS;
}

static inline bool sweep_is_wide(const Sweep *sweep)
{
    return scalar_info[sweep->step->type.scalar].bits == 64;
}

/* One trial's results and one block's digests have the same layout: a row of a 32-bit word a lane
 * for each component, and for a 64-bit type as many rows again with the upper halves. */
static inline size_t sweep_words(const Sweep *sweep)
{
    return (size_t)sweep->lanes * sweep->step->type.width * (sweep_is_wide(sweep) ? 2 : 1);
}

static inline size_t sweep_word_index(const Sweep *sweep, unsigned half, unsigned component,
                                      unsigned lane)
{
    return ((size_t)half * sweep->step->type.width + component) * sweep->lanes + lane;
}

typedef struct {
    uint32_t selector[MAX_LANES];
    LaneValues operand;
    unsigned counting_lane; /* the trial's low byte is xored into its operand; MAX_LANES if none */
} SweepRun;

void sweep_run(const Sweep *sweep, uint32_t number, SweepRun *run);

typedef struct {
    LaneMask active;
    LaneValues operand;
    /* From the plain oracle. A lane that stays out has the complement of its operand. */
    Expected expected;
} SweepTrial;

Tangle sweep_tangle(const Sweep *sweep, const SweepTrial *trial);
void sweep_trial(const Sweep *sweep, const SweepRun *run, unsigned low_byte, SweepTrial *trial);
