#include "report/change_list.h"

#include "base/escape.h"
#include "report/describe.h"
#include "report/describe_cause.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A bug gets this share of the lines that a heading without bugs has. */
enum { LINES_DIVISOR = 4 };

static void add_to_group(ChangeList *list, const Cause *cause, const char *line)
{
    /* By address, since the old run and the new one each have their own causes. */
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)cause);
    size_t position = name_set_intern(&list->arena, &list->keys, key);
    if (position == list->group_count)
        ARENA_PUSH(&list->arena, list->groups, list->group_count)->cause = cause;
    Words *lines = &list->groups[position].lines;
    *ARENA_PUSH(&list->arena, lines->items, lines->count) = line;
}

void change_list_add(ChangeList *list, const RunCase *wrong, const char *line)
{
    line = arena_strdup(&list->arena, line);
    if (!wrong)
        add_to_group(list, NULL, line);
    for (size_t i = 0; wrong && i < wrong->cause_count; i++)
        add_to_group(list, wrong->causes[i], line);
}

/* Cases without a bug come first, so that they seem to belong to none. */
static int compare_groups(const void *left, const void *right)
{
    const ChangeGroup *a = left, *b = right;
    if (!a->cause || !b->cause)
        return !b->cause - !a->cause;
    if (a->cause->rank != b->cause->rank)
        return a->cause->rank < b->cause->rank ? -1 : 1;
    return strcmp(a->lines.items[0], b->lines.items[0]);
}

static void add_bug_line(Text *text, const ChangeGroup *group)
{
    const Cause *cause = group->cause;
    size_t count = group->lines.count;
    text_add(text, "  ");
    describe_title(text, cause);
    text_add(text, " (");
    add_printable(text, cause->bug.id);
    text_add(text, cause->bug.id ? "; " : "");
    if (count < cause->count)
        text_printf(text, "%s of its %s cases)\n", figure(count).text, figure(cause->count).text);
    else if (count > 1)
        text_printf(text, "all its %s cases)\n", figure(count).text);
    else
        text_add(text, "its only case)\n");
}

static void add_group(Text *text, const ChangeGroup *group, size_t most_listed)
{
    const char *indent = group->cause ? "  " : "";
    size_t most_lines = group->cause ? most_listed / LINES_DIVISOR : most_listed;
    if (group->cause)
        add_bug_line(text, group);
    for (size_t i = 0; i < MIN(group->lines.count, most_lines); i++)
        text_printf(text, "%s  %s\n", indent, group->lines.items[i]);
    text_add(text, group->lines.count > most_lines ? indent : "");
    describe_unlisted(text, group->lines.count, most_lines);
}

void change_list_finish(ChangeList *list, Text *text, size_t most_listed)
{
    if (list->group_count)
        qsort(list->groups, list->group_count, sizeof *list->groups, compare_groups);
    for (size_t i = 0; i < MIN(list->group_count, most_listed); i++)
        add_group(text, &list->groups[i], most_listed);
    if (list->group_count > most_listed) {
        size_t unlisted = list->group_count - most_listed;
        text_printf(text, "  and %s more bug%s; --all lists them\n", figure(unlisted).text,
                    plural(unlisted));
    }
    arena_free(&list->arena);
    *list = (ChangeList){0};
}
