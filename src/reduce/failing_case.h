/* A case that goes wrong on a device, and what shrinking leaves of one. */
#pragma once

#include "reduce/case_executor.h"
#include "stimulus/program.h"

/* A case, and how it went. */
typedef struct {
    const Case *subject;
    CaseResult result;
} FailingCase;

typedef struct {
    FailingCase smallest; /* has pinned trials unless the failure needs the generated ones */
    unsigned runs;
    bool flaky; /* it goes wrong on some runs only */
    bool out_of_time;
    bool lanes_in_order; /* on this device; known only if the data is shrunk too */
} Shrunk;

/* Runs a case up to `looks` times, until it warns or goes wrong. */
bool look_for_failure(CaseExecutor *executor, Arena *arena, FailingCase *failing, unsigned looks,
                      Error *error);

bool same_failure(const Verdict *a, const Verdict *b);

/* The program in which the failing case's result was seen. */
const Program *failing_case_program(const CaseExecutor *executor, Arena *arena,
                                    const FailingCase *failing);
