/* Finds the mask and the lane behind a block's wrong digest. */
#pragma once

#include "execute/exhaustive/sweep.h"
#include "oracle/verdict.h"

/* What a second run of the block stored. Each part is laid out as sweep_words says. */
typedef struct {
    uint32_t block;
    const uint32_t *digests;
    const uint32_t *results; /* trial after trial */
    bool full_subgroups;     /* the pipeline required them */
} BlockRecording;

/* Never a pass. Leaves `lanes` and `via` to the caller. */
Verdict explain_block(Arena *arena, const Sweep *sweep, const BlockRecording *recording);
