/* Makes a failing case smaller for as long as it fails in the same way. */
#pragma once

#include "reduce/case_executor.h"
#include "stimulus/program.h"

/* A case, and how it went. */
typedef struct {
    const Case *subject;
    CaseResult result;
} Specimen;

typedef struct {
    bool data_too;  /* shrink the workgroup, masks and values as well as the program */
    double seconds; /* after this long, settle for what there is */
} ShrinkOptions;

typedef struct {
    Specimen smallest; /* has pinned trials unless the failure needs the generated ones */
    unsigned runs;
    bool flaky; /* it goes wrong on some runs only */
    bool out_of_time;
} Shrunk;

/* Everything goes into the arena. Fails only if the lab does. */
bool shrink(Lab *lab, Arena *arena, const Specimen *failure, ShrinkOptions options, Shrunk *shrunk,
            Error *error);

/* Runs a case up to `looks` times, until it warns or goes wrong. */
bool look_for_failure(Lab *lab, Arena *arena, Specimen *specimen, unsigned looks, Error *error);

bool same_failure(const Verdict *a, const Verdict *b);

/* The program in which the specimen's result was seen. */
const Program *specimen_program(const Lab *lab, Arena *arena, const Specimen *specimen);
