#include "runner/triage.h"

#include "base/os/clock.h"
#include "shader/reroll/reroll.h"

enum {
    /* A fault that shows one time in three hides from 3 x 5 looks once in 400 searches. */
    LOOKS_PER_REPEAT = 3,
    /* A driver that has failed this steadily is simply wrong, and gets fewer repeats. */
    TRUSTED_STREAK = 16,
    TRUSTED_REPEATS = 2,
    TOO_FEW_TO_HALVE = 3,
    CROWDED_SIZE = 24,     /* up to here, trouble in both halves suggests that many are guilty */
    REDUCTION_BUDGET = 48, /* attempts spent on making a batch's reproducers smaller */
};

typedef struct {
    Triage *triage;
    Arena *arena;
    Batch batch;
    unsigned size;
    TriageResult *triaged_cases;
    bool *settled;
    unsigned budget;
    /* While it looks for the cause of a crash, a hang or a refusal, which wrong values are not. */
    bool ignores_values;
    /* After either, every attempt gives skips, so that the search winds down by itself. */
    bool failed;
    Attempt hang; /* with stop_at_hang */
    Error *error;
} TriageSearch;

/* Attempts at one case each, which went wrong. */
typedef struct {
    Attempt *items;
    size_t count;
} Culprits;

static size_t position_in(Batch cases, const Case *wanted)
{
    size_t i = 0;
    while (i < cases.count && cases.items[i] != wanted)
        i++;
    return i;
}

static Batch slice(Batch cases, size_t first, size_t count)
{
    return (Batch){cases.items + first, count};
}

static Batch empty_batch(const TriageSearch *search)
{
    return (Batch){ARENA_NEW(search->arena, const Case *, search->batch.count), 0};
}

static bool is_settled(const TriageSearch *search, const Case *wanted)
{
    return search->settled[position_in(search->batch, wanted)];
}

static const Verdict *verdict_of(const Attempt *attempt, const Case *wanted)
{
    return &attempt->verdicts[position_in(attempt->cases, wanted)];
}

/* Wrong values point at their case. Anything else may be a neighbour's doing. */
static bool has_wrong_values(const Verdict *verdict)
{
    return status_went_wrong(verdict->status) && verdict->wrong_lanes > 0;
}

static bool any_has_wrong_values(const Attempt *attempt)
{
    for (size_t i = 0; i < attempt->cases.count; i++)
        if (has_wrong_values(&attempt->verdicts[i]))
            return true;
    return false;
}

static bool is_wrong(const TriageSearch *search, const Attempt *attempt, const Case *wanted)
{
    return position_in(attempt->cases, wanted) < attempt->cases.count &&
           status_went_wrong(verdict_of(attempt, wanted)->status) &&
           !(search->ignores_values && any_has_wrong_values(attempt));
}

/* The cases that went wrong and have no finding yet. */
static Batch suspects_in(const TriageSearch *search, const Attempt *attempt)
{
    Batch suspects = empty_batch(search);
    for (size_t i = 0; i < attempt->cases.count; i++) {
        const Case *each = attempt->cases.items[i];
        if (is_wrong(search, attempt, each) && !is_settled(search, each))
            suspects.items[suspects.count++] = each;
    }
    return suspects;
}

static const Verdict *first_hang(const Attempt *attempt)
{
    for (size_t i = 0; i < attempt->cases.count; i++)
        if (attempt->verdicts[i].status == STATUS_TIMEOUT)
            return &attempt->verdicts[i];
    return NULL;
}

static Attempt run_as(TriageSearch *search, Batch cases, bool rerolled)
{
    Attempt attempt = {.cases = cases, .size = search->size, .rerolled = rerolled};
    const Triage *triage = search->triage;
    if (!search->failed && !search->hang.verdicts) {
        search->failed = !triage->attempt(triage->context, search->arena, &attempt, search->error);
        if (!search->failed && triage->options->stop_at_hang && first_hang(&attempt))
            search->hang = attempt;
    }
    if (search->failed || search->hang.verdicts)
        attempt.verdicts = ARENA_NEW(search->arena, Verdict, cases.count);
    return attempt;
}

static Attempt run(TriageSearch *search, Batch cases)
{
    return run_as(search, cases, false);
}

