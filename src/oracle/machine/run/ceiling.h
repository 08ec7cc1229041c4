/* An unspecified integer or pointer may still have a ceiling, as `x & 15` has. That is how an index
 * is known to stay in range. Such a lane is both open and `computed`, and has it in its terms. */
#pragma once

#include "oracle/machine/run/registers.h"

/* The most that the lane can hold, taken as unsigned. */
static inline uint64_t reg_ceiling(const SubgroupRun *sub, Reg *r, unsigned lane, Scalar scalar)
{
    if (lanes_have(r->open & r->computed, lane))
        return reg_terms(sub, r)[lane];
    return lanes_have(r->open | r->ranged, lane) ? scalar_all_ones(scalar) : r->bits[lane];
}

/* For a lane that is open. */
static inline void reg_set_ceiling(const SubgroupRun *sub, Reg *r, unsigned lane, uint64_t ceiling)
{
    r->computed |= lane_bit(lane);
    reg_terms(sub, r)[lane] = ceiling;
}
