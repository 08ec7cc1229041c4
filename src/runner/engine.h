/* Runs batches on a device, in parallel, and survives whatever the driver does.
 *
 *     caller --- supervisor --- worker      a pair for each job; only workers load a driver
 *
 * The children are forks, so every case must exist before the engine is opened. */
#pragma once

#include "cases/batch.h"
#include "results/result.h"
#include "runner/options.h"

typedef struct Engine Engine;

/* The hooks run in the calling process. One that returns false ends the run with its error. */
typedef struct {
    /* Once for each case, in no fixed order. The result lives only during the call. */
    bool (*on_result)(void *context, CaseResult *result, Error *error);
    /* Optional. A few times a second, and at once after a signal; with no_fork, between batches. */
    bool (*on_tick)(void *context, Error *error);
    void *context;
} EngineListener;

/* Opens the device in the first worker, which the run then goes on to use. */
Engine *engine_open(const EngineOptions *options, Error *error);
const DeviceCaps *engine_caps(const Engine *engine);
/* The jobs that a run of this many batches uses. */
unsigned engine_job_count(const Engine *engine, size_t batch_count);
/* May be called again after a success. Fails if a hook does, or if the device stays dead. */
bool engine_run(Engine *engine, BatchList batches, const EngineListener *listener, Error *error);
/* Leaves no process behind. */
void engine_close(Engine *engine);
