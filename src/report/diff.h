/* What changed between two sets of runs. */
#pragma once

#include "report/run_set.h"

typedef struct {
    double max_growth; /* percent; INFINITY makes no growth in code size a regression */
    bool list_all;
} DiffOptions;

/* Scores the new side with the old one as its baseline: the failures are the regressions. Two
 * single runs are compared whatever their devices; otherwise runs are paired by device. */
Score write_diff(Text *text, const RunSet *before, const RunSet *after, const DiffOptions *options);
