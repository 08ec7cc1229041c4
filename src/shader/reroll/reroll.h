/* lavapipe compiles each buffer access into a loop over the lanes, so the loads and stores around a
 * batch's operations cost it more than they do. This makes one loop of each run of like accesses. */
#pragma once

#include "base/caps.h"
#include "base/memory.h"
#include "base/spirv.h"

/* How far an access may move. */
typedef enum { WITHIN_BLOCK, WITHIN_FUNCTION } RerollReach;

/* Other drivers gain nothing, and their code for loads and stores is part of what is tested. */
bool device_wants_rerolling(const DeviceCaps *caps);

/* Loads move up and stores down, and every id keeps its meaning. The module must be valid. No two of
 * its stores may reach one place through different views or variables, and a load at a constant
 * offset from a variable must be in range for every invocation. */
Spirv reroll_accesses(Arena *arena, Spirv spirv, RerollReach reach);
