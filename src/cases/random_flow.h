/* Random flow trees. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "ir/flow/flow.h"

/* Analysed, and named INLINE_FLOW. */
const Flow *random_flow(Arena *arena, Random *random);
