/* Runs a batch, and reruns parts of it until every verdict belongs to one case. */
#pragma once

#include "results/result.h"
#include "runner/attempt.h"
#include "runner/options.h"

/* Starts the message of a case that passed, and ends with the status that it had when rerolled. */
#define REROLL_NOTE "right as written, but with its batch's loads and stores rerolled it gave "

typedef struct {
    const EngineOptions *options;
    const DeviceCaps *caps;
    AttemptFunction attempt;
    void *context;
    unsigned steady_streak; /* failures in a row that every repeat confirmed; starts at 0 */
    void (*start_batch)(void *context); /* optional */
    bool unbundled;                     /* a bundle has hung, and no more are tried */
} Triage;

/* What became of one case at one size. */
typedef struct {
    Verdict verdict;
    const char *output;
    Batch reproducer; /* empty unless it goes wrong only beside other cases */
} TriageResult;

/* A result for each case, or NULL if an attempt failed. */
TriageResult *triage_size(Triage *triage, Arena *arena, Batch batch, unsigned size, Error *error);
/* The same over all of the batch's sizes. */
CaseResult *triage_batch(Triage *triage, Arena *arena, Batch batch, Error *error);
/* What trouble comes to if it doesn't return on every repeat. */
Verdict as_flake(Arena *arena, Verdict verdict);
