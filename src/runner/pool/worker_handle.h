/* A process that loads a driver, seen from outside: it is watched for silence and death, and what
 * it prints is kept. */
#pragma once

#include "base/os/process.h"
#include "base/text.h"
#include "runner/pool/channel.h"
#include "runner/pool/worker.h"

typedef struct {
    Child child;
    Heartbeat *heartbeat;
    int output_pipe;
    bool live_output;
    Text output;
} WorkerHandle;

typedef void (*WorkerBody)(const EngineOptions *options, Heartbeat *heartbeat, int channel);

/* What came of waiting for a worker. Unless it answered, it has been stopped. */
typedef struct {
    enum { WORKER_ANSWERED, WORKER_DIED, WORKER_HUNG } outcome;
    Message message;
    Stage stage;        /* in which it died or hung */
    ProcessEnd end;     /* if it died */
    const char *ending; /* "exited with status 1", "made no progress for 60 s" */
    const char *output; /* what it printed since its last answer, or NULL */
} Reply;

bool worker_start(WorkerHandle *worker, const EngineOptions *options, WorkerBody body,
                  Error *error);
/* `timeout` is in seconds, and starts anew at each change of stage. */
Reply worker_await(WorkerHandle *worker, Arena *arena, unsigned timeout);
/* Does nothing if it is not running. `grace` is as for child_stop. */
void worker_stop(WorkerHandle *worker, double grace);

static inline bool worker_running(const WorkerHandle *worker)
{
    return worker->child.pid != 0;
}

/* Fails unless the worker answered. `doing` is as in "opening the device". */
bool reply_arrived(const Reply *reply, const char *doing, Error *error);
