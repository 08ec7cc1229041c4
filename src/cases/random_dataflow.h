/* Random programs in which results flow on: into operands, lane arguments, addresses, conditions
 * and atomics. Their statements are rows of the context tables. */
#pragma once

#include "base/random.h"
#include "ir/case.h"

/* It needs no more than these features. */
Case *random_dataflow(Arena *arena, Random *random, const char *name, FeatureSet features);