static Attempt run_until_wrong(TriageSearch *search, Batch cases, unsigned looks)
{
    Attempt attempt = run(search, cases);
    while (looks-- > 1 && !suspects_in(search, &attempt).count)
        attempt = run(search, cases);
    return attempt;
}

static unsigned patience(const TriageSearch *search)
{
    return LOOKS_PER_REPEAT * search->triage->options->repeats;
}

static unsigned repeats_for(const TriageSearch *search, const Verdict *verdict)
{
    unsigned repeats = search->triage->options->repeats;
    if (verdict->status == STATUS_TIMEOUT)
        return MIN(repeats, 1);
    return search->triage->steady_streak < TRUSTED_STREAK ? repeats : MIN(repeats, TRUSTED_REPEATS);
}

/* Those of `suspects` that go wrong in every repeat of `cases`. */
static Batch steady_among(TriageSearch *search, Batch suspects, Batch cases, unsigned repeats)
{
    for (; repeats && suspects.count; repeats--) {
        Attempt again = run(search, cases);
        Batch steady = empty_batch(search);
        for (size_t i = 0; i < suspects.count; i++)
            if (is_wrong(search, &again, suspects.items[i]))
                steady.items[steady.count++] = suspects.items[i];
        suspects = steady;
    }
    return suspects;
}

static TriageResult *settle(TriageSearch *search, const Attempt *attempt, const Case *which)
{
    size_t position = position_in(search->batch, which);
    TriageResult *triaged = &search->triaged_cases[position];
    search->settled[position] = true;
    triaged->verdict = *verdict_of(attempt, which);
    if (status_went_wrong(triaged->verdict.status)) {
        triaged->output = attempt->output;
        if (attempt->cases.count > 1)
            triaged->reproducer = attempt->cases;
    }
    return triaged;
}

Verdict as_flake(Arena *arena, Verdict verdict)
{
    verdict.message =
        arena_printf(arena, "%s on some repeats only%s%s", status_names[verdict.status],
                     verdict.message ? ": " : "", verdict.message ? verdict.message : "");
    /* A flake is held against the driver, which wavects' own trouble must never be. */
    if (verdict.status != STATUS_ERROR)
        verdict.status = STATUS_FLAKE;
    return verdict;
}

static void settle_as_flake(TriageSearch *search, const Attempt *attempt, const Case *which)
{
    Verdict *verdict = &settle(search, attempt, which)->verdict;
    search->triage->steady_streak = 0;
    *verdict = as_flake(search->arena, *verdict);
}

static void try_each_alone(TriageSearch *search, Batch suspects, unsigned looks, Culprits *culprits)
{
    for (size_t i = 0; i < suspects.count; i++) {
        Attempt alone = run_until_wrong(search, slice(suspects, i, 1), looks);
        if (is_wrong(search, &alone, suspects.items[i]))
            *ARENA_PUSH(search->arena, culprits->items, culprits->count) = alone;
    }
}

/* Finds the suspects that go wrong alone within `looks` tries. Halving pays only while few are
 * guilty and a guilty attempt is cheap: each level of it would wait out a hang again. */
static void find_culprits(TriageSearch *search, Attempt seen, unsigned looks, Culprits *culprits)
{
    Batch suspects = suspects_in(search, &seen);
    if (!suspects.count)
        return;
    const Verdict *first = verdict_of(&seen, suspects.items[0]);
    if (suspects.count <= TOO_FEW_TO_HALVE || first->status == STATUS_TIMEOUT ||
        (has_wrong_values(first) && looks == 1)) {
        try_each_alone(search, suspects, looks, culprits);
        return;
    }
    size_t half = suspects.count / 2;
    Attempt low = run_until_wrong(search, slice(suspects, 0, half), looks);
    Attempt high = run_until_wrong(search, slice(suspects, half, suspects.count - half), looks);
    Batch low_suspects = suspects_in(search, &low), high_suspects = suspects_in(search, &high);
    if (low_suspects.count && high_suspects.count && suspects.count <= CROWDED_SIZE) {
        try_each_alone(search, low_suspects, looks, culprits);
        try_each_alone(search, high_suspects, looks, culprits);
        return;
    }
    find_culprits(search, low, looks, culprits);
    find_culprits(search, high, looks, culprits);
}

