/* Changes in the size of machine code between two runs. */
#pragma once

#include "base/text.h"
#include "results/result.h"

/* `CostDiff diff = {0}` is empty. */
typedef struct {
    struct CostChange *changes;
    size_t change_count, compared;
    uint64_t instructions_before, instructions_after;
    Arena arena;
} CostDiff;

/* Compares a case at each size at which both runs measured it. The results must outlive the diff.
 */
void cost_diff_add(CostDiff *diff, const CaseResult *before, const CaseResult *after);
/* Lists the changes and frees the diff. Returns how many grew by more than `max_growth` percent. */
size_t cost_diff_finish(CostDiff *diff, Text *text, double max_growth, size_t most_listed);
