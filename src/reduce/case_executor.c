#include "reduce/case_executor.h"

#include "reduce/draft.h"
#include "results/results_file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Twice the largest pinned case. */
enum { SHELF_BYTES = 80 << 20, SHELF_ALIGNMENT = 16 };

struct CaseExecutor {
    Session session;
    Ticker ticker;
    uint8_t *shelf;
    size_t used;
    /* During case_executor_run: */
    Arena *arena;
    CaseList cases;
    CaseResult *results;
};

void *share_memory(size_t bytes, Error *error)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory != MAP_FAILED)
        return memory;
    error_set(error, "can't share memory with workers: %s", strerror(errno));
    return NULL;
}

CaseExecutor *case_executor_open(const SessionRequest *request, Ticker ticker, Error *error)
{
    SessionRequest once = *request;
    once.engine.repeats = 0;
    CaseExecutor *executor = xcalloc(1, sizeof *executor);
    executor->ticker = ticker;
    executor->shelf = share_memory(SHELF_BYTES, error);
    if (executor->shelf && session_open(&executor->session, &once, error))
        return executor;
    case_executor_close(executor);
    return NULL;
}

Session *case_executor_session(CaseExecutor *executor)
{
    return &executor->session;
}

const DeviceCaps *case_executor_caps(const CaseExecutor *executor)
{
    return &executor->session.header.device;
}

uint64_t case_executor_seed(const CaseExecutor *executor)
{
    return executor->session.header.seed;
}

static void *shelve(void *context, const void *bytes, size_t length)
{
    CaseExecutor *executor = context;
    uint8_t *place = executor->shelf + executor->used;
    executor->used += round_up(length, SHELF_ALIGNMENT);
    if (executor->used > SHELF_BYTES)
        abort();
    return memcpy(place, bytes, length);
}

static bool keep_result(void *context, CaseResult *result, Error *error)
{
    CaseExecutor *executor = context;
    (void)error;
    size_t index = 0;
    while (strcmp(executor->cases.items[index]->name, result->name) != 0)
        index++;
    executor->results[index] = result_copy(executor->arena, result);
    return true;
}

static bool tick(void *context, Error *error)
{
    const CaseExecutor *executor = context;
    return !executor->ticker.call || executor->ticker.call(executor->ticker.context, error);
}

CaseResult *case_executor_run(CaseExecutor *executor, Arena *arena, CaseList cases, Error *error)
{
    executor->used = 0;
    executor->arena = arena;
    executor->cases = cases;
    executor->results = ARENA_NEW(arena, CaseResult, cases.count);
    CaseList shelved = {ARENA_NEW(arena, const Case *, cases.count), cases.count};
    for (size_t i = 0; i < cases.count; i++)
        shelved.items[i] = draft_copy((Copier){shelve, executor}, cases.items[i]).subject;
    bool ran = session_run(&executor->session, plan_batches(arena, shelved, true),
                           (EngineListener){keep_result, tick, executor}, error);
    return ran ? executor->results : NULL;
}

void case_executor_close(CaseExecutor *executor)
{
    session_close(&executor->session);
    if (executor->shelf)
        munmap(executor->shelf, SHELF_BYTES);
    free(executor);
}
