#include "runner/pool/threads.h"

/* A compiler may recurse deeply, and a thread's usual stack can be smaller than a process's. */
enum { STACK_BYTES = 64 << 20 };

/* What the threads share. They touch it only in their turn. */
typedef struct {
    const Executor *executor;
    TargetTurn *turn;
    Arena *arena;
    unsigned size;
    size_t unfinished;
    bool usable;
} BundleRun;

typedef struct {
    BundleRun *run;
    Batch batch;
    Verdict *verdicts;
    pthread_t thread;
    bool started;
} BatchThread;

static void *execute_in_turn(void *context)
{
    const BatchThread *own = context;
    BundleRun *run = own->run;
    pthread_mutex_lock(&run->turn->lock);
    if (!execute_batch(run->executor, run->arena, own->batch, run->size, own->verdicts))
        run->usable = false;
    /* A thread that doesn't take the turn next is in the driver's compiler. */
    executor_enter(run->executor, --run->unfinished ? STAGE_DRIVER_COMPILE : STAGE_OWN);
    pthread_mutex_unlock(&run->turn->lock);
    return NULL;
}

static void start_thread(BatchThread *thread)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    thread->started = pthread_create(&thread->thread, &attributes, execute_in_turn, thread) == 0;
    pthread_attr_destroy(&attributes);
}

bool execute_bundle(const Executor *executor, TargetTurn *turn, Arena *arena, BatchList bundle,
                    unsigned size, Verdict *verdicts)
{
    if (bundle.count == 1)
        return execute_batch(executor, arena, bundle.items[0], size, verdicts);
    BundleRun run = {executor, turn, arena, size, bundle.count, true};
    BatchThread *threads = ARENA_NEW(arena, BatchThread, bundle.count);
    turn->shared = true;
    for (size_t i = 0; i < bundle.count; verdicts += bundle.items[i++].count) {
        threads[i] = (BatchThread){&run, bundle.items[i], verdicts};
        start_thread(&threads[i]);
    }
    for (size_t i = 0; i < bundle.count; i++)
        if (threads[i].started)
            pthread_join(threads[i].thread, NULL);
        else
            execute_in_turn(&threads[i]);
    turn->shared = false;
    return run.usable;
}
