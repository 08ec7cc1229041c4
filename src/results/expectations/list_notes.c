#include "results/expectations/list_notes.h"

#include "cases/selection.h"

#include <fnmatch.h>
#include <string.h>

enum {
    MOST_NAMED = 50,               /* of each kind of list */
    MOST_TRIES = 20 * 1000 * 1000, /* of one pattern on one name: a few seconds */
};

typedef struct {
    Text *text;
    Arena arena;
    const char *cases_folder;
    Catalog catalog;
    Words selected;
    Words listed; /* by any depth; filled in when it is first needed */
    size_t tries, named;
} ListReview;

/* Returns whether there is room for more. */
static bool remark(ListReview *review, const char *path, unsigned line, const char *what,
                   const char *subject)
{
    if (review->named++ < MOST_NAMED)
        text_printf(review->text, "%s:%u: %s: %s\n", path, line, what, subject);
    else
        text_printf(review->text, "%s: and more; only the first %d are named\n", path, MOST_NAMED);
    return review->named <= MOST_NAMED;
}

static const char *fault_of_entry(const Expectations *expectations, const BaselineEntry *entry)
{
    if (entry->unexpected_pass)
        return "unexpected pass";
    if (entry->outcome == STATUS_SKIP && baseline_can_hold(entry->status) &&
        !regex_list_match(&expectations->skips, entry->name))
        return "stale entry, the device doesn't support the case";
    bool differs = baseline_can_hold(entry->outcome) && !baseline_allows(entry, entry->outcome) &&
                   !regex_list_match(&expectations->flakes, entry->name);
    return differs ? "the case now has another status" : NULL;
}

/* Mesa shares one file among suites. dEQP's and piglit's names have capitals or an @. */
static bool is_of_another_suite(const char *name)
{
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] != '\0';
}

/* A shader file may be anywhere. */
static bool may_be_a_case(const ListReview *review, const char *name)
{
    return starts_with(name, SHADER_PREFIX) || is_case_name(&review->catalog, name);
}

static bool remark_on_entry(ListReview *review, const BaselineEntry *entry, const char *what)
{
    return remark(
        review, entry->path, entry->line, what,
        arena_printf(&review->arena, "%s,%s", entry->name, baseline_status_name(entry->status)));
}

/* What fails the run comes first, so that stale entries can't crowd it out. */
static void review_baseline(ListReview *review, const Expectations *expectations)
{
    const Baseline *baseline = &expectations->baseline;
    const BaselineEntry *foreign = NULL;
    size_t foreign_count = 0;
    bool room = true;
    for (size_t i = 0; i < baseline->count && room; i++) {
        const BaselineEntry *entry = &baseline->entries[i];
        const char *fault = entry->ran ? fault_of_entry(expectations, entry) : NULL;
        room = !fault || remark_on_entry(review, entry, fault);
    }
    for (size_t i = 0; i < baseline->count; i++) {
        const BaselineEntry *entry = &baseline->entries[i];
        if (entry->ran)
            continue;
        if (is_of_another_suite(entry->name))
            foreign = foreign_count++ ? foreign : entry;
        else if (room && !may_be_a_case(review, entry->name))
            room = remark_on_entry(review, entry, "stale entry, no such case");
    }
    if (foreign)
        text_printf(review->text, "%s:%u: left to other suites: %s and %s more\n", foreign->path,
                    foreign->line, foreign->name, figure(foreign_count - 1).text);
}

static void add_names(Arena *arena, Words *names, CaseList cases)
{
    for (size_t i = 0; i < cases.count; i++)
        *ARENA_PUSH(arena, names->items, names->count) = cases.items[i]->name;
}

static Words listed_names(ListReview *review)
{
    static const Depth depths[] = {DEPTH_FULL, DEPTH_EXHAUSTIVE};
    bool known = review->listed.count;
    for (size_t i = 0; !known && i < COUNT_OF(depths); i++) {
        Selection everything = {.depth = depths[i], .cases_folder = review->cases_folder};
        CaseList cases;
        if (select_cases(&review->arena, &everything, &cases, &(Error){0}))
            add_names(&review->arena, &review->listed, cases);
    }
    return review->listed;
}

