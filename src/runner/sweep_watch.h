/* The main process's side of an exhaustive run: it shows the checkpoint, and keeps it in the
 * results folder. Each function does nothing if there is no checkpoint, as at the other depths. */
#pragma once

#include "execute/exhaustive/checkpoint.h"
#include "report/terminal.h"
#include "runner/session.h"

typedef struct {
    Checkpoint *checkpoint;
    const char *path;
    double last_save;
} SweepWatch;

/* Makes the checkpoint, if the depth has one. Workers share it, so this comes before the engine. */
bool watch_open(SweepWatch *watch, Depth depth, BatchList batches, Error *error);
void watch_close(SweepWatch *watch);
/* Fits it to the session's device and folder. */
void watch_attach(SweepWatch *watch, Session *session, size_t batch_count);
/* Says what is ahead and, in resuming, takes up what the folder holds. */
void watch_start(SweepWatch *watch, Terminal *terminal, bool resuming);
void watch_finish_case(const SweepWatch *watch, const char *name);
/* Shows progress, and saves it now and then. */
bool watch_tick(SweepWatch *watch, Terminal *terminal, Error *error);
bool watch_save(SweepWatch *watch, Error *error);
