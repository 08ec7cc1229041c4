#include "runner/engine.h"

#include "base/os/process.h"
#include "runner/jobs.h"
#include "runner/pool/bundle.h"
#include "runner/pool/channel.h"
#include "runner/pool/supervisor.h"
#include "runner/pool/worker.h"
#include "runner/triage.h"
#include "shader/compile/frontend.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 200, CLOSE_SECONDS = 3 };

typedef struct {
    Child supervisor;
    enum { JOB_GONE, JOB_STARTING, JOB_IDLE, JOB_BUSY } state;
    BatchList batches; /* while it is busy */
} Job;

struct Engine {
    EngineOptions options;
    DeviceCaps caps;
    DeviceLock lock;
    Job jobs[MAX_JOBS];
    unsigned job_count;
    /* With no_fork: */
    Executor executor;
    bool lost;
};

/* This process, for as long as it holds a driver itself. */
static pid_t process_with_driver;

/* Otherwise the driver's exit(0) would pass for a clean run. */
static void refuse_drivers_exit(void)
{
    if (process_with_driver != getpid())
        return;
    fflush(stdout);
    fputs("wavects: the driver ended the process; without --no-fork the run survives that\n",
          stderr);
    _exit(2);
}

static bool open_here(Engine *engine, Error *error)
{
    process_with_driver = getpid();
    atexit(refuse_drivers_exit);
    at_quick_exit(refuse_drivers_exit);
    return worker_open_target(&engine->options, &engine->executor, error);
}

static void become_supervisor(void *context, int channel)
{
    const Engine *engine = context;
    supervise(&engine->options, &engine->lock, channel);
}

static bool start_job(Engine *engine, Error *error)
{
    Job *job = &engine->jobs[engine->job_count];
    if (!child_start(&job->supervisor, become_supervisor, engine, error))
        return false;
    job->state = JOB_STARTING;
    engine->job_count++;
    return true;
}

/* A job in mid-batch may be waiting out a hang, so only an idle one gets time to close. */
static void stop_job(Job *job)
{
    if (job->state != JOB_GONE)
        child_stop(&job->supervisor, job->state == JOB_IDLE ? CLOSE_SECONDS : 0);
    job->state = JOB_GONE;
}

static bool receive_from(Job *job, Arena *arena, Message *message, Error *error)
{
    if (channel_receive(job->supervisor.channel, arena, message))
        return true;
    job->state = JOB_GONE;
    return error_set(error, "a supervising process %s",
                     process_end_text(arena, child_stop(&job->supervisor, CLOSE_SECONDS)));
}

static bool receive_caps(Job *job, DeviceCaps *caps, Error *error)
{
    Arena arena = {0};
    Message message;
    bool ready = receive_from(job, &arena, &message, error) && message_caps(&message, caps, error);
    arena_free(&arena);
    if (ready)
        job->state = JOB_IDLE;
    return ready;
}

Engine *engine_open(const EngineOptions *options, Error *error)
{
    Engine *engine = xcalloc(1, sizeof *engine);
    engine->options = *options;
    if (!device_lock_create(&engine->lock, error)) {
        free(engine);
        return NULL;
    }
    bool opened = options->no_fork ? open_here(engine, error)
                                   : start_job(engine, error) &&
                                         receive_caps(engine->jobs, &engine->caps, error);
    if (!opened) {
        engine_close(engine);
        return NULL;
    }
    if (options->no_fork)
        engine->caps = engine->executor.target->caps;
    engine->options.skip_probe = true;
    return engine;
}

const DeviceCaps *engine_caps(const Engine *engine)
{
    return &engine->caps;
}

/* What the driver or a layer prints could not be told apart by thread. */
static unsigned batches_at_once(const Engine *engine)
{
    const EngineOptions *options = &engine->options;
    bool bundles = options->may_bundle && engine->caps.gpu && !options->jobs &&
                   !options->live_output && !options->target.validate &&
                   options->depth != DEPTH_EXHAUSTIVE;
    return bundles ? BUNDLE_BATCHES : 1;
}

unsigned engine_job_count(const Engine *engine, size_t batch_count)
{
    size_t handfuls = (batch_count + batches_at_once(engine) - 1) / batches_at_once(engine);
    if (engine->options.no_fork || handfuls <= 1)
        return 1;
    size_t wanted =
        engine->options.jobs ? engine->options.jobs : default_job_count(&engine->caps, handfuls);
    return (unsigned)MIN(MIN(wanted, handfuls), MAX_JOBS);
}

static bool deliver(CaseResult *results, size_t count, const EngineListener *listener, Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!listener->on_result(listener->context, &results[i], error))
            return false;
    return true;
}

static bool tick(const EngineListener *listener, Error *error)
{
    return !listener->on_tick || listener->on_tick(listener->context, error);
}

static bool name_batch_in_error(Batch batch, Error *error)
{
    if (batch.count == 1)
        return error_set(error, "%s\nThe case at hand was %s", error->text, batch.items[0]->name);
    return error_set(error, "%s\nThe %zu cases at hand were %s to %s", error->text, batch.count,
                     batch.items[0]->name, batch.items[batch.count - 1]->name);
}

