/* lavapipe compiles each buffer access into a loop over the lanes, so the loads and stores around a
 * batch's operations cost it more than they do. This makes one loop of each run of like accesses.
 */
#pragma once

#include "base/caps.h"
#include "base/memory.h"
#include "base/spirv.h"
#include "cases/batch.h"

typedef enum {
    /* Stores move to the end of their block. Loads stay, as they are the operands under test. */
    WITHIN_BLOCK,
    /* Loads move to the start of their function, and stores to its end. */
    WITHIN_FUNCTION,
} RerollReach;

/* A case alone stays as it is written, since verdicts and reproducers come from that. So does all
 * on other drivers, whose code for loads and stores is part of what is tested. */
bool worth_rerolling(Batch batch, const DeviceCaps *caps);

/* Every id keeps its meaning. The module must be valid. No two
 * of its stores may reach one place through different views or variables, and a load at a constant
 * offset from a variable must be in range for every invocation. */
Spirv reroll_accesses(Arena *arena, Spirv spirv, RerollReach reach);
