/* What the tables of operator by type show for a result. */
#pragma once

#include "results/outcome.h"

/* From worst to best. A cell shows the worst that it holds. */
typedef enum {
    MARK_WRONG,
    MARK_KNOWN,
    MARK_UNJUDGED,
    MARK_WARN,
    MARK_PASS,
    MARK_COMPILED,
    MARK_SKIP,
    MARK_COUNT
} Mark;

typedef struct {
    const char *name; /* the page's class for its colour */
    const char *symbol, *meaning;
} MarkInfo;

extern const MarkInfo mark_info[MARK_COUNT];

Mark mark_of(const CaseResult *result);

/* Whether the result shows that the driver went wrong. */
static inline bool is_driver_fault(const CaseResult *result)
{
    return result->verdict.status > STATUS_ERROR && result->verdict.blame != BLAME_FRONTEND;
}
