/* How far an exhaustive run's cases have got, in memory that the workers share with the main
 * process. A case takes from seconds to hours, so progress and --resume can't wait for its end. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "cases/batch.h"

#include <stdatomic.h>

#define PROGRESS_FILE_NAME "progress.json"

typedef struct SweepLedger SweepLedger;

/* Comes before the workers are forked. */
SweepLedger *ledger_create(BatchList batches, Error *error);
void ledger_destroy(SweepLedger *ledger);

/* For workers. The count of the sweep's first blocks that are known to be right. */
atomic_uint *ledger_blocks_done(SweepLedger *ledger, const Case *subject, unsigned size);
/* The threads that one worker may use now. */
unsigned ledger_threads(const SweepLedger *ledger);

/* The rest is for the main process. `jobs` workers share the cores. */
void ledger_start(SweepLedger *ledger, const DeviceCaps *caps, unsigned jobs);
void ledger_finish_case(SweepLedger *ledger, const char *name);
/* From 0 to 1, by trials. */
double ledger_share_done(const SweepLedger *ledger);
/* Lines that say how many trials there are, and which masks each size gets. */
void ledger_describe(const SweepLedger *ledger, Text *text);

/* Replaces the file in one step, or removes it if no case is partly done. */
bool ledger_save(const SweepLedger *ledger, const char *path, Error *error);
/* A missing file is no error. After one, the ledger is as it was. */
bool ledger_load(SweepLedger *ledger, const char *path, Error *error);
