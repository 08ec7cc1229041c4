/* Whether results are green. The exit statuses of run, fuzz, deqp, report --check and diff, and
 * JUnit's failures, are all decided here. */
#pragma once

#include "results/result.h"

/* From best to worst. */
typedef enum { RUN_CLEAN, RUN_WENT_WRONG, RUN_NOTHING_RAN, RUN_BROKE_OFF } RunOutcome;

/* Whether it went wrong with neither a known-fault list nor a baseline allowing for it. */
static inline bool is_unexpected(const CaseResult *result)
{
    return status_went_wrong(result->verdict.status) && !result->known && !result->expected;
}

static inline bool fails_the_run(const CaseResult *result)
{
    return is_unexpected(result) || result->unexpected_pass;
}

/* Of one run or of several, whatever their devices. `Score score = {0}` is empty. */
typedef struct {
    size_t ran;      /* all but the skips */
    size_t failures; /* those that fail the run */
    size_t errors;   /* of the failures, those that say nothing about the driver */
    bool lacks_results;
    bool stopped_early; /* it lacks results, perhaps only because of --fail-fast */
} Score;

void score_result(Score *score, const CaseResult *result);
/* For a run that has fewer results than cases. */
void score_unfinished(Score *score, const RunHeader *header);
void score_add(Score *total, const Score *part);
RunOutcome score_outcome(const Score *score);
