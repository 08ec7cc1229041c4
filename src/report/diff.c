#include "report/diff.h"

#include "base/escape.h"
#include "report/change_list.h"
#include "report/cost_diff.h"
#include "report/describe.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LISTED = 20 };

/* Those before FIXED are regressions. */
typedef enum {
    BROKE,
    WORSENED,
    APPEARED_WRONG,
    PASSED_UNEXPECTEDLY,
    FIXED,
    CHANGED,
    APPEARED,
    VANISHED,
    NOT_RUN,
    UNCHANGED,
    CHANGE_COUNT
} Change;

static const char *const change_names[CHANGE_COUNT] = {
    [BROKE] = "broke",
    [WORSENED] = "got worse",
    [APPEARED_WRONG] = "appeared and went wrong",
    [PASSED_UNEXPECTEDLY] = "passed unexpectedly",
    [FIXED] = "fixed",
    [CHANGED] = "changed otherwise",
    [APPEARED] = "appeared",
    [VANISHED] = "vanished",
    [NOT_RUN] = "not run",
    [UNCHANGED] = "unchanged",
};

typedef struct {
    size_t most_listed;
    size_t counts[CHANGE_COUNT];
    ChangeList lists[NOT_RUN];
    CostDiff costs;
} RunComparison;

static Change status_change(Status before, Status after)
{
    if (before == after)
        return UNCHANGED;
    if (status_went_wrong(after) && !status_went_wrong(before))
        return BROKE;
    /* An error may hide anything. */
    if (status_went_wrong(after))
        return after > before || after == STATUS_ERROR ? WORSENED : CHANGED;
    /* A fault that is now skipped is hidden, not fixed. */
    return status_went_wrong(before) && after != STATUS_SKIP ? FIXED : CHANGED;
}

/* The worst size's status can stay the same while another size breaks. */
static Change change_over_sizes(const CaseResult *before, const CaseResult *after)
{
    Change change = status_change(before->verdict.status, after->verdict.status);
    for (size_t i = 0; i < after->size_count; i++) {
        const SizeResult *old = result_at_size(before, after->sizes[i].size);
        Change at_size = old ? status_change(old->status, after->sizes[i].status) : UNCHANGED;
        if (at_size < FIXED)
            change = MIN(change, at_size);
        else if (at_size != UNCHANGED && change == UNCHANGED)
            change = CHANGED;
    }
    /* Wrong values can't show in a case that didn't run. */
    if (change == FIXED && after->verdict.via == VIA_COMPILED &&
        before->verdict.via != VIA_COMPILED)
        return CHANGED;
    return change == UNCHANGED && before->verdict.via != after->verdict.via ? CHANGED : change;
}

/* Only the rule counts, since chance decides some of the words after it. */
static bool break_one_rule(const char *symptom, const char *other)
{
    size_t length = strcspn(symptom, " ");
    return length == strcspn(other, " ") && strncmp(symptom, other, length) == 0;
}

/* `was_excused` says that the words matter, as they are why no bug excuses it now. */
static bool has_new_symptom(Symptoms before, Symptoms after, bool was_excused)
{
    for (size_t a = 0; before.count && a < after.count; a++) {
        size_t b = 0;
        while (b < before.count && (was_excused ? strcmp(before.items[b], after.items[a]) != 0
                                                : !break_one_rule(before.items[b], after.items[a])))
            b++;
        if (b == before.count)
            return true;
    }
    return false;
}

static bool has_new_symptom_at_some_size(const CaseResult *before, const CaseResult *after)
{
    bool was_excused = !is_unexpected(before);
    for (size_t i = 0; i < after->size_count; i++) {
        const SizeResult *old = result_at_size(before, after->sizes[i].size);
        if (old && status_went_wrong(after->sizes[i].status) &&
            has_new_symptom(old->symptoms, after->sizes[i].symptoms, was_excused))
            return true;
    }
    return !after->size_count &&
           has_new_symptom(before->verdict.symptoms, after->verdict.symptoms, was_excused);
}

/* Like any baseline, the old run outranks the known lists, but not the user's own. `before` is NULL
 * for a new case. */
