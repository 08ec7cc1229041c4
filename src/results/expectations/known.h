/* Lists of statuses and patterns, which --known takes as well as the records of bugs. They excuse
 * whatever went wrong in a case. docs/known-bugs.md describes the format:
 *
 *     rule: An exclusive scan gives the first lane the identity (SPIR-V, Group Operation).
 *     fail        khr.min.exclusive.i64*
 *     fail,crash  khr.max.exclusive.i64*  size=64 chip=gfx10,gfx11 */
#pragma once

#include "base/memory.h"
#include "results/expectations/list_file.h"
#include "results/result.h"

typedef struct {
    const char *path;
    unsigned line;
    size_t rule; /* an index into the list's rules */
    const char *pattern;
    const char *chips; /* with commas between; NULL for every device */
    unsigned size;     /* 0 for every size */
    unsigned statuses; /* a bit for each Status */
    /* Results so far that it covers and that passed, though it doesn't allow for that. */
    size_t passed;
    const char *first_passed;
} KnownEntry;

typedef struct {
    const char *text;
    size_t cases; /* marked as known so far */
} KnownRule;

/* `KnownFaults known = {0}` is empty. */
typedef struct {
    KnownEntry *entries;
    size_t count;
    KnownRule *rules;
    size_t rule_count;
} KnownFaults;

/* Adds the file's entries to those already there. */
bool known_parse(KnownFaults *known, Arena *arena, ListFile file, Error *error);
/* Drops the entries that are for other AMD chips than this one, which may be "". */
void known_keep_chip(KnownFaults *known, const char *chip);
const KnownEntry *known_find(const KnownFaults *known, const char *name, unsigned size,
                             Status status);
/* Sets result->known, and counts the result in the rules and entries that it touches. */
void known_mark(KnownFaults *known, Arena *arena, CaseResult *result);
