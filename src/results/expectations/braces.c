#include "results/expectations/braces.h"

#include "base/text.h"
#include "cases/name_set.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_FOLDED = 400 };

static bool expand(Arena *arena, const char *pattern, unsigned depth, StringList *list,
                   Error *error)
{
    const char *open = strchr(pattern, '{');
    if (!open) {
        if (list->count == MAX_EXPANSIONS)
            return error_set(error, "more than the limit of %d entries", MAX_EXPANSIONS);
        *ARENA_PUSH(arena, list->items, list->count) = pattern;
        return true;
    }
    if (depth == MAX_BRACE_PAIRS)
        return error_set(error, "more than the limit of %d pairs of braces", MAX_BRACE_PAIRS);
    const char *close = open + 1 + strcspn(open + 1, "{}");
    if (*close != '}')
        return error_set(error, "a { needs its } before any other {");
    for (const char *word = open + 1; word <= close; word += strcspn(word, ",}") + 1) {
        const char *one = arena_printf(arena, "%.*s%.*s%s", (int)(open - pattern), pattern,
                                       (int)strcspn(word, ",}"), word, close + 1);
        if (!expand(arena, one, depth + 1, list, error))
            return false;
    }
    return true;
}

bool braces_expand(Arena *arena, const char *pattern, StringList *list, Error *error)
{
    return expand(arena, arena_strdup(arena, pattern), 0, list, error);
}

/* Patterns that differ only in one field. */
typedef struct {
    const char *before, *words, *after;
    size_t weight; /* how many names they stand for */
} FoldedField;

static const char *field_start(const char *pattern, unsigned field)
{
    for (; field && strchr(pattern, '.'); field--)
        pattern = strchr(pattern, '.') + 1;
    return field ? pattern + strlen(pattern) : pattern;
}

static size_t expansions_of(const char *pattern)
{
    size_t product = 1, words = 1;
    for (; *pattern; pattern++) {
        words += *pattern == ',';
        if (*pattern == '}') {
            product *= words;
            words = 1;
        }
    }
    return product;
}

static StringList fold_field(Arena *arena, StringList patterns, unsigned field)
{
    NameSet keys = {0};
    FoldedField *folds = ARENA_NEW(arena, FoldedField, patterns.count);
    size_t count = 0, *latest = ARENA_NEW(arena, size_t, patterns.count);
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i], *word = field_start(pattern, field);
        int length = (int)strcspn(word, ".");
        FoldedField own = {arena_printf(arena, "%.*s", (int)(word - pattern), pattern),
                           arena_printf(arena, "%.*s", length, word), word + length,
                           expansions_of(pattern)};
        size_t known_keys = keys.count;
        size_t key =
            name_set_intern(arena, &keys, arena_printf(arena, "%s %s", own.before, own.after));
        FoldedField *fold = &folds[latest[key]];
        if (key < known_keys && strlen(fold->words) + strlen(pattern) < LONGEST_FOLDED &&
            fold->weight + own.weight <= MAX_EXPANSIONS) {
            fold->words = arena_printf(arena, "%s,%s", fold->words, own.words);
            fold->weight += own.weight;
        } else {
            folds[latest[key] = count++] = own;
        }
    }
    StringList folded = {ARENA_NEW(arena, const char *, count), count};
    for (size_t i = 0; i < count; i++) {
        bool several = strchr(folds[i].words, ',') != NULL;
        folded.items[i] = arena_printf(arena, "%s%s%s%s%s", folds[i].before, several ? "{" : "",
                                       folds[i].words, several ? "}" : "", folds[i].after);
    }
    return folded;
}

static int in_natural_order(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_naturally(StringList list)
{
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, in_natural_order);
}

StringList braces_fold(Arena *arena, StringList names)
{
    /* In a case's name, the type varies most, and then the mode. */
    static const unsigned fields[MAX_BRACE_PAIRS] = {3, 2, 5, 4, 1, 6, 7, 0};
    if (!names.count)
        return names;
    names.items = arena_copy(arena, names.items, names.count, sizeof *names.items);
    sort_naturally(names);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        names = fold_field(arena, names, fields[i]);
    return names;
}
