/* What a lane table asks of the output buffer, in a form that a reproducer can check for itself. */
#pragma once

#include "base/type.h"

/* About one scalar that one lane stored. */
typedef struct {
    unsigned lane;
    uint32_t invocation; /* that had the lane */
    size_t offset;       /* in bytes, where that invocation stores it */
    unsigned stride;     /* to where the next invocation does */
    Scalar scalar;
    uint64_t mask, bits; /* it is met if the stored bits under the mask are these */
    /* Or, if `by_value`, when the float is within `allowed` of `ideal`, or both are NaN. */
    bool by_value;
    double ideal, allowed;
    bool ruled_out; /* the other way round: these bits were wrong, and many others are right */
    bool premise;   /* not itself checked, but what the others take for granted */
} ExpectedOutput;
