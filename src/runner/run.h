/* A whole run on one device, as `wavects run` makes it: the engine, with a results folder,
 * expectations and the terminal around it. */
#pragma once

#include "results/expectations/expectations.h"
#include "results/journal.h"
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
/* A header with the tools, the device and the options, and nothing yet about the cases. */
RunHeader start_run_header(Arena *arena, const DeviceCaps *caps, const EngineOptions *options);
/* Makes the next SIGINT or SIGTERM only set what run_interrupted_by gives. */
void run_catch_signals(void);
/* The signal that broke a run off, or 0. */
int run_interrupted_by(void);
