/* deqp-runner's skips and flakes files: an unanchored regular expression a line. */
#pragma once

#include "base/memory.h"
#include "results/expectations/list_file.h"

enum { REGEX_MAX_COUNT = 10000, REGEX_MAX_NESTING = 32 };

/* `RegexList list = {0}` is empty. */
typedef struct {
    Arena arena;
    struct Regex *items;
    size_t count;
} RegexList;

/* Free the list even if this fails. */
bool regex_list_parse(RegexList *list, ListFile file, Error *error);
/* The first expression that matches part of the name, or NULL. */
const char *regex_list_match(const RegexList *list, const char *name);
void regex_list_free(RegexList *list);