/* A line of a list: a regular expression, or else a glob. */
typedef struct {
    const char *path;
    unsigned line;
    const char *source;
    const Regex *regex;
} ListPattern;

static bool matches_one_of(ListReview *review, const ListPattern *pattern, Words names)
{
    size_t position = pattern->regex ? regex_find(pattern->regex, names) : 0;
    while (!pattern->regex && position < names.count &&
           fnmatch(pattern->source, names.items[position], 0) != 0)
        position++;
    review->tries += position;
    return position < names.count;
}

/* Most lines are one name, which may be legal without being in any depth. */
static bool spells_a_case(ListReview *review, const ListPattern *pattern)
{
    char plain[LIST_MAX_LINE_BYTES + 1], *end = plain;
    for (const char *c = pattern->source; *c && end < plain + LIST_MAX_LINE_BYTES; c++)
        if (!strchr("^$\\", *c))
            *end++ = *c;
    *end = '\0';
    return may_be_a_case(review, plain) &&
           matches_one_of(review, pattern, (Words){(const char *[]){plain}, 1});
}

/* Returns whether to go on. */
static bool review_pattern(ListReview *review, ListPattern pattern)
{
    if (review->tries > MOST_TRIES) {
        text_printf(review->text, "%s:%u: too many patterns; those from here on were not checked\n",
                    pattern.path, pattern.line);
        return false;
    }
    return spells_a_case(review, &pattern) || matches_one_of(review, &pattern, review->selected) ||
           matches_one_of(review, &pattern, listed_names(review)) ||
           remark(review, pattern.path, pattern.line, "matches no case", pattern.source);
}

static void review_expressions(ListReview *review, const RegexList *list)
{
    review->named = review->tries = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Regex *regex = &list->items[i];
        if (!review_pattern(review, (ListPattern){regex->path, regex->line, regex->source, regex}))
            return;
    }
}

/* No depth lists the flows that `fuzz` makes up, whose names end in -flow. */
static bool review_glob(ListReview *review, const char *path, unsigned line, const char *glob)
{
    return strstr(glob, "-flow") || review_pattern(review, (ListPattern){path, line, glob});
}

static void review_records(ListReview *review, const char *path, BugList bugs)
{
    bool room = true;
    for (size_t b = 0; room && b < bugs.count; b++) {
        const Bug *bug = &bugs.items[b];
        for (size_t i = 0; room && i < bug->reproducers.count; i++)
            room = review_glob(review, path, bug->line, bug->reproducers.items[i]);
        for (size_t i = 0; room && i < bug->cases.count; i++)
            room = review_glob(review, path, bug->line, bug->cases.items[i]);
    }
}

static void review_known(ListReview *review, const KnownFaults *known)
{
    review->named = review->tries = 0;
    for (size_t i = 0; i < known->count; i++) {
        const KnownEntry *entry = &known->entries[i];
        if (!review_glob(review, entry->path, entry->line, entry->pattern))
            return;
    }
}

void describe_list_lines(Text *text, const Expectations *expectations, CaseList selected,
                         const char *cases_folder)
{
    const ExpectationFiles *files = &expectations->files;
    if (!files->baselines.count && !files->skips.count && !files->flakes.count && !files->known)
        return;
    ListReview review = {.text = text, .cases_folder = cases_folder};
    Error error;
    if (catalog_load(&review.arena, cases_folder, &review.catalog, &error)) {
        add_names(&review.arena, &review.selected, selected);
        review_baseline(&review, expectations);
        review_expressions(&review, &expectations->skips);
        review_expressions(&review, &expectations->flakes);
        if (files->known) {
            review_known(&review, &expectations->known);
            review_records(&review, files->known, expectations->records);
        }
    } else {
        text_printf(text, "The lists' lines could not be checked: %s\n", error.text);
    }
    arena_free(&review.arena);
}
