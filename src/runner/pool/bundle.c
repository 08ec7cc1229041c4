#include "runner/pool/bundle.h"

#include "base/os/clock.h"

/* Attempts that were made together, and wait for triage to ask for them. */
typedef struct {
    Triage *outer;
    Attempt made[BUNDLE_BATCHES * MAX_SIZES];
    size_t made_count;
    Attempt lost; /* the first that cost its worker, if any did */
} BundleTriage;

static bool runs_at(const BundleTriage *state, Batch batch, unsigned size)
{
    unsigned sizes[MAX_SIZES];
    size_t count = batch_sizes(batch, state->outer->caps, sizes);
    while (count && sizes[count - 1] != size)
        count--;
    return count;
}

static void keep_parts(BundleTriage *state, const Attempt *whole)
{
    Verdict *verdicts = whole->verdicts;
    for (size_t i = 0; i < whole->bundle.count; i++) {
        Batch batch = whole->bundle.items[i];
        Attempt part = {batch, whole->size, verdicts, whole->output};
        if (!lacked_resources(&part))
            state->made[state->made_count++] = part;
        verdicts += batch.count;
    }
}

static bool attempt_together(BundleTriage *state, Arena *arena, BatchList bundle, unsigned size,
                             Error *error)
{
    Attempt whole = {.size = size};
    for (size_t i = 0; i < bundle.count; i++)
        if (runs_at(state, bundle.items[i], size))
            *ARENA_PUSH(arena, whole.bundle.items, whole.bundle.count) = bundle.items[i];
    if (whole.bundle.count < 2 || state->lost.verdicts || state->outer->unbundled)
        return true;
    whole.cases = join_batches(arena, whole.bundle);
    if (!state->outer->attempt(state->outer->context, arena, &whole, error))
        return false;
    state->outer->unbundled = whole.hung;
    if (whole.fatal)
        state->lost = whole;
    else
        keep_parts(state, &whole);
    return true;
}

static bool recall_or_attempt(void *context, Arena *arena, Attempt *attempt, Error *error)
{
    BundleTriage *state = context;
    for (Attempt *made = state->made; made < state->made + state->made_count; made++)
        if (made->verdicts && made->size == attempt->size &&
            made->cases.items == attempt->cases.items &&
            made->cases.count == attempt->cases.count) {
            *attempt = *made;
            made->verdicts = NULL;
            return true;
        }
    bool ran = state->outer->attempt(state->outer->context, arena, attempt, error);
    /* This accounts for the bundle's end. */
    if (ran && attempt->fatal && attempt->size == state->lost.size)
        state->lost.fatal = false;
    return ran;
}

/* Nothing says which thread's it was, so as in a batch it goes to all the cases that ran. */
static void blame_all_for_loss(Arena *arena, const Attempt *lost, CaseResult *results, size_t count)
{
    const Verdict *trouble = lost->verdicts;
    for (size_t i = 0; i < lost->cases.count; i++)
        if (lost->verdicts[i].status > trouble->status)
            trouble = &lost->verdicts[i];
    Verdict flake = as_flake(arena, *trouble);
    /* The front end may only have been running on another thread. */
    if (flake.blame != BLAME_DRIVER)
        flake = (Verdict){STATUS_ERROR, .message = flake.message};
    flake.message = arena_printf(arena, "%s\n%zu batches were running on threads of one worker.",
                                 flake.message, lost->bundle.count);
    for (CaseResult *result = results; result < results + count; result++) {
        SizeResult *at = result->sizes, *end = at + result->size_count;
        while (at < end && at->size != lost->size)
            at++;
        if (at == end || at->status == STATUS_SKIP || status_went_wrong(at->status))
            continue;
        *at = (SizeResult){at->size, flake.status, .symptoms = flake.symptoms};
        if (flake.status <= result->verdict.status)
            continue;
        flake.via = result->verdict.via;
        flake.lanes = result->verdict.lanes;
        result->verdict = flake;
        result->worst_size = at->size;
        result->driver_output = lost->output;
    }
}

CaseResult *triage_bundle(Triage *triage, Arena *arena, BatchList bundle, Error *error)
{
    BundleTriage state = {triage};
    double started = clock_seconds();
    for (unsigned size = 1; size <= MAX_LANES; size *= 2)
        if (!attempt_together(&state, arena, bundle, size, error))
            return NULL;
    double together = clock_seconds() - started;
    size_t count = join_batches(arena, bundle).count;
    CaseResult *results = ARENA_NEW(arena, CaseResult, count), *next = results;
    Triage inner = {triage->options, triage->caps, recall_or_attempt, &state,
                    triage->steady_streak};
    for (const Batch *batch = bundle.items; batch < bundle.items + bundle.count; batch++) {
        if (triage->start_batch)
            triage->start_batch(triage->context);
        const CaseResult *own = triage_batch(&inner, arena, *batch, error);
        if (!own)
            return NULL;
        for (size_t i = 0; i < batch->count; i++) {
            *next = own[i];
            next++->seconds += together / (double)count;
        }
    }
    triage->steady_streak = inner.steady_streak;
    if (state.lost.fatal)
        blame_all_for_loss(arena, &state.lost, results, count);
    return results;
}
