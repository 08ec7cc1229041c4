#include "results/outcome.h"

void score_result(Score *score, const CaseResult *result)
{
    score->ran += result->verdict.status != STATUS_SKIP;
    score->failures += fails_the_run(result);
    score->errors += fails_the_run(result) && result->verdict.status == STATUS_ERROR;
}

void score_unfinished(Score *score, const RunHeader *header)
{
    score->stopped_early |= header->fail_fast;
    score->lacks_results |= !header->fail_fast;
}

void score_add(Score *total, const Score *part)
{
    total->ran += part->ran;
    total->failures += part->failures;
    total->errors += part->errors;
    total->lacks_results |= part->lacks_results;
    total->stopped_early |= part->stopped_early;
}

RunOutcome score_outcome(const Score *score)
{
    if (score->lacks_results || (score->stopped_early && !score->failures))
        return RUN_BROKE_OFF;
    if (score->failures)
        return RUN_WENT_WRONG;
    return score->ran ? RUN_CLEAN : RUN_NOTHING_RAN;
}
