/* What changed between two sets of runs. */
#pragma once

#include "report/run_set.h"

typedef struct {
    double max_growth; /* percent; INFINITY makes no growth in code size a regression */
    bool list_all;
} DiffOptions;

typedef struct {
    size_t regressions;
    bool incomplete; /* the new side lacks results that might have been regressions */
} DiffOutcome;

/* Two single runs are compared whatever their devices; otherwise runs are paired by device. */
DiffOutcome write_diff(Text *text, const RunSet *before, const RunSet *after,
                       const DiffOptions *options);
