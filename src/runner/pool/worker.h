/* The side that loads a driver: a worker process, or with --no-fork the only process. */
#pragma once

#include "execute/execute.h"
#include "runner/options.h"

#include <stdatomic.h>

/* Memory that a worker shares with its supervisor, and that survives the worker. */
typedef struct {
    atomic_uint stage;
    atomic_uint beats; /* changes of stage so far */
} Pulse;

/* Opens the target. The executor has no on_stage hook. */
bool host_open(const EngineOptions *options, Executor *executor, Error *error);
void host_close(Executor *executor);

/* A worker's life: says MESSAGE_READY, then answers until the channel closes. */
void host_serve(const EngineOptions *options, Pulse *pulse, int channel);
