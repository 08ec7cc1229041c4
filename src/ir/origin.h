/* Where an operand comes from. Compilers take shortcuts for operands that they know to be
 * constant, uniform or narrow, and equal values loaded by each lane never reach those. */
#pragma once

#include "ir/operation.h"

typedef enum {
    SOURCE_LANES,      /* a buffer, with the operation's own kind of data */
    SOURCE_REPEATABLE, /* a buffer, with values that stay exact when all lanes hold one of them */
    SOURCE_LITERAL,    /* one such value, in the code */
    SOURCE_SPEC,       /* in specialization constants */
    SOURCE_PUSH,       /* in push constants */
    SOURCE_NONE,
} Source;

/* What one component of an operand is made from. */
typedef struct {
    Scalar scalar;
    LaneMask present;
    const uint32_t *control;
    const uint64_t *loaded;           /* each lane's value from the buffer, or the constant */
    const uint64_t *workgroup_values; /* the buffer's first two values for this workgroup */
    unsigned iteration;               /* of the innermost counted loop */
    uint32_t earlier_results;         /* the sum that `fed` keeps, for the lane in question */
} OriginFacts;

typedef struct {
    const char *name;
    const char *summary;
    const char *before_flow; /* the value of a variable, ${v}, set while all lanes are together */
    const char *at_site;     /* the operand; NULL for ${v} itself */
    /* The same on the host; NULL for the loaded value. */
    uint64_t (*value)(const OriginFacts *facts, unsigned lane);
    Source source;
    ScalarSet scalars;
    FeatureSet needs;
    bool same_everywhere;  /* `value` need only be asked about one lane */
    bool per_workgroup;    /* `value` reads `workgroup_values` */
    bool carries_infinity; /* it is one value, and only loaded */
    bool needs_loop;
    bool feeds_back;
} Origin;

/* The first is `varying`. */
extern const Origin origins[];
extern const size_t origin_count;

const Origin *origin_named(const char *name);

/* A small whole number in the type, as the shader's constructor makes it. */
uint64_t scalar_from_count(Scalar scalar, uint32_t count);
