/* The cases under one heading of `diff`, grouped by bug. */
#pragma once

#include "report/run_set.h"

typedef struct {
    const Cause *cause; /* NULL for cases that went wrong on neither side */
    Words lines;
} ChangeGroup;

/* `ChangeList list = {0}` is empty. */
typedef struct {
    ChangeGroup *groups;
    size_t group_count;
    NameSet keys;
    Arena arena;
} ChangeList;

/* `wrong` is the side of the change that went wrong, or NULL. A case that shows two bugs is listed
 * under both. */
void change_list_add(ChangeList *list, const RunCase *wrong, const char *line);
/* Adds the lines, new bugs first, and empties the list. */
void change_list_finish(ChangeList *list, Text *text, size_t most_listed);
