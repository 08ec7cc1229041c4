/* A whole run on one device, as `wavects run` makes it: the engine, with a results folder,
 * expectations and the terminal around it. */
#pragma once

#include "runner/expectations.h"
#include "runner/journal.h"
#include "runner/options.h"
#include "runner/shard.h"

typedef struct {
    Selection selection;
    CaseList cases;       /* what the selection gave */
    EngineOptions engine; /* its hooks are filled in here */
    bool no_batch;
    Shard shard;
    const char *folder; /* NULL for the default */
    JournalMode mode;
    ExpectationFiles expect;
    const char *write_baseline; /* optional */
} RunRequest;

/* From best to worst. The last two come with a message. */
typedef enum { RUN_CLEAN, RUN_WENT_WRONG, RUN_NOTHING_RAN, RUN_BROKE_OFF } RunOutcome;

RunOutcome run_on_device(const RunRequest *request, Error *error);
/* The folder that a request without one gets. */
const char *default_run_folder(Arena *arena, JournalMode mode, Error *error);
/* The signal that broke a run off, or 0. */
int run_interrupted_by(void);
