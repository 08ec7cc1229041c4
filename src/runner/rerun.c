#include "runner/rerun.h"

#include "cases/selection.h"
#include "results/describe_run.h"
#include "target/shim/targets.h"

#include <string.h>

static const char *selector_for(Arena *arena, const DeviceCaps *device)
{
    if (!device->id[0] || !is_device_index(device->selector))
        return device->selector;
    char *driver = driver_without_version(arena, device->id), *chip = strstr(driver, "-gfx");
    if (chip)
        *chip = '\0';
    /* "honeykrisp" alone is the compiler without its hardware. */
    return is_shim_selector(driver) ? arena_printf(arena, "%s-", driver) : driver;
}

static size_t add_name(Rerun *rerun, const char *name)
{
    Arena *arena = &rerun->earlier.arena;
    size_t count = rerun->names.count, number = name_set_intern(arena, &rerun->numbers, name);
    if (number == count) {
        *ARENA_PUSH(arena, rerun->leaders, count) = number;
        *ARENA_PUSH(arena, rerun->names.items, rerun->names.count) = name;
    }
    return number;
}

static size_t leader_of(const Rerun *rerun, size_t number)
{
    while (rerun->leaders[number] != number)
        number = rerun->leaders[number];
    return number;
}

/* A case has one result, so companies that overlap are joined. They came from one batch. */
static void add_company(Rerun *rerun, const CaseResult *result)
{
    for (size_t i = 0; i < result->batch_count; i++) {
        size_t first = leader_of(rerun, add_name(rerun, result->batch[0]));
        size_t other = leader_of(rerun, add_name(rerun, result->batch[i]));
        rerun->leaders[MAX(first, other)] = MIN(first, other);
    }
}

static void add_failures(Rerun *rerun, Words patterns, bool only_new)
{
    const Run *run = rerun->earlier.runs;
    Arena arena = {0};
    Words wrong = {0};
    for (size_t i = 0; i < run->case_count; i++) {
        const CaseResult *result = run->cases[i].result;
        if (only_new ? is_unexpected(result) : status_went_wrong(result->verdict.status))
            *ARENA_PUSH(&arena, wrong.items, wrong.count) = result->name;
    }
    narrow_names(patterns, &wrong);
    for (size_t i = 0, next = 0; next < wrong.count; i++) {
        const CaseResult *result = run->cases[i].result;
        if (result->name != wrong.items[next])
            continue;
        add_company(rerun, result);
        add_name(rerun, wrong.items[next++]);
    }
    arena_free(&arena);
}

bool rerun_load(Rerun *rerun, const char *path, Words patterns, bool new_faults_first, Error *error)
{
    *rerun = (Rerun){0};
    RunSet *set = &rerun->earlier;
    if (!run_set_load(set, &path, 1, error))
        return false;
    if (set->count > 1)
        return error_set(error, "%s holds %zu runs; name one, such as %s", path, set->count,
                         set->runs[0].shards[0].path);
    rerun->header = &set->runs[0].header;
    rerun->device = selector_for(&set->arena, &rerun->header->device);
    if (new_faults_first)
        add_failures(rerun, patterns, true);
    if (!rerun->names.count)
        add_failures(rerun, patterns, false);
    return rerun->names.count || error_set(error, "nothing ran: no case%s went wrong in %s",
                                           patterns.count ? " that the patterns select" : "", path);
}

BatchList rerun_batches(Rerun *rerun, CaseList cases)
{
    Arena *arena = &rerun->earlier.arena;
    CaseList *companies = ARENA_NEW(arena, CaseList, rerun->names.count + cases.count);
    for (size_t i = 0; i < cases.count; i++) {
        CaseList *company = &companies[leader_of(rerun, add_name(rerun, cases.items[i]->name))];
        *ARENA_PUSH(arena, company->items, company->count) = cases.items[i];
    }
    BatchList all = {0};
    for (size_t i = 0; i < rerun->names.count; i++) {
        BatchList planned = plan_batches(arena, companies[i], false);
        for (size_t b = 0; b < planned.count; b++)
            *ARENA_PUSH(arena, all.items, all.count) = planned.items[b];
    }
    return all;
}

void rerun_free(Rerun *rerun)
{
    run_set_free(&rerun->earlier);
}
