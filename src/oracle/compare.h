/* Holds one result against what was expected. */
#pragma once

#include "oracle/tangle.h"
#include "oracle/verdict.h"

typedef struct {
    Status status; /* pass, warn or fail */
    const char *rule;
} Comparison;

/* For a lane that is not undefined. `scalar` is the result's. */
Comparison compare_lane(const Expected *expected, Scalar scalar, unsigned component, unsigned lane,
                        uint64_t actual);
