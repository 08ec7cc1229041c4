#include "base/escape.h"
#include "base/file.h"
#include "report/describe.h"
#include "report/formats/formats.h"
#include "report/formats/markdown.h"
#include "results/bugs/bug.h"
#include "results/describe_run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_INDEX = 1024 * 1024 };

#define OPEN_BUGS_TITLE "## Open bugs"
#define DRIVERS_TITLE "## Drivers"

static const char *page_path(Arena *arena, const char *index_path, const char *label)
{
    int folder_length = (int)(basename(index_path) - index_path);
    return arena_printf(arena, "%.*s%s.md", folder_length, index_path, label);
}

static bool has_label(const RunSet *set, const char *label)
{
    for (size_t i = 0; i < set->count; i++)
        if (strcmp(set->runs[i].label, label) == 0)
            return true;
    return false;
}

/* NULL on failure. A file that isn't there is empty. */
static char *read_if_present(Arena *arena, const char *path, Error *error)
{
    return access(path, F_OK) == 0 ? file_read_text(arena, path, LARGEST_INDEX, error)
                                   : arena_strdup(arena, "");
}

/* The tables' own heads may have had other columns. */
static bool is_index_line(const char *line, bool in_table)
{
    return !*line || (in_table && line[0] == '|') || starts_with(line, "| driver |") ||
           starts_with(line, "| column |") || starts_with(line, "| open bug |") ||
           same_text(line, OPEN_BUGS_TITLE) || same_text(line, DRIVERS_TITLE) ||
           strcmp(line, MARKDOWN_INDEX_TITLE) == 0 || strcmp(line, NOT_CONFORMANCE) == 0;
}

static bool keep_other_rows(Arena *arena, const char *path, const RunSet *set, Words *rows,
                            Error *error)
{
    char *rest = read_if_present(arena, path, error);
    if (!rest)
        return false;
    bool in_table = false;
    for (unsigned number = 1; rest; number++) {
        char label[128], *line = trim(strsep(&rest, "\n"));
        if (!is_index_line(line, in_table))
            return error_set(error, "%s:%u: --index didn't write this line, and won't replace it",
                             path, number);
        in_table = line[0] == '|';
        if (sscanf(line, "| [%127[-a-z0-9.]](", label) == 1 && !has_label(set, label) &&
            access(page_path(arena, path, label), F_OK) == 0)
            *ARENA_PUSH(arena, rows->items, rows->count) = arena_printf(arena, "%s\n", line);
    }
    return true;
}

static bool check_pages(Arena *arena, const char *index_path, const RunSet *set, Error *error)
{
    for (size_t i = 0; i < set->count; i++) {
        const char *path = page_path(arena, index_path, set->runs[i].label);
        if (was_told_not_to_run(&set->runs[i].header.device))
            return error_set(error, "%s: a run with --compile-only can't be the driver's page",
                             path);
        const char *text = read_if_present(arena, path, error);
        if (!text)
            return false;
        if (*text && !starts_with(text, MARKDOWN_PAGE_TITLE))
            return error_set(error, "%s: --index didn't write this file, and won't replace it",
                             path);
    }
    return true;
}

static bool save(const char *path, Text *text, Error *error)
{
    bool saved = file_replace(path, text_string(text), text->length, error);
    text_free(text);
    return saved;
}

static void add_open_bug(Arena *arena, Text *text, const Bug *bug)
{
    text_printf(text, "| `%s` | ", bug->id);
    add_markdown(text, bug->title);
    text_add(text, " | ");
    add_markdown(text, bug->component);
    const char *last = "";
    for (size_t i = 0; i < bug->found.count; i++) {
        const char *release = driver_id(arena, bug->found.items[i]).release;
        if (!same_text(release, last))
            text_printf(text, "%s%s", *last ? ", " : " | ", release);
        last = release;
    }
    text_printf(text, " | [report](open/%s.md), [files](open/%s.tar.gz) |\n", bug->id, bug->id);
}

/* Those that have a report in the folder open/, beside the index. */
static bool add_open_bugs(Arena *arena, Text *text, const char *index_path, Error *error)
{
    BugList bugs = {0};
    if (!bugs_load_built_in(&bugs, arena, error))
        return false;
    size_t start = text->length;
    for (size_t i = 0; i < bugs.count; i++) {
        const char *report = arena_printf(arena, "open/%s", bugs.items[i].id);
        if (access(page_path(arena, index_path, report), F_OK) != 0)
            continue;
        if (text->length == start)
            text_add(text,
                     OPEN_BUGS_TITLE "\n\n| open bug | what goes wrong | in | seen in | ready "
                                     "to file |\n|---|---|---|---|---|\n");
        add_open_bug(arena, text, &bugs.items[i]);
    }
    text_add(text, text->length > start ? "\n" DRIVERS_TITLE "\n\n" : "");
    return true;
}

static int compare_rows(const void *a, const void *b)
{
    return run_name_order(*(const char *const *)a, *(const char *const *)b);
}

bool save_markdown_index(const char *path, const RunSet *set, Error *error)
{
    Arena arena = {0};
    Words rows = {0};
    Text text = {0};
    bool saved =
        keep_other_rows(&arena, path, set, &rows, error) && check_pages(&arena, path, set, error);
    for (const Run *run = set->runs; saved && run < set->runs + set->count; run++) {
        text_printf(&text, "| [%s](%s.md) | ", run->label, run->label);
        add_markdown_comparison(&text, run);
        *ARENA_PUSH(&arena, rows.items, rows.count) = text_finish(&text, &arena);
        add_markdown_page(&text, run);
        saved = save(page_path(&arena, path, run->label), &text, error);
    }
    if (saved && rows.count) {
        qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
        text_add(&text, MARKDOWN_INDEX_TITLE "\n\n" NOT_CONFORMANCE "\n\n");
        saved = add_open_bugs(&arena, &text, path, error);
        text_add(&text, markdown_comparison_head);
        for (size_t i = 0; i < rows.count; i++)
            text_add(&text, rows.items[i]);
        text_add(&text, markdown_comparison_legend);
        saved = saved && save(path, &text, error);
    }
    text_free(&text);
    arena_free(&arena);
    return saved;
}
