/* lavapipe compiles each buffer access into a loop over the lanes, so the loads and stores around a
 * batch's operations cost it more than they do. This makes one loop of each run of like accesses.
 */
#pragma once

#include "base/caps.h"
#include "cases/batch.h"
#include "shader/reroll/runs.h"

/* A case alone stays as it is written, since failures are confirmed and shrunk so. So does all
 * on other drivers, whose code for loads and stores is part of what is tested. */
bool worth_rerolling(Batch batch, const DeviceCaps *caps);

/* Every id keeps its meaning. The module must be valid. No two of its stores may reach one place
 * through different variables or from different functions, and a load at a constant offset from a
 * variable must be in range for every invocation. */
Spirv reroll_accesses(Arena *arena, Spirv spirv, RerollReach reach);
