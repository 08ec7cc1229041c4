#include "runner/prompt_run.h"

#include <string.h>

typedef struct {
    CaseResult *items;
    size_t count;
} HeldResults;

typedef struct {
    Session *session;
    EngineListener listener;
    Arena arena;
    HeldResults hung; /* of the batches that hung in this round */
    /* While one of those is run a case at a time: */
    HeldResults alone;
    bool found_culprit;
} PromptRun;

static void hold(PromptRun *run, HeldResults *held, const CaseResult *result)
{
    CaseResult copy = result_copy(&run->arena, result);
    *ARENA_PUSH(&run->arena, held->items, held->count) = copy;
}

static CaseResult *find_held(const HeldResults *held, const char *name)
{
    for (size_t i = 0; i < held->count; i++)
        if (strcmp(held->items[i].name, name) == 0)
            return &held->items[i];
    return NULL;
}

static bool pass_on(const PromptRun *run, CaseResult *result, Error *error)
{
    return run->listener.on_result(run->listener.context, result, error);
}

static bool take_batched(void *context, CaseResult *result, Error *error)
{
    PromptRun *run = context;
    if (result->verdict.status != STATUS_TIMEOUT || !result->batch_count)
        return pass_on(run, result, error);
    hold(run, &run->hung, result);
    return true;
}

/* Passes wait until some case has hung alone, and so has explained the batch's hang. */
static bool take_alone(void *context, CaseResult *result, Error *error)
{
    PromptRun *run = context;
    Status status = result->verdict.status;
    run->found_culprit |= status == STATUS_TIMEOUT;
    if (run->found_culprit || status == STATUS_SKIP || status_went_wrong(status))
        return pass_on(run, result, error);
    hold(run, &run->alone, result);
    return true;
}

/* If no case hangs alone, those that pass alone keep the batch's timeout. */
static bool explain_hang(PromptRun *run, Batch batch, Error *error)
{
    CaseList hung = {ARENA_NEW(&run->arena, const Case *, batch.count), 0};
    for (size_t i = 0; i < batch.count; i++)
        if (find_held(&run->hung, batch.items[i]->name))
            hung.items[hung.count++] = batch.items[i];
    run->alone = (HeldResults){0};
    run->found_culprit = false;
    bool fine = session_run(run->session, plan_batches(&run->arena, hung, true),
                            (EngineListener){take_alone, NULL, run}, error);
    for (size_t i = 0; fine && i < run->alone.count; i++) {
        CaseResult *alone = &run->alone.items[i];
        fine = pass_on(run, run->found_culprit ? alone : find_held(&run->hung, alone->name), error);
    }
    return fine;
}

bool run_promptly(Session *session, BatchList batches, EngineListener listener, Error *error)
{
    size_t jobs = engine_job_count(session->engine, batches.count);
    bool fine = true;
    for (size_t first = 0; fine && first < batches.count; first += jobs) {
        PromptRun run = {session, listener};
        BatchList round = {batches.items + first, MIN(jobs, batches.count - first)};
        fine = session_run(session, round, (EngineListener){take_batched, NULL, &run}, error);
        for (size_t i = 0; fine && run.hung.count && i < round.count; i++)
            fine = explain_hang(&run, round.items[i], error);
        arena_free(&run.arena);
    }
    return fine;
}
