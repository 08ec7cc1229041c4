/* Each lane of a trial has a 32-bit control word, which steers it through the flow. */
#pragma once

#include "base/lanes.h"

enum {
    LOOP_TRIPS = 3, /* no loop runs longer */
    KEY_COUNT = 4,

    CONTROL_MASK = 1 << 0, /* the trial's mask */
    CONTROL_A = 1 << 1,    /* two more masks, unrelated to it */
    CONTROL_B = 1 << 2,
    CONTROL_SUBGROUP = 1 << 3,  /* the same in all lanes of a trial */
    CONTROL_COIN_SHIFT = 4,     /* a bit for each iteration; the first is the mask */
    CONTROL_TRIPS_SHIFT = 8,    /* 2 bits for each loop depth; the outer is 0 outside the mask */
    CONTROL_KEY_SHIFT = 12,     /* 2 bits; 0 inside the mask alone */
    CONTROL_LIMIT_SHIFT = 16,   /* 8 bits: a lane number, the same in all lanes of a trial */
    CONTROL_KEPT_SHIFT = 24,    /* 6 bits: what a result variable holds before the flow */
    CONTROL_UNIFORM_SHIFT = 30, /* always LOOP_TRIPS, as a bound that no compiler can unroll */
};

static inline unsigned control_trips(uint32_t control, unsigned depth)
{
    return control >> (CONTROL_TRIPS_SHIFT + 2 * depth) & 3;
}

static inline unsigned control_key(uint32_t control)
{
    return control >> CONTROL_KEY_SHIFT & 3;
}

static inline unsigned control_kept(uint32_t control)
{
    return control >> CONTROL_KEPT_SHIFT & 63;
}

/* Where a subgroup's lanes stand when they test a condition. */
typedef struct {
    const uint32_t *control; /* each lane's */
    unsigned workgroup;
    unsigned depth, iteration; /* of the innermost counted loop; the outermost has depth 0 */
} FlowState;

/* The widest set of invocations that always agree. */
typedef enum { AGREE_NOBODY, AGREE_SUBGROUP, AGREE_WORKGROUP } Agreement;

/* A branch condition, in the shader and on the host. */
typedef struct {
    const char *name;
    const char *code; /* may use ${control}, ${lane}, ${workgroup}, ${iteration} and ${trips} */
    LaneMask (*holds_for)(const FlowState *state, LaneMask lanes);
    Agreement agreement;
    bool needs_loop;
} Condition;

extern const Condition conditions[];
extern const size_t condition_count;

const Condition *condition_named(const char *name);
