/* Counts a run's results and groups them by cause, one result at a time. Passing cases take no
 * memory. The outcome does not depend on their order. */
#pragma once

#include "base/text.h"
#include "report/cause.h"

typedef struct {
    size_t counts[STATUS_COUNT]; /* without those in `frontend` */
    size_t frontend;             /* went wrong by the shader compiler's fault */
    size_t new_in_frontend;      /* those of them that are neither known nor expected */
    size_t known, expected;      /* of the driver's faults; none is counted as both */
    uint64_t lanes;
} Tally;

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

/* `Summary summary = {0}` is empty. */
typedef struct {
    size_t count, unexpected_passes;
    Tally by_via[VIA_COUNT];
    Tally driver; /* all but the lowered results: what the driver is judged by */
    FamilyRow **families;
    size_t family_count;
    CauseSet causes;

    Arena arena;
    NameSet family_keys; /* numbered as the families are, until they are sorted */
} Summary;

ResultCauses summary_add(Summary *summary, const CaseResult *result);
/* Orders the families and the causes. No result may be added after it. */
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
