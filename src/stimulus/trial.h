/* Trials. One trial is one subgroup's worth of control words and values. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "ir/case.h"

/* How values are chosen. Each kind of data gives these its own meaning. */
typedef enum {
    PATTERN_STRONG, /* every lane matters, and floats are exact in any order */
    PATTERN_WALK,   /* one lane matters */
    PATTERN_STAIRS, /* small values; for a minimum or maximum, each lane beats the one before */
    PATTERN_EXTREMES,
    PATTERN_CARRIES, /* values that differ, or carry, at one bit position */
    PATTERN_NEGATIVE,
    PATTERN_POSITIVE,
    PATTERN_EQUAL,
    PATTERN_PAIRS,   /* neighbours cancel or tie */
    PATTERN_GENERAL, /* unconstrained, so floats round */
    PATTERN_SPECIAL, /* zeros, denormals, infinities and NaN */
    PATTERN_COUNT
} ValuePattern;

typedef struct {
    LaneMask mask;
    ValuePattern pattern;
    unsigned focus; /* the lane that a walk has reached */
} Recipe;

typedef struct {
    Recipe *recipes;
    size_t count;
} TrialPlan;

/* Up to EVERY_MASK_LANES lanes, every mask with a walk over each of its lanes. Above that,
 * structured masks and RANDOM_MASKS random ones. A straight flow needs only the full mask. */
enum { EVERY_MASK_LANES = 8, RANDOM_MASKS = 256 };
TrialPlan plan_trials(Arena *arena, Random random, unsigned lanes, bool straight);
/* Keeps a random few, about SAMPLE_LANES lanes' worth. */
enum { SAMPLE_LANES = 2048 };
void sample_trials(Random random, unsigned lanes, TrialPlan *plan);

typedef struct {
    Recipe recipe;
    unsigned lanes;
    bool nan_operands, uniform_infinities;
    LaneMask idle; /* lanes that reach no operation; they get poison */
    uint32_t control[MAX_LANES];
} Trial;

/* Control words that put `mask` wherever a flow looks for it, and are random elsewhere. */
void make_control(Random *random, LaneMask mask, unsigned lanes, uint32_t control[MAX_LANES]);
/* A mask of random density; it may be empty. */
LaneMask random_mask(Random *random, unsigned lanes);
