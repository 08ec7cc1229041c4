#include "runner/case_list.h"

#include "base/file.h"
#include "base/text.h"
#include "cases/selection.h"
#include "results/expectations/list_file.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Catalog catalog;
    Words *patterns;
} CaseListParser;

/* What follows a comma is dropped, so that a baseline will do as a list. */
static bool add_line(void *context, char *line, unsigned number, Error *error)
{
    (void)number;
    CaseListParser *parser = context;
    line[strcspn(line, ",")] = '\0';
    char *pattern = arena_strdup(parser->arena, drop_comment(line));
    for (char *c = pattern; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (!strpbrk(pattern, "!*?[") && !is_case_name(&parser->catalog, pattern))
        return error_set(error, "there is no case '%s'", pattern);
    *ARENA_PUSH(parser->arena, parser->patterns->items, parser->patterns->count) = pattern;
    return true;
}

bool read_case_lists(Arena *arena, Words paths, const char *cases_folder, Words *patterns,
                     Error *error)
{
    CaseListParser parser = {.arena = arena, .patterns = patterns};
    if (paths.count && !catalog_load(arena, cases_folder, &parser.catalog, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        ListFile file = {path, file_read_text(arena, path, LIST_MAX_BYTES, error)};
        size_t before = patterns->count;
        if (!file.text || !list_file_each_line(file, add_line, &parser, error))
            return false;
        /* No pattern at all would select everything. */
        if (patterns->count == before)
            return error_set(error, "%s: the list names no case", path);
    }
    return true;
}
