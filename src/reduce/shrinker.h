/* The search that shrinks steps and whole shaders alike: edit the smallest case, run the candidate,
 * and keep it if it still fails. */
#pragma once

#include "base/text.h"
#include "cases/name_set.h"
#include "reduce/edits.h"
#include "reduce/failing_case.h"
#include "reduce/shader/examine.h"

typedef struct {
    CaseExecutor *executor;
    Arena *arena;
    Shrunk *shrunk;
    Error *error;
    double deadline;
    NameSet tried; /* digests of cases */
    bool broken;   /* the executor failed, and the search winds down */
    /* The most that a whole shader may have. */
    Openness openness;
    unsigned uniform_operands;
} Shrinker;

/* Makes the candidate the smallest so far, if it is fit to be. */
typedef bool Adoption(Shrinker *shrinker, const Case *candidate);
/* Whether a candidate's failure counts as that of the smallest. */
typedef bool Likeness(const Verdict *seen, const Verdict *smallest);

/* It has no deadline yet, and allows any shader. */
Shrinker shrinker_start(CaseExecutor *executor, Arena *arena, Shrunk *shrunk, Error *error);
bool shrinker_must_stop(Shrinker *shrinker);
/* Whether no earlier candidate was spelled so. Frees the text. */
bool shrinker_is_new(Shrinker *shrinker, Text *spelling);
/* Runs the case, several times if the failure is flaky, and sets its result. */
bool shrinker_fails_alike(Shrinker *shrinker, FailingCase *failing, Likeness *alike);
/* Makes a copy of the candidate the smallest so far, if it fails alike. */
bool shrinker_try(Shrinker *shrinker, const Case *candidate, Likeness *alike);

/* Each returns whether any try was adopted. A list of edits ends with NULL. */
bool shrinker_apply(Shrinker *shrinker, Edit *edit, Adoption *adopt);
bool shrinker_apply_all(Shrinker *shrinker, Edit *const *edits, Adoption *adopt);