static Change case_change(const CaseResult *before, const CaseResult *after)
{
    if (after->unexpected_pass && !(before && before->unexpected_pass))
        return PASSED_UNEXPECTEDLY;
    if (!before)
        return fails_the_run(after) ? APPEARED_WRONG : APPEARED;
    Change change = change_over_sizes(before, after);
    /* A second fault in a case that already had one. */
    if (change > FIXED && is_unexpected(after) && has_new_symptom_at_some_size(before, after))
        return WORSENED;
    return change < FIXED && after->expected ? CHANGED : change;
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

static const RunCase *if_wrong(const RunCase *entry)
{
    return entry && status_went_wrong(entry->result->verdict.status) ? entry : NULL;
}

/* One of the sides may be NULL. */
static void record(RunComparison *comparison, Change change, const RunCase *before,
                   const RunCase *after)
{
    comparison->counts[change]++;
    if (change >= NOT_RUN)
        return;
    Text line = {0};
    const CaseResult *first = (before ? before : after)->result;
    add_printable(&line, first->name);
    text_add(&line, ": ");
    describe_status(&line, first);
    if (before && after) {
        text_add(&line, " -> ");
        describe_status(&line, after->result);
        add_size_changes(&line, first, after->result);
    }
    change_list_add(&comparison->lists[change], if_wrong(after) ? after : if_wrong(before),
                    line.bytes);
    text_free(&line);
}

static void compare_cases(RunComparison *comparison, const Run *before, const Run *after)
{
    for (size_t i = 0, j = 0; i < before->case_count || j < after->case_count;) {
        int order = i == before->case_count  ? 1
                    : j == after->case_count ? -1
                                             : run_name_order(before->cases[i].result->name,
                                                              after->cases[j].result->name);
        if (order < 0) {
            record(comparison, run_is_whole(after) ? VANISHED : NOT_RUN, &before->cases[i++], NULL);
        } else if (order > 0) {
            const RunCase *new = &after->cases[j++];
            record(comparison, case_change(NULL, new->result), NULL, new);
        } else {
            const RunCase *old = &before->cases[i++], *new = &after->cases[j++];
            record(comparison, case_change(old->result, new->result), old, new);
            cost_diff_add(&comparison->costs, old->result, new->result);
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
            text_printf(text, "\n%s: %s\n", change_names[change], figure(count).text);
        change_list_finish(&comparison->lists[change], text, comparison->most_listed);
    }
}

/* `before` is NULL for a device that is new. */
static void compare_runs(Text *text, const Run *before, const Run *after,
                         const DiffOptions *options, Score *total)
{
    RunComparison comparison = {.most_listed = options->list_all ? SIZE_MAX : MOST_LISTED};
    const size_t *counts = comparison.counts;
    if (before)
        add_side(text, "old", before);
    else
        text_printf(text, "%s has no old run to compare with.\n", after->label);
    add_side(text, "new", after);
    if (before && before->header.seed != after->header.seed)
        text_add(text, "The seeds differ, so the cases ran on different data.\n");
    compare_cases(&comparison, before ? before : &(Run){0}, after);
    add_lists(text, &comparison);
    Score score = after->score;
    score.failures =
        cost_diff_finish(&comparison.costs, text, options->max_growth, comparison.most_listed);
    for (Change change = 0; change < FIXED; change++)
        score.failures += counts[change];
    /* Other devices that did run must not cover for this one. */
    score.lacks_results |= before && before->score.ran && !score.ran;
    score_add(total, &score);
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

Score write_diff(Text *text, const RunSet *before, const RunSet *after, const DiffOptions *options)
{
    Arena arena = {0};
    Score score = {0};
    const Run **partners = ARENA_NEW(&arena, const Run *, after->count);
    bool *taken = ARENA_NEW(&arena, bool, before->count);
    pair_runs(before, after, partners, taken);
    for (size_t j = 0; j < after->count; j++)
        compare_runs(text, partners[j], &after->runs[j], options, &score);
    for (size_t i = 0; i < before->count; i++)
        if (!taken[i]) {
            text_printf(text, "%s has no new run to compare with.\n\n", before->runs[i].label);
            score.lacks_results = true;
        }
    arena_free(&arena);
    if (score.failures)
        text_printf(text, "%s regression%s.\n", figure(score.failures).text,
                    plural(score.failures));
    else if (!score.ran)
        text_add(text, "Nothing ran on the new side.\n");
    else
        text_add(text, score_outcome(&score) == RUN_CLEAN
                           ? "No regression.\n"
                           : "No regression so far, but the new results are incomplete.\n");
    return score;
}
