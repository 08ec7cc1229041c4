/* Something wrong in one trial, which of many a verdict keeps, and how lanes and values are shown.
 */
#pragma once

#include "base/memory.h"
#include "ir/operation.h"
#include "judge/diagnose.h"
#include "oracle/compare.h"
#include "oracle/tangle.h"
#include "oracle/verdict.h"

typedef struct {
    Status status;
    const char *rule;
    LaneMask active, wrong;
    Breakage breakage; /* without a rule, the lanes' results say what it is */
    const WrongResults *results;
} Finding;

/* Keeps the worst status, and the lanes that earned it. */
static inline void finding_add_lane(Finding *finding, unsigned lane, Comparison comparison)
{
    if (comparison.status > finding->status)
        *finding = (Finding){comparison.status, comparison.rule, finding->active, 0};
    finding->wrong |= comparison.status == finding->status ? lane_bit(lane) : 0;
}

/* A case's verdict so far. */
typedef struct {
    Verdict verdict;
    unsigned evidence_lanes; /* how many lanes were active in the evidence */
    Breakages breakages;
} CaseScore;

/* With its symptoms, and the driver blamed for a failure. */
Verdict score_verdict(Arena *arena, const CaseScore *score);

/* Counts the finding. If it is the worst so far, and of those the one with the fewest active lanes,
 * returns the evidence for the caller to complete: a blank row for each lane that is present. */
Evidence *score_finding(Arena *arena, CaseScore *score, Finding finding, unsigned trial,
                        LaneMask present);

bool reads_best_in_hex(const Operation *operation);
const char *format_lanes(Arena *arena, LaneMask lanes);
/* Components `first` to `first + count - 1` of a lane. */
const char *format_values(Arena *arena, Scalar scalar, const LaneValues *values, unsigned lane,
                          unsigned first, unsigned count, bool hex);
