#include "report/cause.h"

#include "base/text.h"
#include "results/results_file.h"

#include <stdlib.h>
#include <string.h>

const char *const cause_headings[CAUSE_KIND_COUNT] = {
    [CAUSE_NEW] = "New bugs",
    [CAUSE_KNOWN] = "Known bugs",
    [CAUSE_LOWERED] = "Wrong only when lowered",
    [CAUSE_NOT_DRIVER] = "Not the driver's fault",
    [CAUSE_WARNING] = "Allowed, but surprising",
    [CAUSE_SKIP] = "Skipped",
};

CauseKind cause_kind(const Cause *cause)
{
    static const CauseKind kinds[MARK_COUNT] = {[MARK_WRONG] = CAUSE_NEW,
                                                [MARK_KNOWN] = CAUSE_KNOWN,
                                                [MARK_UNJUDGED] = CAUSE_NOT_DRIVER,
                                                [MARK_WARN] = CAUSE_WARNING,
                                                [MARK_SKIP] = CAUSE_SKIP};
    CauseKind kind = kinds[mark_of(&cause->simplest)];
    return kind < CAUSE_LOWERED && cause->simplest.verdict.via == VIA_LOWERED ? CAUSE_LOWERED
                                                                              : kind;
}

const char *result_reason(const CaseResult *result)
{
    const Verdict *verdict = &result->verdict;
    return verdict->rule ? verdict->rule : verdict->message ? verdict->message : "no reason given";
}

static BugMentions mentions_of(const CaseResult *result)
{
    if (!status_went_wrong(result->verdict.status))
        return (BugMentions){0};
    return result->bugs.count ? result->bugs : result->resembles;
}

/* All crashes break one rule, but two assertions are two bugs. */
static const char *driver_said(Symptoms symptoms)
{
    const char *said = symptoms.count ? strstr(symptoms.items[0], "said:") : NULL;
    return said ? said : "";
}

static void add_key(Text *key, const CaseResult *result, BugMention bug)
{
    const Verdict *verdict = &result->verdict;
    if (bug.id) {
        text_printf(key, "bug %s %d %s", bug.id, is_unexpected(result),
                    bug.why_not ? bug.why_not : "");
        return;
    }
    text_add(key, status_names[verdict->status]);
    if (verdict->status != STATUS_SKIP)
        text_printf(key, " %u %u %d %d %s", verdict->via, verdict->blame, result->known,
                    result->expected, driver_said(verdict->symptoms));
    /* A message's later lines hold detail, such as a listing, that differs from case to case. */
    const char *reason = result_reason(result);
    text_printf(key, " %.*s", (int)strcspn(reason, verdict->rule ? "" : "\n"), reason);
}

static const char *copy_if_any(Arena *arena, const char *string)
{
    return string ? arena_strdup(arena, string) : NULL;
}

static Cause *find_cause(CauseSet *causes, const CaseResult *result, BugMention bug)
{
    Arena *arena = &causes->arena;
    Text key = {0};
    add_key(&key, result, bug);
    size_t position = name_set_intern(arena, &causes->keys, key.bytes);
    if (position == causes->count) {
        Cause cause = {text_finish(&key, arena),
                       {copy_if_any(arena, bug.id), copy_if_any(arena, bug.title),
                        copy_if_any(arena, bug.why_not)}};
        *ARENA_PUSH(arena, causes->items, causes->count) =
            arena_copy(arena, &cause, 1, sizeof cause);
    }
    text_free(&key);
    return causes->items[position];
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

/* The simplest case decides a cause's kind, so it is the driver's own operation if any is, and
 * shows as few other bugs as can be. */
enum { RANKS = 7 };
typedef struct {
    size_t ranks[RANKS];
} Simplicity;

static Simplicity simplicity_of(const CaseResult *result, unsigned complexity)
{
    const Verdict *verdict = &result->verdict;
    return (Simplicity){{verdict->via == VIA_LOWERED, mentions_of(result).count,
                         verdict->status == STATUS_FLAKE, result->batch_count,
                         !verdict->evidence.row_count, complexity, verdict->evidence.row_count}};
}

static bool is_simpler(const CaseResult *a, unsigned a_complexity, const CaseResult *b)
{
    Simplicity left = simplicity_of(a, a_complexity);
    Simplicity right = simplicity_of(b, case_parts(b->name).complexity);
    for (size_t i = 0; i < RANKS; i++)
        if (left.ranks[i] != right.ranks[i])
            return left.ranks[i] < right.ranks[i];
    return strverscmp(a->name, b->name) < 0;
}

static void add_member(Arena *arena, Cause *cause, const CaseResult *result, const CaseParts *name)
{
    if (cause->count++ == 0 || is_simpler(result, name->complexity, &cause->simplest)) {
        arena_free(&cause->simplest_arena);
        cause->simplest = result_copy(&cause->simplest_arena, result);
    }
    cause->statuses |= 1u << result->verdict.status;
    for (NamePart part = 0; part < PART_COUNT; part++)
        words_add(arena, &cause->parts[part], name->parts[part]);
}

ResultCauses cause_set_add(CauseSet *causes, const CaseResult *result, const CaseParts *name)
{
    ResultCauses found = {0};
    if (result->verdict.status == STATUS_PASS)
        return found;
    BugMentions bugs = mentions_of(result);
    do {
        BugMention bug = bugs.count ? bugs.items[found.count] : (BugMention){0};
        if (bug.id && !result->bugs.count && !bug.why_not)
            bug.why_not = "no reason given";
        Cause *cause = find_cause(causes, result, bug);
        add_member(&causes->arena, cause, result, name);
        found.items[found.count++] = cause;
    } while (found.count < MIN(bugs.count, (size_t)MOST_CAUSES));
    return found;
}

/* A failure that nobody has seen comes before one that is like a known bug. */
static int urgency(const Cause *cause)
{
    return is_unexpected(&cause->simplest) ? 1 + !cause->bug.id : 0;
}

static int compare_causes(const void *left, const void *right)
{
    const Cause *a = *(Cause *const *)left, *b = *(Cause *const *)right;
    int order = (int)cause_kind(a) - (int)cause_kind(b);
    if (!order)
        order = urgency(b) - urgency(a);
    if (!order && a->count != b->count)
        order = a->count > b->count ? -1 : 1;
    return order ? order : strcmp(a->key, b->key);
}

void cause_set_sort(CauseSet *causes)
{
    if (causes->count)
        qsort(causes->items, causes->count, sizeof(Cause *), compare_causes);
    for (size_t i = 0; i < causes->count; i++)
        causes->items[i]->rank = i;
}

void cause_set_free(CauseSet *causes)
{
    for (size_t i = 0; i < causes->count; i++)
        arena_free(&causes->items[i]->simplest_arena);
    arena_free(&causes->arena);
    *causes = (CauseSet){0};
}
