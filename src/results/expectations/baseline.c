#include "results/expectations/baseline.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The first row for a status gives its spelling. The later ones appear in deqp-runner's
 * results.csv, which people use as a baseline. */
static const struct {
    const char *name;
    Status status;
} spellings[] = {
    {"Pass", STATUS_PASS},
    {"Fail", STATUS_FAIL},
    {"Crash", STATUS_CRASH},
    {"Timeout", STATUS_TIMEOUT},
    {"Flake", STATUS_FLAKE},
    {"Warn", STATUS_WARN},
    {"Skip", STATUS_SKIP},
    {"ExpectedFail", STATUS_FAIL},
    {"KnownFlake", STATUS_FLAKE},
    {"Missing", STATUS_SKIP},
    {"UnexpectedPass", STATUS_PASS},
    {"UnexpectedImprovement(Pass)", STATUS_PASS},
    {"UnexpectedImprovement(Skip)", STATUS_SKIP},
    {"UnexpectedImprovement(Fail)", STATUS_FAIL},
};

typedef struct {
    Baseline *baseline;
    Arena *arena;
} BaselineParser;

const char *baseline_status_name(Status status)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].status == status)
            return spellings[i].name;
    return status_names[status];
}

static bool parse_status(const char *word, Status *status, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(word, spellings[i].name) == 0) {
            *status = spellings[i].status;
            return true;
        }
    }
    return error_set(error, "'%s' is not a status, such as Fail, Crash, Timeout or Flake", word);
}

/* Spreadsheets put fields in quotes. */
static char *next_field(char **rest)
{
    if (!*rest)
        return "";
    char *field = trim(strsep(rest, ","));
    size_t length = strlen(field);
    if (length < 2 || field[0] != '"' || field[length - 1] != '"')
        return field;
    field[length - 1] = '\0';
    return trim(field + 1);
}

static bool add_line(void *context, char *line, unsigned number, Error *error)
{
    const BaselineParser *parser = context;
    Baseline *baseline = parser->baseline;
    char *rest = drop_comment(line), *end;
    if (!rest[strspn(rest, ", ")])
        return true;
    const char *name = next_field(&rest), *word = next_field(&rest), *seconds = next_field(&rest);
    if (!*name || !*word || (rest && rest[strspn(rest, ", ")]))
        return error_set(error, "expected name,Status or name,Status,seconds");
    if (strpbrk(name, " \t"))
        return error_set(error, "'%s' is not a case name: it holds a space", name);
    BaselineEntry entry = {.name = arena_strdup(parser->arena, name), .line = number};
    if (!parse_status(word, &entry.status, error))
        return false;
    if (strtod(seconds, &end) < 0 || *end)
        return error_set(error, "'%s' is not a number of seconds", seconds);
    if (baseline->count == BASELINE_MAX_ENTRIES)
        return error_set(error, "more than the limit of %d entries", BASELINE_MAX_ENTRIES);
    *ARENA_PUSH(parser->arena, baseline->entries, baseline->count) = entry;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const BaselineEntry *)a)->name, ((const BaselineEntry *)b)->name);
}

static void sort_by_name(BaselineEntry *entries, size_t count)
{
    if (count)
        qsort(entries, count, sizeof *entries, compare_names);
}

bool baseline_parse(Baseline *baseline, Arena *arena, ListFile file, Error *error)
{
    *baseline = (Baseline){.file = file};
    if (!list_file_each_line(file, add_line, &(BaselineParser){baseline, arena}, error))
        return false;
    sort_by_name(baseline->entries, baseline->count);
    for (size_t i = 1; i < baseline->count; i++) {
        const BaselineEntry *a = &baseline->entries[i - 1], *b = a + 1;
        if (compare_names(a, b) == 0)
            return error_set(error, "%s:%u: %s is already on line %u", file.path,
                             MAX(a->line, b->line), a->name, MIN(a->line, b->line));
    }
    return true;
}

BaselineEntry *baseline_find(const Baseline *baseline, const char *name)
{
    BaselineEntry key = {.name = name};
    return baseline->count
               ? bsearch(&key, baseline->entries, baseline->count, sizeof key, compare_names)
               : NULL;
}

bool baseline_allows(const BaselineEntry *entry, Status status)
{
    return entry && baseline_can_hold(status) &&
           (entry->status == status || entry->status == STATUS_FLAKE);
}

/* A skip or an error says nothing about the entry, and a flake passes now and then. */
static bool is_outdated(const BaselineEntry *entry)
{
    return entry->ran && entry->outcome != STATUS_SKIP && entry->outcome != STATUS_ERROR &&
           entry->outcome != entry->status && entry->status != STATUS_FLAKE;
}

static void copy_current_lines(Text *text, const Baseline *old)
{
    unsigned last = 0, number = 1;
    for (size_t i = 0; i < old->count; i++)
        last = MAX(last, old->entries[i].line);
    bool *dropped = xcalloc(last + 1, sizeof *dropped);
    for (size_t i = 0; i < old->count; i++)
        dropped[old->entries[i].line] = is_outdated(&old->entries[i]);
    for (const char *line = old->file.text; line && *line; line += line_span(line), number++)
        if (number > last || !dropped[number])
            text_printf(text, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    free(dropped);
}

void baseline_write(Text *text, const Baseline *old, BaselineEntry *failures, size_t count)
{
    copy_current_lines(text, old);
    sort_by_name(failures, count);
    for (size_t i = 0; i < count; i++)
        if (!baseline_allows(baseline_find(old, failures[i].name), failures[i].status))
            text_printf(text, "%s,%s\n", failures[i].name,
                        baseline_status_name(failures[i].status));
}
