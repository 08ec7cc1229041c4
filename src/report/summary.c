#include "report/summary.h"

#include "results/results_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t tally_faults(const Tally *tally)
{
    size_t faults = 0;
    for (Status status = STATUS_ERROR + 1; status < STATUS_COUNT; status++)
        faults += tally->counts[status];
    return faults;
}

size_t tally_judged(const Tally *tally)
{
    return tally->counts[STATUS_PASS] + tally->counts[STATUS_WARN] + tally_faults(tally);
}

static const Status column_statuses[STATUS_COUNT] = {STATUS_PASS,    STATUS_WARN,  STATUS_FAIL,
                                                     STATUS_SKIP,    STATUS_FLAKE, STATUS_CRASH,
                                                     STATUS_TIMEOUT, STATUS_ERROR};
enum { COMMON_COLUMNS = 4 };

const char *tally_column_name(size_t column)
{
    return column < STATUS_COUNT ? status_names[column_statuses[column]] : "front end";
}

size_t tally_column(const Tally *tally, size_t column)
{
    return column < STATUS_COUNT ? tally->counts[column_statuses[column]] : tally->frontend;
}

bool summary_shows(const Summary *summary, size_t column)
{
    return column < COMMON_COLUMNS || tally_column(&summary->driver, column) ||
           tally_column(&summary->by_via[VIA_LOWERED], column);
}

Standing summary_standing(const Summary *summary, bool whole)
{
    const Tally *tally = &summary->driver;
    if (tally_faults(tally) > tally->known + tally->expected)
        return STANDING_WRONG;
    if (!whole || !tally_judged(tally) || tally_judged(&summary->by_via[VIA_ORACLE]))
        return STANDING_UNSETTLED;
    if (tally_faults(tally))
        return STANDING_KNOWN;
    return tally->counts[STATUS_ERROR] ? STANDING_UNSETTLED : STANDING_RIGHT;
}

static void tally_add(Tally *tally, const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    if (status_went_wrong(verdict->status) && verdict->blame == BLAME_FRONTEND)
        tally->frontend++;
    else
        tally->counts[verdict->status]++;
    tally->known += is_driver_fault(result) && result->known;
    tally->expected += is_driver_fault(result) && !result->known && result->expected;
    tally->lanes += verdict->lanes;
}

const char *result_reason(const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    return verdict->rule ? verdict->rule : verdict->message ? verdict->message : "no reason given";
}

static FamilyRow *find_family(Summary *summary, const CaseParts *name, Via via)
{
    const char *family = name->parts[PART_FAMILY];
    char key[sizeof name->parts[0] + 16];
    snprintf(key, sizeof key, "%c %s", '0' + via, family);
    size_t position = name_set_intern(&summary->arena, &summary->family_keys, key);
    if (position == summary->family_count) {
        FamilyRow row = {.family = arena_strdup(&summary->arena, family), .via = via};
        *ARENA_PUSH(&summary->arena, summary->families, summary->family_count) =
            arena_copy(&summary->arena, &row, 1, sizeof row);
    }
    return summary->families[position];
}

static Cause *find_cause(Summary *summary, const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    const char *reason = result_reason(result);
    Text key = {0};
    text_add(&key, status_names[verdict->status]);
    if (verdict->status != STATUS_SKIP)
        text_printf(&key, " %u %u %d %d %d", verdict->via, verdict->blame, result->known,
                    result->expected, result->batch_count > 0);
    for (size_t i = 0; i < result->bugs.count; i++)
        text_printf(&key, " %s", result->bugs.items[i].id);
    for (size_t i = 0; i < result->resembles.count; i++)
        text_printf(&key, " ~%s", result->resembles.items[i].id);
    /* A message's later lines hold detail, such as a listing, that differs from case to case. */
    text_printf(&key, " %.*s", (int)strcspn(reason, verdict->rule ? "" : "\n"), reason);
    size_t position = name_set_intern(&summary->arena, &summary->cause_keys, key.bytes);
    if (position == summary->cause_count) {
        Cause cause = {.key = text_finish(&key, &summary->arena)};
        *ARENA_PUSH(&summary->arena, summary->causes, summary->cause_count) =
            arena_copy(&summary->arena, &cause, 1, sizeof cause);
    }
    text_free(&key);
    return summary->causes[position];
}

/* Keeps the words in order, with u8 before u16. A full list keeps the first in that order. */
static void words_add(Arena *arena, Words *words, const char *word)
{
    enum { MOST_WORDS = 128 };
    size_t at = 0;
    while (at < words->count && strverscmp(words->items[at], word) < 0)
        at++;
    if (!*word || at == MOST_WORDS || (at < words->count && !strcmp(words->items[at], word)))
        return;
    if (words->count < MOST_WORDS)
        (void)ARENA_PUSH(arena, words->items, words->count);
    memmove(words->items + at + 1, words->items + at, (words->count - 1 - at) * sizeof word);
    words->items[at] = arena_strdup(arena, word);
}

