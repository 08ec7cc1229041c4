/* How far an exhaustive run's cases have got, in memory that the workers share with the main
 * process. A case takes from seconds to hours, so progress and --resume can't wait for its end. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "cases/batch.h"

#include <stdatomic.h>

#define PROGRESS_FILE_NAME "progress.json"

typedef struct Checkpoint Checkpoint;

/* Comes before the workers are forked. */
Checkpoint *checkpoint_create(BatchList batches, Error *error);
void checkpoint_destroy(Checkpoint *checkpoint);

/* For workers. The count of the sweep's first blocks that are known to be right. */
atomic_uint *checkpoint_blocks_done(Checkpoint *checkpoint, const Case *subject, unsigned size);
/* The threads that one worker may use now. */
unsigned checkpoint_threads(const Checkpoint *checkpoint);

/* The rest is for the main process. `jobs` workers share the cores. */
void checkpoint_start(Checkpoint *checkpoint, const DeviceCaps *caps, unsigned jobs);
void checkpoint_finish_case(Checkpoint *checkpoint, const char *name);
/* From 0 to 1, by trials. */
double checkpoint_share_done(const Checkpoint *checkpoint);
/* Lines that say how many trials there are, and which masks each size gets. */
void checkpoint_describe(const Checkpoint *checkpoint, Text *text);

/* Replaces the file in one step, or removes it if no case is partly done. */
bool checkpoint_save(const Checkpoint *checkpoint, const char *path, Error *error);
/* A missing file is no error. After one, the checkpoint is as it was. */
bool checkpoint_load(Checkpoint *checkpoint, const char *path, Error *error);
