/* A whole run on one device, as `wavects run` makes it: a session over a shard of the selected
 * cases, which can be resumed, and which the terminal shows. */
#pragma once

#include "runner/session.h"
#include "runner/shard.h"

/* What the user gave, where the selection's patterns were made from it. */
typedef struct {
    Words patterns, case_lists;
    const char *rerun;
} CaseSource;

typedef struct {
    SessionRequest session;
    Selection selection;
    CaseList cases;         /* what the selection gave */
    uint64_t shader_digest; /* from check_users_shaders */
    CaseSource source;      /* optional */
    BatchList batches;      /* of those cases; optional, in place of the usual plan */
    bool no_batch, fail_fast;
    Shard shard;
    const char *write_baseline; /* optional */
} RunRequest;

/* Adds the run to the score. Returns false, with a message, if it broke off or nothing ran. */
bool run_on_device(const RunRequest *request, Score *score, Error *error);
/* Starts the run's results file ahead of its turn, so that reports can see if that never comes.
 * Afterwards the request is fit for run_on_device. */
bool run_announce(RunRequest *request, const DeviceCaps *caps, Error *error);
