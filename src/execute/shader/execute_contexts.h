/* Cases of the context family at one subgroup size: those that the device supports share a shader.
 */
#pragma once

#include "cases/batch.h"
#include "execute/executor.h"
#include "oracle/verdict.h"

/* Sets all of each verdict but `via`. */
TargetResult execute_contexts(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                              Verdict *verdicts);
