/* A worker's side of a bundle (bundle.h). */
#pragma once

#include "execute/execute.h"

/* execute_batch for each batch, on threads that take the turn that the executor's target was opened
 * with. `verdicts` has one for each case of each batch in turn. */
bool execute_bundle(const Executor *executor, TargetTurn *turn, Arena *arena, BatchList bundle,
                    unsigned size, Verdict *verdicts);
