/* The side that loads a driver: a worker process, or with --no-fork the only process. */
#pragma once

#include "execute/execute.h"
#include "runner/options.h"

#include <stdatomic.h>

/* Memory that a worker shares with its supervisor, and that survives the worker. */
typedef struct {
    atomic_uint stage;
    atomic_uint beats; /* changes of stage so far */
} Heartbeat;

/* Opens the target, and probes it. The executor has no on_stage hook. */
bool worker_open_target(const EngineOptions *options, Executor *executor, Error *error);
void worker_close_target(Executor *executor);

/* A worker's life: says MESSAGE_READY, then answers until the channel closes. */
void worker_serve(const EngineOptions *options, Heartbeat *heartbeat, int channel);
