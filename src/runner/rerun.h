/* The cases that went wrong in an earlier run, each in the company that it needed for that. */
#pragma once

#include "cases/batch.h"
#include "cases/name_set.h"
#include "report/run_set.h"

typedef struct {
    RunSet earlier;
    const RunHeader *header;
    const char *device; /* a selector for the same driver, in whatever version is installed now */
    Words names;
    NameSet numbers; /* positions in `names` */
    size_t *leaders; /* for each name, an earlier one in its shader, or itself */
} Rerun;

/* The patterns narrow the choice. With `new_faults_first`, known and expected failures are left out
 * if there are others. Fails if no case is left. Free the rerun even then. */
bool rerun_load(Rerun *rerun, const char *path, Words patterns, bool new_faults_first,
                Error *error);
/* `cases` are those that its names select. */
BatchList rerun_batches(Rerun *rerun, CaseList cases);
void rerun_free(Rerun *rerun);
