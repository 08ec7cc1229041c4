#include "target/selector.h"

#include <strings.h>

static const char *const *row_at(SelectorTable table, size_t index)
{
    return (const void *)((const char *)table.rows + index * table.row_size);
}

const void *selector_find(SelectorTable table, const char *selector, Error *error)
{
    for (size_t i = 0; i < table.count; i++)
        if (strcasecmp(*row_at(table, i), selector) == 0)
            return row_at(table, i);
    error_set(error, "there is no target '%.64s'; %s are", selector, table.title);
    for (size_t i = 0; i < table.count; i++)
        error_set(error, "%s%s %s", error->text, i ? "," : "", *row_at(table, i));
    return NULL;
}