static bool is_simpler(const CaseResult *a, unsigned a_complexity, const CaseResult *b)
{
    size_t a_rank[] = {a->batch_count, !a->verdict.evidence.row_count, a_complexity,
                       a->verdict.evidence.row_count};
    size_t b_rank[] = {b->batch_count, !b->verdict.evidence.row_count,
                       case_parts(b->name).complexity, b->verdict.evidence.row_count};
    for (size_t i = 0; i < COUNT_OF(a_rank); i++)
        if (a_rank[i] != b_rank[i])
            return a_rank[i] < b_rank[i];
    return strverscmp(a->name, b->name) < 0;
}

static void keep_simplest(Cause *cause, const CaseResult *result)
{
    arena_free(&cause->simplest_arena);
    cause->simplest = result_copy(&cause->simplest_arena, result);
}

static void count_bug(Summary *summary, const BugMention *bug, const char *name)
{
    Arena *arena = &summary->arena;
    size_t position = name_set_intern(arena, &summary->bug_keys, bug->id);
    if (position == summary->bug_count)
        *ARENA_PUSH(arena, summary->bugs, summary->bug_count) =
            (BugRow){arena_strdup(arena, bug->id), arena_strdup(arena, bug->title)};
    BugRow *row = &summary->bugs[position];
    if (!row->count++ || strverscmp(name, row->example) < 0)
        row->example = arena_strdup(arena, name);
}

const Cause *summary_add(Summary *summary, const CaseResult *result)
{
    CaseParts name = case_parts(result->name);
    Via via = result->verdict.via;
    summary->count++;
    summary->unexpected_passes += result->unexpected_pass;
    tally_add(&summary->by_via[via], result);
    tally_add(&find_family(summary, &name, via)->tally, result);
    if (via != VIA_LOWERED)
        tally_add(&summary->driver, result);
    if (result->verdict.status == STATUS_PASS)
        return NULL;

    for (size_t i = 0; i < result->bugs.count; i++)
        count_bug(summary, &result->bugs.items[i], result->name);
    Cause *cause = find_cause(summary, result);
    if (cause->count++ == 0 || is_simpler(result, name.complexity, &cause->simplest))
        keep_simplest(cause, result);
    for (NamePart part = 0; part < PART_COUNT; part++)
        words_add(&summary->arena, &cause->parts[part], name.parts[part]);
    return cause;
}

static int compare_families(const void *left, const void *right)
{
    const FamilyRow *a = *(FamilyRow *const *)left, *b = *(FamilyRow *const *)right;
    int lowered = (a->via == VIA_LOWERED) - (b->via == VIA_LOWERED);
    int order = lowered ? lowered : strcmp(a->family, b->family);
    return order ? order : (int)a->via - (int)b->via;
}

static int urgency(const CaseResult *result)
{
    if (!status_went_wrong(result->verdict.status))
        return (int)result->verdict.status;
    bool against_driver = is_driver_fault(result) && result->verdict.via != VIA_LOWERED;
    return STATUS_COUNT + 2 * is_unexpected(result) + against_driver;
}

static int compare_causes(const void *left, const void *right)
{
    const Cause *a = *(Cause *const *)left, *b = *(Cause *const *)right;
    int order = urgency(&b->simplest) - urgency(&a->simplest);
    if (!order && a->count != b->count)
        order = a->count > b->count ? -1 : 1;
    return order ? order : strcmp(a->key, b->key);
}

static int compare_bugs(const void *left, const void *right)
{
    const BugRow *a = left, *b = right;
    return a->count != b->count ? (a->count > b->count ? -1 : 1) : strcmp(a->id, b->id);
}

void summary_sort(Summary *summary)
{
    if (summary->bug_count)
        qsort(summary->bugs, summary->bug_count, sizeof(BugRow), compare_bugs);
    if (summary->family_count)
        qsort(summary->families, summary->family_count, sizeof(FamilyRow *), compare_families);
    if (summary->cause_count)
        qsort(summary->causes, summary->cause_count, sizeof(Cause *), compare_causes);
    for (size_t i = 0; i < summary->cause_count; i++)
        summary->causes[i]->rank = i;
}

void summary_free(Summary *summary)
{
    for (size_t i = 0; i < summary->cause_count; i++)
        arena_free(&summary->causes[i]->simplest_arena);
    arena_free(&summary->arena);
    *summary = (Summary){0};
}
