/* A whole run on one device, as `wavects run` makes it: a session over a shard of the selected
 * cases, which can be resumed, and which the terminal shows. */
#pragma once

#include "runner/session.h"
#include "runner/shard.h"

typedef struct {
    SessionRequest session;
    Selection selection;
    CaseList cases; /* what the selection gave */
    bool no_batch;
    Shard shard;
    const char *write_baseline; /* optional */
} RunRequest;

RunOutcome run_on_device(const RunRequest *request, Error *error);
