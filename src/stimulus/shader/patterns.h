/* Data under which a wrong rewrite shows at any subgroup size. Random bits would not do: over 64
 * lanes their product and their AND are 0, and they are never all equal. */
#pragma once

#include "base/random.h"
#include "base/type.h"

/* `place` is below PATTERN_PERIOD. */
uint64_t pattern_value(Random stream, Scalar scalar, size_t place);

/* The same for random bits, of which the lowest says whether a lane is active. */
uint64_t mask_value(Random stream, size_t place);
