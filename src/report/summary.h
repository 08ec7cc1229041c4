/* Counts a run's results and groups them by cause, one result at a time. Passing cases take no
 * memory. The outcome does not depend on their order. */
#pragma once

#include "base/text.h"
#include "cases/name_set.h"
#include "report/case_parts.h"
#include "results/outcome.h"

typedef struct {
    size_t counts[STATUS_COUNT]; /* without those in `frontend` */
    size_t frontend;             /* went wrong by the shader compiler's fault */
    size_t known, expected;      /* of the driver's faults; none is counted as both */
    uint64_t lanes;
} Tally;

/* Whether the result shows that the driver went wrong. */
static inline bool is_driver_fault(const CaseResult *result)
{
    return result->verdict.status > STATUS_ERROR && result->verdict.blame != BLAME_FRONTEND;
}

size_t tally_faults(const Tally *tally);
/* Cases in which the driver was found right or wrong. */
size_t tally_judged(const Tally *tally);

/* A tally as the columns of a table: each status, then the front end's faults. */
enum { TALLY_COLUMNS = STATUS_COUNT + 1 };
const char *tally_column_name(size_t column);
size_t tally_column(const Tally *tally, size_t column);

typedef struct {
    const char *family;
    Via via;
    Tally tally;
} FamilyRow;

/* Cases that did not pass, for one reason. */
typedef struct {
    const char *key;
    size_t count;
    size_t rank; /* its position, once sorted */
    CaseResult simplest;
    Words parts[PART_COUNT]; /* the families, operations, modes and types among them */
    Arena simplest_arena;
} Cause;

/* A known bug, and the cases that it excused. */
typedef struct {
    const char *id, *title;
    size_t count;
    const char *example; /* the first in natural order */
} BugRow;

/* `Summary summary = {0}` is empty. */
typedef struct {
    size_t count, unexpected_passes;
    Tally by_via[VIA_COUNT];
    Tally driver; /* native and emulated results: what the driver is judged by */
    FamilyRow **families;
    size_t family_count;
    Cause **causes;
    size_t cause_count;
    BugRow *bugs;
    size_t bug_count;

    Arena arena;
    NameSet family_keys, cause_keys, bug_keys; /* numbered as those are, until they are sorted */
} Summary;

/* Returns the result's cause, or NULL for a pass. */
const Cause *summary_add(Summary *summary, const CaseResult *result);
/* Orders families by name, and causes and bugs by how much they matter. No result may be added
 * after it. */
void summary_sort(Summary *summary);
void summary_free(Summary *summary);

/* Rare columns are left out when they would hold only zeros. */
bool summary_shows(const Summary *summary, size_t column);

typedef enum {
    STANDING_RIGHT,
    STANDING_UNSETTLED, /* no fault, but the run is not whole or some cases could not be judged */
    STANDING_KNOWN,     /* only faults that are known or expected */
    STANDING_WRONG,
    STANDING_COUNT
} Standing;

Standing summary_standing(const Summary *summary, bool whole);

/* The rule broken, or else the message; never NULL. */
const char *result_reason(const CaseResult *result);
