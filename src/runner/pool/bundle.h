/* Opening a GPU takes as long as a batch, and is done for one process at a time. So a job there
 * gets several batches at once, a bundle, and makes their first attempts on as many threads of its
 * worker. Whatever goes wrong is then looked into one attempt at a time. */
#pragma once

#include "runner/triage.h"

/* With four, a worker on NVIDIA grows past 250 MB. */
enum { BUNDLE_BATCHES = 3 };

/* One result for each case of each batch in turn, or NULL if an attempt failed. */
CaseResult *triage_bundle(Triage *triage, Arena *arena, BatchList bundle, Error *error);
