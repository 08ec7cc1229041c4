#include "report/diff.h"

#include "base/escape.h"
#include "report/cost_diff.h"
#include "report/describe.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LISTED = 20 };

typedef enum {
    BROKE,
    APPEARED_WRONG,
    FIXED,
    CHANGED,
    APPEARED,
    VANISHED,
    NOT_RUN,
    UNCHANGED,
    CHANGE_COUNT
} Change;

static const char *const change_names[CHANGE_COUNT] = {"broke",    "appeared and went wrong",
                                                       "fixed",    "changed otherwise",
                                                       "appeared", "vanished",
                                                       "not run",  "unchanged"};

typedef struct {
    size_t most_listed;
    size_t counts[CHANGE_COUNT];
    Text lists[CHANGE_COUNT];
    CostDiff costs;
} RunComparison;

static Change status_change(Status before, Status after)
{
    if (before == after)
        return UNCHANGED;
    if (status_went_wrong(after))
        return status_went_wrong(before) ? CHANGED : BROKE;
    /* A fault that is now skipped is hidden, not fixed. */
    return status_went_wrong(before) && after != STATUS_SKIP ? FIXED : CHANGED;
}

/* The worst size's status can stay the same while another size breaks. */
static Change case_change(const CaseResult *before, const CaseResult *after)
{
    Change change = status_change(before->verdict.status, after->verdict.status);
    for (size_t i = 0; i < after->size_count; i++) {
        const SizeResult *old = result_at_size(before, after->sizes[i].size);
        Change at_size = old ? status_change(old->status, after->sizes[i].status) : UNCHANGED;
        if (at_size == BROKE)
            return BROKE;
        if (at_size != UNCHANGED && change == UNCHANGED)
            change = CHANGED;
    }
    return change == UNCHANGED && before->verdict.via != after->verdict.via ? CHANGED : change;
}

static void add_size_changes(Text *text, const CaseResult *before, const CaseResult *after)
{
    for (size_t i = 0; after->size_count > 1 && i < after->size_count; i++) {
        const SizeResult *new = &after->sizes[i], *old = result_at_size(before, new->size);
        if (old && old->status != new->status &&
            (old->status != before->verdict.status || new->status != after->verdict.status))
            text_printf(text, "; at size %u %s -> %s", new->size, status_names[old->status],
                        status_names[new->status]);
    }
}

static void record(RunComparison *comparison, Change change, const CaseResult *before,
                   const CaseResult *after)
{
    if (comparison->counts[change]++ >= comparison->most_listed || change >= NOT_RUN)
        return;
    Text *text = &comparison->lists[change];
    text_add(text, "  ");
    add_printable(text, (after ? after : before)->name);
    text_add(text, ": ");
    describe_status(text, before ? before : after);
    if (before && after) {
        text_add(text, " -> ");
        describe_status(text, after);
        add_size_changes(text, before, after);
    }
    text_add(text, "\n");
}

static void compare_cases(RunComparison *comparison, const Run *before, const Run *after)
{
    for (size_t i = 0, j = 0; i < before->case_count || j < after->case_count;) {
        int order = i == before->case_count  ? 1
                    : j == after->case_count ? -1
                                             : run_name_order(before->cases[i].result->name,
                                                              after->cases[j].result->name);
        if (order < 0) {
            record(comparison, run_is_whole(after) ? VANISHED : NOT_RUN, before->cases[i++].result,
                   NULL);
        } else if (order > 0) {
            const CaseResult *new = after->cases[j++].result;
            record(comparison, is_unexpected(new) ? APPEARED_WRONG : APPEARED, NULL, new);
        } else {
            const CaseResult *old = before->cases[i++].result, *new = after->cases[j++].result;
            record(comparison, case_change(old, new), old, new);
            cost_diff_add(&comparison->costs, old, new);
        }
    }
}

static void add_side(Text *text, const char *side, const Run *run)
{
    text_printf(text, "%s: ", side);
    describe_device(text, &run->header.device);
    text_printf(text, "; seed %" PRIu64 ", %s case%s\n", run->header.seed,
                figure(run->case_count).text, plural(run->case_count));
    for (size_t i = 0; i < run->gaps.count; i++)
        text_printf(text, "     %s\n", run->gaps.items[i]);
}

