/* "a.{b,c}" stands for "a.b" and "a.c", as in a shell. Braces don't nest. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum { MAX_BRACE_PAIRS = 8, MAX_EXPANSIONS = 10000 };

typedef struct {
    const char **items;
    size_t count;
} StringList;

/* With u8 before u16. */
void sort_naturally(StringList list);

/* Appends what the pattern stands for. The list may grow to MAX_EXPANSIONS. */
bool braces_expand(Arena *arena, const char *pattern, StringList *list, Error *error);
/* Few patterns, each of which fits a line, that stand for exactly these dotted names. */
StringList braces_fold(Arena *arena, StringList names);
