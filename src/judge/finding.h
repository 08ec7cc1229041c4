/* Something wrong in one trial, and how its lanes and values are shown. */
#pragma once

#include "base/memory.h"
#include "oracle/tangle.h"
#include "oracle/verdict.h"

typedef struct {
    Status status;
    const char *rule;
    LaneMask active, wrong;
} Finding;

const char *format_lanes(Arena *arena, LaneMask lanes);
/* Components `first` to `first + count - 1` of a lane. */
const char *format_values(Arena *arena, Scalar scalar, const LaneValues *values, unsigned lane,
                          unsigned first, unsigned count, bool hex);
