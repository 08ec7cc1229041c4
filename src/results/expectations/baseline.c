#include "results/expectations/baseline.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The first row for a status gives its spelling. The later ones appear in deqp-runner's
 * results.csv, which people use as a baseline. */
static const struct {
    const char *name;
    Status status;
    bool any_failure;
} spellings[] = {
    {"Pass", STATUS_PASS},
    {"Fail", STATUS_FAIL},
    {"Crash", STATUS_CRASH},
    {"Timeout", STATUS_TIMEOUT},
    {"Flake", STATUS_FLAKE},
    {"Warn", STATUS_WARN},
    {"Skip", STATUS_SKIP},
    {"ExpectedFail", STATUS_FAIL, true},
    {"KnownFlake", STATUS_FLAKE},
    {"Missing", STATUS_SKIP},
    {"UnexpectedPass", STATUS_PASS},
    {"UnexpectedImprovement(Pass)", STATUS_PASS},
    {"UnexpectedImprovement(Warn)", STATUS_WARN},
    {"UnexpectedImprovement(Skip)", STATUS_SKIP},
    {"UnexpectedImprovement(Fail)", STATUS_FAIL},
    {"UnexpectedImprovement(Crash)", STATUS_CRASH},
    {"UnexpectedImprovement(Timeout)", STATUS_TIMEOUT},
};

typedef struct {
    Baseline *baseline;
    Arena *arena;
    const char *path;
} BaselineParser;

const char *baseline_status_name(Status status)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].status == status)
            return spellings[i].name;
    return status_names[status];
}

static bool parse_status(const char *word, BaselineEntry *entry, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(word, spellings[i].name) == 0) {
            entry->status = spellings[i].status;
            entry->any_failure = spellings[i].any_failure;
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

/* As in deqp-runner, a name is all before the first comma, and what follows the status is ignored.
 */
static bool add_line(void *context, char *line, unsigned number, Error *error)
{
    const BaselineParser *parser = context;
    Baseline *baseline = parser->baseline;
    char *after_name = line + strcspn(line, ",");
    after_name[strcspn(after_name, "#")] = '\0';
    if (!line[strspn(line, ", \t")])
        return true;
    const char *name = next_field(&line), *word = next_field(&line);
    if (!*name || !*word)
        return error_set(error, "expected name,Status or name,Status,seconds");
    BaselineEntry entry = {arena_strdup(parser->arena, name), .path = parser->path, .line = number};
    if (!parse_status(word, &entry, error))
        return false;
    if (baseline->count == BASELINE_MAX_ENTRIES)
        return error_set(error, "more than the limit of %d entries", BASELINE_MAX_ENTRIES);
    *ARENA_PUSH(parser->arena, baseline->entries, baseline->count) = entry;
    return true;
}

static int compare_entries(const void *left, const void *right)
{
    const BaselineEntry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    if (!order && a->path != b->path)
        order = strcmp(a->path, b->path);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static void sort_by_name(BaselineEntry *entries, size_t count)
{
    if (count)
        qsort(entries, count, sizeof *entries, compare_entries);
}

static bool check_neighbours(const BaselineEntry *a, const BaselineEntry *b, Error *error)
{
    if (strcmp(a->name, b->name) != 0)
        return true;
    if (strcmp(a->path, b->path) == 0 && a->line != b->line)
        return error_set(error, "%s:%u: %s is already on line %u", b->path, b->line, b->name,
                         a->line);
    return a->status == b->status || error_set(error, "%s:%u: %s has another status in %s:%u",
                                               b->path, b->line, b->name, a->path, a->line);
}

bool baseline_parse(Baseline *baseline, Arena *arena, ListFile file, Error *error)
{
    *ARENA_PUSH(arena, baseline->files, baseline->file_count) = file;
    if (!list_file_each_line(file, add_line, &(BaselineParser){baseline, arena, file.path}, error))
        return false;
    sort_by_name(baseline->entries, baseline->count);
    for (size_t i = 1; i < baseline->count; i++)
        if (!check_neighbours(&baseline->entries[i - 1], &baseline->entries[i], error))
            return false;
    return true;
}

/* The position of the first entry whose name is not before this one. */
static size_t position_of(const Baseline *baseline, const char *name)
{
    size_t low = 0, high = baseline->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(baseline->entries[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_named(const Baseline *baseline, size_t position, const char *name)
{
    return position < baseline->count && strcmp(baseline->entries[position].name, name) == 0;
}

const BaselineEntry *baseline_find(const Baseline *baseline, const char *name)
{
    size_t position = position_of(baseline, name);
    return is_named(baseline, position, name) ? &baseline->entries[position] : NULL;
}

static bool foretells(const BaselineEntry *entry, Status status)
{
    return entry->status == status || entry->status == STATUS_FLAKE ||
           (entry->any_failure && (status == STATUS_CRASH || status == STATUS_WARN));
}

bool baseline_allows(const BaselineEntry *entry, Status status)
{
    return entry && baseline_can_hold(status) && foretells(entry, status);
}

bool baseline_record(Baseline *baseline, const char *name, Status status, bool listed_as_flake)
{
    bool passed = status == STATUS_PASS || status == STATUS_WARN, unexpected = false;
    for (size_t i = position_of(baseline, name); is_named(baseline, i, name); i++) {
        BaselineEntry *entry = &baseline->entries[i];
        entry->ran = true;
        entry->outcome = status;
        entry->unexpected_pass = passed && !listed_as_flake && baseline_can_hold(entry->status) &&
                                 !foretells(entry, status);
        unexpected |= entry->unexpected_pass;
    }
    return unexpected;
}

/* A skip or an error says nothing about the entry. */
static bool is_outdated(const BaselineEntry *entry)
{
    return entry->ran && entry->outcome != STATUS_SKIP && entry->outcome != STATUS_ERROR &&
           !foretells(entry, entry->outcome);
}

static void copy_current_lines(Text *text, const Baseline *baseline, const ListFile *file)
{
    unsigned last = 0, number = 1;
    for (size_t i = 0; i < baseline->count; i++)
        last = MAX(last, baseline->entries[i].line);
    bool *dropped = xcalloc(last + 1, sizeof *dropped);
    for (size_t i = 0; i < baseline->count; i++)
        if (baseline->entries[i].path == file->path)
            dropped[baseline->entries[i].line] = is_outdated(&baseline->entries[i]);
    for (const char *line = file->text; *line; line += line_span(line), number++)
        if (number > last || !dropped[number])
            text_printf(text, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    free(dropped);
}

/* Such a line has to be mended where it is: a second status for the case would be refused. */
static bool is_in_another_file(const Baseline *baseline, const ListFile *file, const char *name)
{
    for (size_t i = position_of(baseline, name); is_named(baseline, i, name); i++)
        if (strcmp(baseline->entries[i].path, file->path) != 0)
            return true;
    return false;
}

void baseline_write(Text *text, const Baseline *baseline, const ListFile *file,
                    BaselineEntry *failures, size_t count)
{
    if (file)
        copy_current_lines(text, baseline, file);
    sort_by_name(failures, count);
    for (const BaselineEntry *failure = failures; count--; failure++)
        if (!file || (!baseline_allows(baseline_find(baseline, failure->name), failure->status) &&
                      !is_in_another_file(baseline, file, failure->name)))
            text_printf(text, "%s,%s\n", failure->name, baseline_status_name(failure->status));
}
