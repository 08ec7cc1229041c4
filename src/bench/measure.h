/* Runs a command as a user would, and says what it cost. */
#pragma once

#include "base/memory.h"
#include "runner/profile.h"

typedef struct {
    const char **items;
    size_t count;
} ArgumentList;

typedef struct {
    double wall_seconds, cpu_seconds; /* the latter of all its processes */
    double stage_seconds[STAGE_COUNT];
    unsigned workers, pipelines, dispatches;
    double worker_megabytes; /* the peak of the largest worker */
    DeviceCaps device;       /* all zero if it opened none */
    size_t cases, wrong_cases;
    uint64_t lanes;
} Measurement;

/* With `writes_results` the command gets an --out folder, whose results are counted and removed.
 * Fails, with what the command printed, if it exits with a status above 1. */
bool measure_command(ArgumentList command, bool writes_results, Measurement *measurement,
                     Error *error);
