/* The tables in shaders/context/, from which the context family and dataflow programs are made. */
#pragma once

#include "base/glsl_text.h"
#include "base/type_set.h"
#include "base/words.h"
#include "ir/operation.h"

enum { CONTEXT_LEAST_SIZE = 4 };

/* The words that the tables have beside types; docs/contexts.md explains them. */
typedef enum {
    /* A row with one of these takes only the operations that have it too. */
    TAG_VARYING = 1 << 0,
    TAG_DISTANCE = 1 << 1,
    TAG_UNIFORM = 1 << 2,
    TAG_EDGE = 1 << 3,
    TAG_LANEWISE = 1 << 4,
    TAG_SAME = 1 << 5,
    TAG_VECTOR = 1 << 6,
    TAG_BALLOT = 1 << 7,
    DEMANDING_TAGS = (1 << 8) - 1,

    TAG_SIGNS = 1 << 8,
    TAG_SCALAR = 1 << 9,
    TAG_LANES_ONLY = 1 << 10,
    TAG_INEXACT = 1 << 11,
    TAG_PRESERVED = 1 << 12,
    TAG_MAXIMAL = 1 << 13,
    TAG_DIVERGENT = 1 << 14,
    TAG_ONCE = 1 << 15,
    TAG_SAMPLED = 1 << 16,
    TAG_ALWAYS = 1 << 17,
    TAG_SIZE8 = 1 << 18,
    TAG_SIZE32 = 1 << 19,

    /* These are found in the code. */
    TAG_WHOLE = 1 << 20,       /* it has the operation in it, as OP */
    TAG_FLOW = 1 << 21,        /* it has branches, barriers or atomics */
    TAG_BARRIER = 1 << 22,     /* all invocations must reach it */
    TAG_SUBGROUP = 1 << 23,    /* it has a subgroup operation of its own */
    TAG_CHOSEN_LANE = 1 << 24, /* which reads a lane that may be inactive */
} ContextTag;

typedef struct {
    ScalarSet scalars;
    ScalarSet named; /* those that were listed one by one */
    unsigned tags;
} ContextKind;

typedef struct {
    const char *name;
    ContextKind kind;
    GlslTokens code, argument;
    GlslTokens defined; /* the condition under which the result is; none if it always is */
    ResultKind result;
    FeatureSet needs; /* beyond what its words say */
    Words without;    /* rows in which nothing, or too little, would be promised */
} ContextOperation;

typedef enum {
    SIDE_PRODUCER,
    SIDE_LANE,
    SIDE_CONSUMER,
    SIDE_PLACE,
    SIDE_COMBINATION,
    SIDE_COUNT
} ContextSide;

typedef struct {
    const char *name;
    ContextKind kind;
    GlslTokens outside; /* goes before main() */
    GlslTokens code;
} ContextRow;

typedef struct {
    ContextRow *items;
    size_t count;
} ContextRows;

typedef struct {
    ContextOperation *operations;
    size_t operation_count;
    ContextRows sides[SIDE_COUNT];
    ContextRows flows, aliases, locals, globals;
} ContextTable;

/* Read on the first call, and kept. */
const ContextTable *context_table(void);

/* One operation and what is round it. A case has one row. A statement of a random program may have
 * several, unless one is whole. */
typedef struct ContextUse {
    const ContextOperation *operation;
    Scalar scalar;
    const ContextRow *rows[SIDE_COUNT];
} ContextUse;

/* A ballot counts as a bool, which its operand is. */
Scalar context_result(const ContextUse *use);
/* Those of all its rows. */
unsigned context_tags(const ContextUse *use);
/* The smallest subgroup in which it means anything. */
unsigned context_least_size(const ContextUse *use);
/* Whether the row goes with the use's operation and type. */
bool context_takes(const ContextUse *use, ContextSide side, const ContextRow *row);
