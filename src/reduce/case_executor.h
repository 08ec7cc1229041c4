/* An engine for cases that are made up after it has started. Its children are forks, so each case
 * is copied into memory that they share. Nothing is repeated, and no driver is loaded here. */
#pragma once

#include "runner/engine.h"

typedef struct Lab Lab;

/* Called a few times a second while the lab works. Returning false ends that work with the error.
 */
typedef struct {
    bool (*call)(void *context, Error *error);
    void *context;
} Ticker;

Lab *lab_open(const EngineOptions *options, Ticker ticker, Error *error);
const DeviceCaps *lab_caps(const Lab *lab);
uint64_t lab_seed(const Lab *lab);
/* Runs each case in a shader of its own, in parallel. The results are in the arena, in the order of
 * the cases, whose names must differ. */
CaseResult *lab_run(Lab *lab, Arena *arena, CaseList cases, Error *error);
void lab_close(Lab *lab);

/* Zeroed memory that later forks share. It takes room only where it is written. */
void *share_memory(size_t bytes, Error *error);
