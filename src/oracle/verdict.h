/* What became of one case at one subgroup size. */
#pragma once

#include "oracle/expected_output.h"
#include "oracle/symptom.h"

/* From best to worst: a case's own status is the worst over its sizes. */
typedef enum {
    STATUS_SKIP,
    STATUS_PASS,
    STATUS_WARN,
    STATUS_ERROR,
    STATUS_FLAKE,
    STATUS_FAIL,
    STATUS_TIMEOUT,
    STATUS_CRASH,
    STATUS_COUNT
} Status;

typedef enum { VIA_NATIVE, VIA_LOWERED, VIA_EMULATED, VIA_ORACLE, VIA_COMPILED, VIA_COUNT } Via;
typedef enum { BLAME_NONE, BLAME_DRIVER, BLAME_FRONTEND, BLAME_COUNT } Blame;

/* Names as results.jsonl spells them; BLAME_NONE's is empty. */
extern const char *const status_names[STATUS_COUNT];
extern const char *const via_names[VIA_COUNT];
extern const char *const blame_names[BLAME_COUNT];

/* The `where` of evidence whose rows are places in buffers, and not lanes. */
#define BY_BYTE_OFFSET "buffer words, by byte offset"

#define COMPILED_LABEL "compiled, not run"

/* As people read it. */
static inline const char *via_label(Via via)
{
    return via == VIA_COMPILED ? COMPILED_LABEL : via_names[via];
}

static inline bool status_went_wrong(Status status)
{
    return status >= STATUS_ERROR;
}

/* One line of the lane table. Strings are never NULL; one with nothing to say is empty. */
typedef struct {
    unsigned lane;
    bool active, wrong;
    const char *input, *expected, *actual;
} LaneRow;

/* The smallest trial that went wrong. There is none when row_count is 0. */
typedef struct {
    unsigned trial;
    const char *where; /* "component 2, site 1, iteration 0", or empty */
    LaneRow *rows;
    size_t row_count;
    ExpectedOutput *expected_outputs; /* only where the judge ran: results files don't hold them */
    size_t expected_output_count;
} Evidence;

/* The size of a case's machine code. All zero when it was not measured. Only AMD's has SGPRs. */
typedef struct {
    unsigned instructions, vgprs, sgprs;
} CodeCost;

/* Strings are NULL when there is nothing to say. */
typedef struct {
    Status status;
    Via via;
    Blame blame;
    CodeCost cost;
    uint64_t lanes;       /* lane results compared */
    uint64_t wrong_lanes; /* of those, how many earned the status */
    const char *rule;     /* the rule broken, with its source; the same text for the same cause */
    const char *message;  /* this case's own detail: the missing feature, the signal, the error */
    Evidence evidence;
    bool resource_error; /* an error because memory ran out, or the worker was killed */
    Symptoms
        symptoms; /* of all that earned the status, which may be more than the evidence shows */
} Verdict;
