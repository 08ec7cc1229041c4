/* One case, at one subgroup size, under --depth exhaustive. */
#pragma once

#include "execute/executor.h"
#include "ir/case.h"
#include "oracle/verdict.h"

/* The case must be supported, and sweep_validation_error must have none. The verdict is filled in,
 * with a message, if the result is TARGET_OK. */
TargetResult execute_sweep(const Executor *executor, Arena *arena, const Case *subject,
                           unsigned size, Verdict *verdict, Error *error);
