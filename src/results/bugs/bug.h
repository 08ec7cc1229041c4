/* The records of known bugs, whose format docs/known-bugs.md describes:
 *
 *     bug: aco-find-lsb
 *     title: FindLSB of a divergent ballot stores a stale register
 *     component: ACO
 *     found: radv-22.3.6
 *     reproducer: pinned.find-lsb
 *     symptom: ballot.find-lsb
 *     cases: ballot.find-lsb.*.varying* */
#pragma once

#include "results/expectations/braces.h"
#include "results/expectations/list_file.h"

enum { MAX_BUGS = 1000 };

typedef struct {
    const char *id, *title, *component;
    const char *about; /* the rule and the cause, in sentences; may be empty */
    StringList found;  /* drivers' ids, with or without the chip */
    StringList reproducers;
    StringList symptoms;    /* each a glob for the rule, then globs for words that must be there */
    StringList cases;       /* globs for the cases that have what it needs; empty for all */
    StringList batch_cases; /* more of them, in which the rest of the shader decides */
    unsigned size;          /* the only subgroup size that has it, or 0 */
    /* What else decides whether a case shows it: "batch", "cpu" or NULL. */
    const char *depends;
    unsigned line; /* of its file, where the record starts */
} Bug;

/* `BugList bugs = {0}` is empty. */
typedef struct {
    Bug *items;
    size_t count;
} BugList;

/* Whether the file holds records, and not a list of statuses and patterns. */
bool is_bug_file(ListFile file);
/* Adds the file's records to those already there. */
bool bugs_parse(BugList *bugs, Arena *arena, ListFile file, Error *error);
bool bugs_load_built_in(BugList *bugs, Arena *arena, Error *error);
const Bug *bug_with_id(BugList bugs, const char *id);

/* A driver's id, or the front end's, taken apart. */
typedef struct {
    const char *whole;   /* "radv-llvm-22.3.6-gfx9" */
    const char *release; /* "radv-llvm-22.3.6" */
    const char *chip;    /* "gfx9", or empty */
} DriverId;

DriverId driver_id(Arena *arena, const char *id);
bool bug_was_found_in(const Bug *bug, DriverId driver);
/* Whether it was found in any version of this driver, on any chip. */
bool bug_concerns(const Bug *bug, DriverId driver);

bool bug_reaches_case(const Bug *bug, const char *name);
/* Whether something beside the case itself decides if it shows the bug. */
bool bug_comes_and_goes_in(const Bug *bug, const char *name);
bool bug_has_symptom(const Bug *bug, unsigned size, const char *symptom);
