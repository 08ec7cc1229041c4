#include "runner/pool/threads.h"

typedef struct {
    const Executor *executor;
    Turn *turn;
    Arena *arena;
    Batch batch;
    unsigned size;
    Verdict *verdicts;
    bool *usable;
    pthread_t thread;
    bool started;
} BatchThread;

static void *execute_in_turn(void *context)
{
    const BatchThread *own = context;
    pthread_mutex_lock(&own->turn->lock);
    if (!execute_batch(own->executor, own->arena, own->batch, own->size, own->verdicts))
        *own->usable = false;
    executor_enter(own->executor, STAGE_OWN);
    pthread_mutex_unlock(&own->turn->lock);
    return NULL;
}

bool execute_bundle(const Executor *executor, Turn *turn, Arena *arena, BatchList bundle,
                    unsigned size, Verdict *verdicts)
{
    if (bundle.count == 1)
        return execute_batch(executor, arena, bundle.items[0], size, verdicts);
    bool usable = true;
    BatchThread *threads = ARENA_NEW(arena, BatchThread, bundle.count);
    turn->shared = true;
    for (size_t i = 0; i < bundle.count; verdicts += bundle.items[i++].count) {
        threads[i] = (BatchThread){executor, turn, arena, bundle.items[i], size, verdicts, &usable};
        threads[i].started =
            !pthread_create(&threads[i].thread, NULL, execute_in_turn, threads + i);
    }
    for (size_t i = 0; i < bundle.count; i++)
        if (threads[i].started)
            pthread_join(threads[i].thread, NULL);
        else
            execute_in_turn(&threads[i]);
    turn->shared = false;
    return usable;
}