static bool needs_repeats(const TriageSearch *search, const Attempt *alone)
{
    const EngineOptions *options = search->triage->options;
    Status status = alone->verdicts[0].status;
    /* A case that hung in its batch and then alone has had its repeat. */
    if (status == STATUS_ERROR || (status == STATUS_TIMEOUT && search->batch.count > 1))
        return false;
    return !options->foreseen ||
           !options->foreseen(
               options->foreseen_context, search->triage->caps, alone->cases.items[0]->name,
               &(SizeResult){alone->size, status, .symptoms = alone->verdicts[0].symptoms});
}

/* Tells steady failures from flakes. Cases with wrong values are first repeated in one shader,
 * which clears most of them for the price of one. */
static void confirm(TriageSearch *search, Culprits culprits)
{
    Batch group = empty_batch(search), steady = {0};
    for (size_t i = 0; i < culprits.count; i++)
        if (has_wrong_values(culprits.items[i].verdicts) &&
            needs_repeats(search, &culprits.items[i]))
            group.items[group.count++] = culprits.items[i].cases.items[0];
    if (group.count > 1)
        steady = steady_among(search, group, group, search->triage->options->repeats);

    for (size_t i = 0; i < culprits.count; i++) {
        const Attempt *alone = &culprits.items[i];
        const Case *which = alone->cases.items[0];
        bool repeat = position_in(steady, which) == steady.count && needs_repeats(search, alone);
        unsigned repeats = repeat ? repeats_for(search, alone->verdicts) : 0;
        if (steady_among(search, alone->cases, alone->cases, repeats).count) {
            settle(search, alone, which);
            search->triage->steady_streak += repeat;
        } else {
            settle_as_flake(search, alone, which);
        }
    }
}

/* The cases outside a stretch, and `kept` even if it lies within. */
static Batch without(const TriageSearch *search, Batch cases, size_t first, size_t count,
                     const Case *kept)
{
    Batch rest = empty_batch(search);
    for (size_t i = 0; i < cases.count; i++)
        if (i < first || i >= first + count || cases.items[i] == kept)
            rest.items[rest.count++] = cases.items[i];
    return rest;
}

/* Drops ever shorter stretches of cases while `victim`, or if NULL any case, still goes wrong. */
static Attempt reduce(TriageSearch *search, Attempt seen, const Case *victim)
{
    for (size_t stretch = seen.cases.count / 2; stretch; stretch /= 2) {
        for (size_t first = 0; first < seen.cases.count && search->budget;) {
            Batch rest = without(search, seen.cases, first, stretch, victim);
            if (rest.count >= 2 && rest.count < seen.cases.count) {
                search->budget--;
                Attempt smaller = run(search, rest);
                if (victim ? is_wrong(search, &smaller, victim)
                           : suspects_in(search, &smaller).count > 0) {
                    seen = smaller;
                    continue;
                }
            }
            first += stretch;
        }
    }
    return seen;
}

/* A case that gives wrong values alone is the likeliest cause of its batch's death. */
static Batch miscompiled_among(TriageSearch *search, const Attempt *seen)
{
    Culprits culprits = {0};
    Batch miscompiled = empty_batch(search);
    if (!search->ignores_values)
        return miscompiled;
    search->ignores_values = false;
    find_culprits(search, *seen, 1, &culprits);
    search->ignores_values = true;
    for (size_t i = 0; i < culprits.count; i++)
        miscompiled.items[miscompiled.count++] = culprits.items[i].cases.items[0];
    return miscompiled;
}

/* The death goes to the miscompiled cases that it needs, or else to all that it needs. */
static void settle_death_in_company(TriageSearch *search, Attempt least)
{
    Batch miscompiled = miscompiled_among(search, &least), blamed = empty_batch(search);
    for (size_t i = 0; i < miscompiled.count && least.cases.count > 2; i++) {
        size_t position = position_in(least.cases, miscompiled.items[i]);
        Attempt smaller = run(search, without(search, least.cases, position, 1, NULL));
        if (suspects_in(search, &smaller).count)
            least = smaller;
    }
    least = reduce(search, least, NULL);
    for (size_t i = 0; i < miscompiled.count; i++)
        if (is_wrong(search, &least, miscompiled.items[i]))
            blamed.items[blamed.count++] = miscompiled.items[i];
    if (!blamed.count)
        blamed = suspects_in(search, &least);
    for (size_t i = 0; i < blamed.count; i++)
        settle(search, &least, blamed.items[i]);
}

