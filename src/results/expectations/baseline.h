/* deqp-runner's baseline: `name,Status` or `name,Status,seconds` a line. */
#pragma once

#include "base/text.h"
#include "oracle/verdict.h"
#include "results/expectations/list_file.h"

enum { BASELINE_MAX_ENTRIES = 1000 * 1000 };

typedef struct {
    const char *name;
    Status status;
    unsigned line;
    bool ran; /* in this run, with `outcome` */
    Status outcome;
} BaselineEntry;

/* `Baseline baseline = {0}` is empty. */
typedef struct {
    ListFile file;
    BaselineEntry *entries; /* by name */
    size_t count;
} Baseline;

/* The file's text must outlive the baseline. */
bool baseline_parse(Baseline *baseline, Arena *arena, ListFile file, Error *error);
BaselineEntry *baseline_find(const Baseline *baseline, const char *name);
/* Whether the entry, which may be NULL, says that the case goes wrong in this way. */
bool baseline_allows(const BaselineEntry *entry, Status status);

/* "Fail" */
const char *baseline_status_name(Status status);
/* Only the driver's and the front end's failures belong in a baseline. */
static inline bool baseline_can_hold(Status status)
{
    return status > STATUS_ERROR;
}

/* The text of `old` brought up to date. Comments stay, and so do entries that did not run or still
 * hold. Each of `failures` that the rest doesn't allow for is added at the end, in order of name.
 */
void baseline_write(Text *text, const Baseline *old, BaselineEntry *failures, size_t count);
