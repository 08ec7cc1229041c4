/* Brings the files of sightings up to date from the results of runs. */
#pragma once

#include "base/text.h"
#include "results/bugs/bug.h"

typedef struct {
    BugList bugs;
    const char *folder; /* holds a file for each release of a driver */
    /* Results files or their folders. Several of one device add up, and of two results of one case
     * the later counts. */
    const char *const *runs;
    size_t run_count;
} SightingsUpdate;

/* Says in `log` what it recorded, and counts what is amiss: failures that no bug explains, and
 * bugs that showed in none of their cases. Nothing is written unless every run can be used. */
bool update_sightings(const SightingsUpdate *update, Text *log, size_t *problems, Error *error);
