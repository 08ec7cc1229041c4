/* deqp-runner's skips and flakes files: an unanchored regular expression a line. */
#pragma once

#include "base/memory.h"
#include "base/words.h"
#include "results/expectations/list_file.h"

enum { REGEX_MAX_COUNT = 10000, REGEX_MAX_NESTING = 32, REGEX_MAX_COMPILED_MIB = 32 };

typedef struct {
    const char *source;
    const char *path;
    unsigned line;
    void *code;
} Regex;

/* `RegexList list = {0}` is empty. */
typedef struct {
    Arena arena;
    Regex *items;
    size_t count;
    size_t compiled_bytes;
} RegexList;

/* Adds the file's expressions to those already there. Free the list even if this fails. */
bool regex_list_parse(RegexList *list, ListFile file, Error *error);
/* The first expression that matches part of the name, or NULL. */
const char *regex_list_match(const RegexList *list, const char *name);
/* The position of the first name that it matches, or the number of names. */
size_t regex_find(const Regex *regex, Words names);
void regex_list_free(RegexList *list);
