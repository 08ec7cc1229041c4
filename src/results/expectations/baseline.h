/* deqp-runner's baseline: `name,Status` or `name,Status,seconds` a line. */
#pragma once

#include "base/text.h"
#include "oracle/verdict.h"
#include "results/expectations/list_file.h"

enum { BASELINE_MAX_ENTRIES = 1000 * 1000 };

typedef struct {
    const char *name;
    Status status;
    bool any_failure; /* ExpectedFail, which deqp-runner also writes for a crash or a warning */
    const char *path;
    unsigned line;
    bool ran; /* in this run, with `outcome` */
    Status outcome;
    bool unexpected_pass;
} BaselineEntry;

/* `Baseline baseline = {0}` is empty. */
typedef struct {
    ListFile *files;
    size_t file_count;
    BaselineEntry *entries; /* by name; files that agree on a case each have an entry for it */
    size_t count;
} Baseline;

/* Adds the file's entries to those already there. The file must outlive the baseline. */
bool baseline_parse(Baseline *baseline, Arena *arena, ListFile file, Error *error);
const BaselineEntry *baseline_find(const Baseline *baseline, const char *name);
/* Notes the case's status in its entries, and returns whether that is an unexpected pass. */
bool baseline_record(Baseline *baseline, const char *name, Status status, bool listed_as_flake);
/* Whether the entry, which may be NULL, says that the case goes wrong in this way. */
bool baseline_allows(const BaselineEntry *entry, Status status);

/* "Fail" */
const char *baseline_status_name(Status status);
/* Only the driver's and the front end's failures belong in a baseline. */
static inline bool baseline_can_hold(Status status)
{
    return status > STATUS_ERROR;
}

/* The text of `file`, one of the baseline's, brought up to date. Comments stay, and so do entries
 * that did not run or still hold. Each of `failures` that the baseline doesn't allow for is added
 * at the end, in order of name. Without a file, all failures are written. */
void baseline_write(Text *text, const Baseline *baseline, const ListFile *file,
                    BaselineEntry *failures, size_t count);