static void add_lists(Text *text, RunComparison *comparison)
{
    for (Change change = 0; change < NOT_RUN; change++) {
        size_t count = comparison->counts[change];
        if (count)
            text_printf(text, "\n%s: %s\n%s", change_names[change], figure(count).text,
                        text_string(&comparison->lists[change]));
        describe_unlisted(text, count, comparison->most_listed);
        text_free(&comparison->lists[change]);
    }
}

static void compare_runs(Text *text, const Run *before, const Run *after,
                         const DiffOptions *options, DiffOutcome *outcome)
{
    RunComparison comparison = {.most_listed = options->list_all ? SIZE_MAX : MOST_LISTED};
    const size_t *counts = comparison.counts;
    add_side(text, "old", before);
    add_side(text, "new", after);
    if (before->header.seed != after->header.seed)
        text_add(text, "The seeds differ, so the cases ran on different data.\n");
    compare_cases(&comparison, before, after);
    add_lists(text, &comparison);
    outcome->regressions +=
        counts[BROKE] + counts[APPEARED_WRONG] +
        cost_diff_finish(&comparison.costs, text, options->max_growth, comparison.most_listed);
    outcome->incomplete |= after->unfinished || counts[NOT_RUN];
    for (Change change = 0; change < CHANGE_COUNT; change++)
        if (counts[change] || change == BROKE || change == FIXED)
            text_printf(text, "%s%s %s", change ? ", " : "\n", figure(counts[change]).text,
                        change_names[change]);
    text_add(text, "\n\n");
}

/* From the surest match to the loosest: a new driver version changes the label and often the name.
 */
typedef enum { BY_LABEL, BY_NAME, BY_SELECTOR, PAIRING_COUNT } Pairing;

static bool matches(const Run *a, const Run *b, Pairing match)
{
    const DeviceCaps *x = &a->header.device, *y = &b->header.device;
    if (match == BY_LABEL)
        return strcmp(a->label, b->label) == 0;
    if (match == BY_NAME)
        return strcmp(x->name, y->name) == 0 && strcmp(x->driver, y->driver) == 0;
    return strcmp(x->selector, y->selector) == 0 && x->vendor_id == y->vendor_id;
}

static void pair_runs(const RunSet *before, const RunSet *after, const Run **partners, bool *taken)
{
    bool single = before->count == 1 && after->count == 1;
    for (Pairing match = 0; match < PAIRING_COUNT; match++)
        for (size_t i = 0; i < before->count; i++)
            for (size_t j = 0; j < after->count && !taken[i]; j++)
                if (!partners[j] && (single || matches(&before->runs[i], &after->runs[j], match))) {
                    partners[j] = &before->runs[i];
                    taken[i] = true;
                }
}

DiffOutcome write_diff(Text *text, const RunSet *before, const RunSet *after,
                       const DiffOptions *options)
{
    Arena arena = {0};
    DiffOutcome outcome = {0};
    const Run **partners = ARENA_NEW(&arena, const Run *, after->count);
    bool *taken = ARENA_NEW(&arena, bool, before->count);
    pair_runs(before, after, partners, taken);
    for (size_t j = 0; j < after->count; j++)
        if (partners[j])
            compare_runs(text, partners[j], &after->runs[j], options, &outcome);
        else
            text_printf(text, "%s has no old run to compare with.\n\n", after->runs[j].label);
    for (size_t i = 0; i < before->count; i++)
        if (!taken[i]) {
            text_printf(text, "%s has no new run to compare with.\n\n", before->runs[i].label);
            outcome.incomplete = true;
        }
    arena_free(&arena);
    if (outcome.regressions)
        text_printf(text, "%s regression%s.\n", figure(outcome.regressions).text,
                    plural(outcome.regressions));
    else
        text_add(text, outcome.incomplete
                           ? "No regression so far, but the new results are incomplete.\n"
                           : "No regression.\n");
    return outcome;
}
