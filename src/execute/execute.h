/* One batch, at one subgroup size, in this process: generate, compile, dispatch, judge. */
#pragma once

#include "cases/batch.h"
#include "execute/executor.h"
#include "oracle/verdict.h"

/* Fills verdicts[i] for batch.items[i], with strings in the arena. Unsupported cases skip, as do
 * those whose HLSL the front end rejects, and the rest share a shader. Trouble that can't be pinned
 * on one case (the shader was refused, the device was lost) is given to each of them, so the caller
 * splits a batch in which anything went wrong. Returns false if the target is of no further use. */
bool execute_batch(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                   Verdict *verdicts);

/* How the case runs on the device, whether or not it gets as far as a verdict. */
Via case_via(const Case *subject, const DeviceCaps *caps);
