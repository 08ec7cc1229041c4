/* Groups the cases that did not pass. A recorded bug is one cause, however it shows. Other cases
 * share a cause if they break the same rule in the same way. */
#pragma once

#include "cases/name_set.h"
#include "report/case_parts.h"
#include "report/mark.h"
#include "results/bugs/bug.h"

/* In the order of a report. */
typedef enum {
    CAUSE_NEW,        /* a bug of the driver that nothing excuses */
    CAUSE_KNOWN,      /* one that is known or expected */
    CAUSE_LOWERED,    /* one that only lowered cases show */
    CAUSE_NOT_DRIVER, /* the front end's, or an error */
    CAUSE_WARNING,
    CAUSE_SKIP,
    CAUSE_KIND_COUNT
} CauseKind;

extern const char *const cause_headings[CAUSE_KIND_COUNT];

typedef struct {
    const char *key;
    BugMention bug;    /* without an id if none is recorded; with `why_not` if it excuses nothing */
    const Bug *record; /* optional: what this version of wavects knows of that bug */
    size_t count;
    size_t rank;       /* its position, once sorted */
    unsigned statuses; /* a bit for each among its cases */
    CaseResult simplest;
    Words parts[PART_COUNT]; /* the families, operations, modes and types among them */
    Arena simplest_arena;
} Cause;

CauseKind cause_kind(const Cause *cause);

static inline bool is_excused_bug(const Cause *cause)
{
    return cause->bug.id && !cause->bug.why_not;
}

/* A result has a cause for each bug that it shows, and none if it passed. */
enum { MOST_CAUSES = 8 };
typedef struct {
    const Cause *items[MOST_CAUSES];
    size_t count;
} ResultCauses;

/* `CauseSet causes = {0}` is empty. */
typedef struct {
    Cause **items;
    size_t count;
    NameSet keys; /* numbered as the items are, until those are sorted */
    Arena arena;
} CauseSet;

ResultCauses cause_set_add(CauseSet *causes, const CaseResult *result, const CaseParts *name);
/* By kind, and then by how much they matter. No result may be added after it. */
void cause_set_sort(CauseSet *causes);
void cause_set_free(CauseSet *causes);

/* The rule broken, or else the message; never NULL. */
const char *result_reason(const CaseResult *result);