/* For cases that always go wrong in this company, and never did alone. */
static void settle_batch_only(TriageSearch *search, const Attempt *seen, Batch steady)
{
    if (!has_wrong_values(verdict_of(seen, steady.items[0]))) {
        settle_death_in_company(search, *seen);
        return;
    }
    for (size_t i = 0; i < steady.count; i++) {
        Attempt least = reduce(search, *seen, steady.items[i]);
        settle(search, &least, steady.items[i]);
    }
}

/* For trouble that comes and goes. If no case shows it alone, the miscompiled cases that it touched
 * are flakes, or else all. */
static void settle_intermittent(TriageSearch *search, const Attempt *seen, Batch suspects)
{
    Culprits culprits = {0};
    find_culprits(search, *seen, patience(search), &culprits);
    for (size_t i = 0; i < culprits.count; i++)
        settle_as_flake(search, &culprits.items[i], culprits.items[i].cases.items[0]);
    if (culprits.count)
        return;
    Batch miscompiled = miscompiled_among(search, seen);
    if (miscompiled.count)
        suspects = miscompiled;
    /* A death is given even to cases that the device doesn't support, and that never ran. */
    Attempt again = run(search, seen->cases);
    for (size_t i = 0; i < suspects.count; i++)
        if (verdict_of(&again, suspects.items[i])->status == STATUS_SKIP)
            settle(search, &again, suspects.items[i]);
        else
            settle_as_flake(search, seen, suspects.items[i]);
}

/* Whether the same cases go wrong each time that the batch is rerolled. Trouble that is wavects'
 * own must show as it is. */
static bool rerolling_provokes(TriageSearch *search, const Attempt *seen, Batch suspects)
{
    if (!seen->rerolled || verdict_of(seen, suspects.items[0])->status == STATUS_ERROR)
        return false;
    for (unsigned i = 0; i < LOOKS_PER_REPEAT; i++) {
        Attempt again = run_as(search, seen->cases, true);
        for (size_t s = 0; s < suspects.count; s++)
            if (!is_wrong(search, &again, suspects.items[s]))
                return false;
    }
    return true;
}

/* Settles at least one of the suspects, unless rerolling provoked them all. */
static bool explain(TriageSearch *search, Attempt seen, Batch suspects)
{
    search->ignores_values = !any_has_wrong_values(&seen);
    Culprits culprits = {&seen, 1};
    if (seen.cases.count > 1) {
        culprits = (Culprits){0};
        find_culprits(search, seen, 1, &culprits);
    }
    if (culprits.count) {
        search->ignores_values = false;
        confirm(search, culprits);
        return true;
    }
    if (rerolling_provokes(search, &seen, suspects))
        return false;
    bool hung = verdict_of(&seen, suspects.items[0])->status == STATUS_TIMEOUT;
    unsigned repeats = search->triage->options->repeats;
    Batch steady = steady_among(search, suspects, seen.cases, hung ? MIN(repeats, 2) : repeats);
    if (steady.count)
        settle_batch_only(search, &seen, steady);
    else
        settle_intermittent(search, &seen, suspects);
    return true;
}

static Batch unsettled(const TriageSearch *search)
{
    Batch rest = empty_batch(search);
    for (size_t i = 0; i < search->batch.count; i++)
        if (!search->settled[i])
            rest.items[rest.count++] = search->batch.items[i];
    return rest;
}

/* A shader that is too large for the machine is no finding, so each case gets one of its own. */
static void settle_each_alone(TriageSearch *search, Batch cases)
{
    for (size_t i = 0; i < cases.count && !search->failed && !search->hang.verdicts; i++) {
        Batch one = slice(cases, i, 1);
        Attempt alone = run(search, one);
        if (is_wrong(search, &alone, one.items[0]))
            confirm(search, (Culprits){&alone, 1});
        else
            settle(search, &alone, one.items[0]);
    }
}

/* The loops of a rerolled batch are no part of any case, so the batch as written decides. */
static Attempt start_again_as_written(TriageSearch *search, const Attempt *rerolled)
{
    Attempt written = run_until_wrong(search, search->batch, LOOKS_PER_REPEAT);
    for (size_t i = 0; i < search->batch.count; i++)
        if (written.verdicts[i].status == STATUS_PASS &&
            status_went_wrong(rerolled->verdicts[i].status))
            written.verdicts[i].message = arena_printf(search->arena, REROLL_NOTE "%s",
                                                       status_names[rerolled->verdicts[i].status]);
    return written;
}

