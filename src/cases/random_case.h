/* Random programs. One is named fuzz.SEED.INDEX, and the name alone decides its shader and data,
 * so a finding on one device can be tried on any other that has the features. */
#pragma once

#include "base/memory.h"
#include "ir/case.h"

#define RANDOM_CASE_PREFIX "fuzz."

/* An even index gives steps in a flow tree, which are always legal. An odd one gives a whole shader
 * (cases/random_dataflow.h). */
const Case *random_case(Arena *arena, uint64_t seed, uint64_t index);
/* NULL if that is not the name of one. */
const Case *random_case_named(Arena *arena, const char *name);