static bool attempt_here(void *context, Arena *arena, Attempt *attempt, Error *error)
{
    Engine *engine = context;
    if (engine->lost)
        return error_set(error, "the device was lost, and without workers it can't be reopened");
    attempt->verdicts = ARENA_NEW(arena, Verdict, attempt->cases.count);
    engine->executor.rerolls = attempt->rerolled;
    engine->lost =
        !execute_batch(&engine->executor, arena, attempt->cases, attempt->size, attempt->verdicts);
    return true;
}

static bool run_here(Engine *engine, BatchList batches, const EngineListener *listener,
                     Error *error)
{
    Triage triage = {&engine->options, &engine->caps, attempt_here, engine, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < batches.count; i++) {
        Arena arena = {0};
        Batch batch = batches.items[i];
        CaseResult *results = triage_batch(&triage, &arena, batch, error);
        ok = results ? deliver(results, batch.count, listener, error) && tick(listener, error)
                     : name_batch_in_error(batch, error);
        arena_free(&arena);
    }
    return ok;
}

/* A further job that can't have the device, perhaps for want of memory, only costs speed. */
static void admit_job(const Engine *engine, Job *job)
{
    DeviceCaps caps;
    Error ignored;
    if (!receive_caps(job, &caps, &ignored) || !same_device(&caps, &engine->caps))
        stop_job(job);
}

static bool finish_batch(Job *job, const EngineListener *listener, Error *error)
{
    Arena arena = {0};
    Message message;
    Batch batch = join_batches(&arena, job->batches);
    CaseResult *results = receive_from(job, &arena, &message, error)
                              ? message_results(&message, &arena, batch.count, error)
                              : NULL;
    if (results)
        job->state = JOB_IDLE;
    bool ok = results ? deliver(results, batch.count, listener, error)
                      : name_batch_in_error(batch, error);
    arena_free(&arena);
    return ok;
}

/* Gives each idle job the next batch, and says whether any job is busy. */
static bool hand_out(Engine *engine, BatchList *waiting)
{
    bool busy = false;
    for (Job *job = engine->jobs; job < engine->jobs + engine->job_count; job++) {
        if (job->state == JOB_IDLE && waiting->count) {
            job->state = JOB_BUSY;
            job->batches =
                (BatchList){waiting->items, MIN(waiting->count, batches_at_once(engine))};
            waiting->items += job->batches.count;
            waiting->count -= job->batches.count;
            channel_send_batches(job->supervisor.channel, job->batches, 0, false);
        }
        busy |= job->state == JOB_BUSY;
    }
    return busy;
}

static bool collect(Engine *engine, const EngineListener *listener, Error *error)
{
    struct pollfd watched[MAX_JOBS];
    unsigned count = engine->job_count;
    for (unsigned i = 0; i < count; i++) {
        const Job *job = &engine->jobs[i];
        bool due = job->state == JOB_STARTING || job->state == JOB_BUSY;
        watched[i] = (struct pollfd){due ? job->supervisor.channel : -1, POLLIN, 0};
    }
    poll(watched, count, TICK_MILLISECONDS);
    for (unsigned i = 0; i < count; i++) {
        if (!watched[i].revents)
            continue;
        if (engine->jobs[i].state == JOB_STARTING)
            admit_job(engine, &engine->jobs[i]);
        else if (!finish_batch(&engine->jobs[i], listener, error))
            return false;
    }
    return true;
}

/* A GPU is opened by one process at a time. Jobs that started together would all be ready only when
 * the last is, so there each waits for the one before. */
static void start_jobs(Engine *engine, unsigned wanted)
{
    Error ignored;
    while (engine->job_count < wanted &&
           !(engine->caps.gpu && engine->jobs[engine->job_count - 1].state == JOB_STARTING) &&
           start_job(engine, &ignored))
        /* The first two are busy meanwhile, and the rest inherit what the front end has parsed. */
        if (engine->job_count == 2 && wanted > 2)
            frontend_warm_up();
}

bool engine_run(Engine *engine, BatchList batches, const EngineListener *listener, Error *error)
{
    if (engine->options.no_fork)
        return run_here(engine, batches, listener, error);
    unsigned wanted = engine_job_count(engine, batches.count);
    while (hand_out(engine, &batches)) {
        if (batches.count)
            start_jobs(engine, wanted);
        if (!collect(engine, listener, error) || !tick(listener, error))
            return false;
    }
    return true;
}

void engine_close(Engine *engine)
{
    for (unsigned i = 0; i < engine->job_count; i++)
        if (engine->jobs[i].state == JOB_IDLE)
            child_dismiss(&engine->jobs[i].supervisor);
    for (unsigned i = 0; i < engine->job_count; i++)
        stop_job(&engine->jobs[i]);
    if (engine->executor.target)
        worker_close_target(&engine->executor);
    process_with_driver = 0;
    device_lock_destroy(&engine->lock);
    free(engine);
}
