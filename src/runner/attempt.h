/* One try at some cases, at one subgroup size. */
#pragma once

#include "base/error.h"
#include "cases/batch.h"
#include "oracle/verdict.h"

typedef struct {
    Batch cases;
    unsigned size;
    Verdict *verdicts;  /* one a case; a crash or a hang is given to each */
    const char *output; /* what the driver printed meanwhile, or NULL */
    bool rerolled;      /* see shader/reroll/reroll.h */
    BatchList bundle;   /* optional: the batches that `cases` is made of; see pool/bundle.h */
    bool hung;
    bool fatal; /* it cost the worker, and not for want of resources */
} Attempt;

static inline bool lacked_resources(const Attempt *attempt)
{
    for (size_t i = 0; i < attempt->cases.count; i++)
        if (attempt->verdicts[i].resource_error)
            return true;
    return false;
}

/* Fills in the verdicts and the output. Fails only when nothing more can be run. */
typedef bool (*AttemptFunction)(void *context, Arena *arena, Attempt *attempt, Error *error);
