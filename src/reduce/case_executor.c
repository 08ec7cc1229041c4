#include "reduce/case_executor.h"

#include "reduce/draft.h"
#include "results/results_file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Twice the largest pinned case. */
enum { SHELF_BYTES = 80 << 20, SHELF_ALIGNMENT = 16 };

struct Lab {
    Engine *engine;
    Ticker ticker;
    uint64_t seed;
    uint8_t *shelf;
    size_t used;
    /* During lab_run: */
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

Lab *lab_open(const EngineOptions *options, Ticker ticker, Error *error)
{
    EngineOptions once = *options;
    once.repeats = 0;
    Lab *lab = xcalloc(1, sizeof *lab);
    *lab = (Lab){NULL, ticker, options->seed, share_memory(SHELF_BYTES, error)};
    if (lab->shelf && (lab->engine = engine_open(&once, error)))
        return lab;
    lab_close(lab);
    return NULL;
}

const DeviceCaps *lab_caps(const Lab *lab)
{
    return engine_caps(lab->engine);
}

uint64_t lab_seed(const Lab *lab)
{
    return lab->seed;
}

static void *shelve(void *context, const void *bytes, size_t length)
{
    Lab *lab = context;
    uint8_t *place = lab->shelf + lab->used;
    lab->used += round_up(length, SHELF_ALIGNMENT);
    if (lab->used > SHELF_BYTES)
        abort();
    return memcpy(place, bytes, length);
}

static bool keep_result(void *context, CaseResult *result, Error *error)
{
    Lab *lab = context;
    (void)error;
    size_t index = 0;
    while (strcmp(lab->cases.items[index]->name, result->name) != 0)
        index++;
    lab->results[index] = result_copy(lab->arena, result);
    return true;
}

static bool tick(void *context, Error *error)
{
    const Lab *lab = context;
    return !lab->ticker.call || lab->ticker.call(lab->ticker.context, error);
}

CaseResult *lab_run(Lab *lab, Arena *arena, CaseList cases, Error *error)
{
    lab->used = 0;
    lab->arena = arena;
    lab->cases = cases;
    lab->results = ARENA_NEW(arena, CaseResult, cases.count);
    CaseList shelved = {ARENA_NEW(arena, const Case *, cases.count), cases.count};
    for (size_t i = 0; i < cases.count; i++)
        shelved.items[i] = draft_copy((Copier){shelve, lab}, cases.items[i]).subject;
    bool ran = engine_run(lab->engine, plan_batches(arena, shelved, true),
                          &(EngineListener){keep_result, tick, lab}, error);
    return ran ? lab->results : NULL;
}

void lab_close(Lab *lab)
{
    if (lab->engine)
        engine_close(lab->engine);
    if (lab->shelf)
        munmap(lab->shelf, SHELF_BYTES);
    free(lab);
}
