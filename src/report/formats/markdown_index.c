#include "base/file.h"
#include "report/formats/formats.h"
#include "report/formats/markdown.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_INDEX = 1024 * 1024 };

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

static bool keep_other_rows(Arena *arena, const char *path, const RunSet *set, Words *rows,
                            Error *error)
{
    if (access(path, F_OK) != 0)
        return true;
    char *rest = file_read_text(arena, path, LARGEST_INDEX, error);
    if (!rest)
        return false;
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        char label[128];
        if (sscanf(line, "| [%127[-a-z0-9.]](", label) == 1 && !has_label(set, label) &&
            access(page_path(arena, path, label), F_OK) == 0)
            *ARENA_PUSH(arena, rows->items, rows->count) = arena_printf(arena, "%s\n", line);
    }
    return true;
}

static bool save(const char *path, Text *text, Error *error)
{
    bool saved = file_write(path, text_string(text), text->length, error);
    text_free(text);
    return saved;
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
    bool saved = keep_other_rows(&arena, path, set, &rows, error);
    for (const Run *run = set->runs; saved && run < set->runs + set->count; run++) {
        text_printf(&text, "| [%s](%s.md) | ", run->label, run->label);
        add_markdown_comparison(&text, run);
        *ARENA_PUSH(&arena, rows.items, rows.count) = text_finish(&text, &arena);
        add_markdown_page(&text, run);
        saved = save(page_path(&arena, path, run->label), &text, error);
    }
    if (saved && rows.count) {
        qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
        text_add(&text, markdown_comparison_head);
        for (size_t i = 0; i < rows.count; i++)
            text_add(&text, rows.items[i]);
        saved = save(path, &text, error);
    }
    arena_free(&arena);
    return saved;
}