static void settle_all(TriageSearch *search)
{
    const Triage *triage = search->triage;
    bool reroll = triage->options->may_reroll && worth_rerolling(search->batch, triage->caps);
    Attempt seen = run_as(search, search->batch, reroll);
    for (Batch suspects; (suspects = suspects_in(search, &seen)).count;) {
        if (lacked_resources(&seen) && seen.cases.count > 1) {
            settle_each_alone(search, seen.cases);
            return;
        }
        bool explained = explain(search, seen, suspects);
        search->ignores_values = false;
        if (!explained) {
            seen = start_again_as_written(search, &seen);
            continue;
        }
        /* The remaining suspects may have suffered from the guilty, so they run again without them.
         * One that gave wrong values may as well be a flake, and one good run doesn't clear it. */
        suspects = suspects_in(search, &seen);
        if (suspects.count) {
            bool doubtful = has_wrong_values(verdict_of(&seen, suspects.items[0]));
            seen = run_until_wrong(search, unsettled(search), doubtful ? patience(search) : 1);
        }
    }
    Batch rest = unsettled(search);
    for (size_t i = 0; i < rest.count; i++)
        settle(search, &seen, rest.items[i]);
}

static void give_hang_to_all(TriageSearch *search)
{
    Batch reproducer = search->batch.count > 1 ? search->batch : (Batch){0};
    for (size_t i = 0; i < search->batch.count; i++)
        search->triaged_cases[i] =
            (TriageResult){*first_hang(&search->hang), search->hang.output, reproducer};
}

TriageResult *triage_size(Triage *triage, Arena *arena, Batch batch, unsigned size, Error *error)
{
    TriageSearch search = {
        .triage = triage,
        .arena = arena,
        .batch = batch,
        .size = size,
        .triaged_cases = ARENA_NEW(arena, TriageResult, batch.count),
        .settled = ARENA_NEW(arena, bool, batch.count),
        .budget = REDUCTION_BUDGET,
        .error = error,
    };
    settle_all(&search);
    if (search.hang.verdicts)
        give_hang_to_all(&search);
    return search.failed ? NULL : search.triaged_cases;
}

static void add_size(Arena *arena, CaseResult *result, unsigned size, const TriageResult *triaged)
{
    const Verdict *verdict = &triaged->verdict;
    uint64_t lanes = result->verdict.lanes + verdict->lanes;
    Symptoms symptoms = verdict->symptoms;
    if (!symptoms.count && verdict->status > STATUS_PASS)
        symptoms = one_symptom(arena, status_names[verdict->status]);
    if (!result->size_count || verdict->status > result->verdict.status) {
        result->verdict = *verdict;
        result->verdict.symptoms = symptoms;
        result->worst_size = size;
        result->driver_output = triaged->output;
        result->batch_count = triaged->reproducer.count;
        result->batch = ARENA_NEW(arena, const char *, result->batch_count);
        for (size_t i = 0; i < result->batch_count; i++)
            result->batch[i] = triaged->reproducer.items[i]->name;
    }
    result->verdict.lanes = lanes;
    result->sizes[result->size_count++] =
        (SizeResult){size, verdict->status, verdict->cost, symptoms};
}

CaseResult *triage_batch(Triage *triage, Arena *arena, Batch batch, Error *error)
{
    double started = clock_seconds();
    CaseResult *results = ARENA_NEW(arena, CaseResult, batch.count);
    unsigned sizes[MAX_SIZES];
    size_t size_count = batch_sizes(batch, triage->caps, sizes);
    for (size_t s = 0; s < size_count; s++) {
        const TriageResult *triaged_cases = triage_size(triage, arena, batch, sizes[s], error);
        if (!triaged_cases)
            return NULL;
        for (size_t i = 0; i < batch.count; i++)
            add_size(arena, &results[i], sizes[s], &triaged_cases[i]);
        if (triage->options->stop_at_hang && triaged_cases[0].verdict.status == STATUS_TIMEOUT)
            break;
    }
    double seconds = clock_seconds() - started;
    for (size_t i = 0; i < batch.count; i++) {
        results[i].name = batch.items[i]->name;
        results[i].seconds = seconds / (double)batch.count;
    }
    return results;
}
