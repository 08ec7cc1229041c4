/* What takes an operation's result. Compilers fuse the last step of a scan with its consumer. */
#pragma once

#include "ir/operation.h"

typedef struct {
    const char *name;
    const char *code; /* ${r} is the result, and ${y} another value of its type */
    OracleFunction *oracle;
    ScalarSet scalars;
    ResultKind result;
    FeatureSet needs;
    bool takes_other; /* its code has ${y} */
    bool crosses_lanes;
} Consumer;

/* The first, `none`, stores the result as it is. */
extern const Consumer consumers[];
extern const size_t consumer_count;

const Consumer *consumer_named(const char *name);
