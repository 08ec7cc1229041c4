/* The operation table. One row says all there is to say about an operation; the rows are in
 * operations/, a file for each family. */
#pragma once

#include "base/caps.h"
#include "oracle/serial.h"

#define MODE_BIT(kind) (1u << (kind))
enum {
    SCAN_MODES = MODE_BIT(MODE_REDUCE) | MODE_BIT(MODE_INCLUSIVE) | MODE_BIT(MODE_EXCLUSIVE),
    INDEX_MODES = MODE_BIT(MODE_DYNAMIC) | MODE_BIT(MODE_CONSTANT),
};

/* The values that put an operand to the test. */
typedef enum {
    DATA_DISTINCT,     /* different in every lane */
    DATA_COMBINED,     /* made for the row's combiner */
    DATA_NEARLY_EQUAL, /* the same in all lanes, or all but one */
    DATA_FEW_VALUES,   /* each lane has one of a few near-identical values */
    DATA_BALLOT,       /* dense and sparse masks */
    DATA_SAME_BALLOT,  /* the same, but equal in all lanes as the operation demands */
    DATA_NONE,         /* there is no operand */
} DataKind;

/* For a vote that one lane can decide, what the other lanes must hold to leave it open. */
typedef enum { OPEN_NEVER, OPEN_WHILE_TRUE, OPEN_WHILE_FALSE } OpenVote;

/* The 32-bit argument, ${a}. In a constant mode it is that constant. */
typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_LANE,          /* any lane, chosen by each lane */
    ARGUMENT_SAME_LANE,     /* one lane, as the operation demands */
    ARGUMENT_QUAD_LANE,     /* one lane from 0 to 3 */
    ARGUMENT_DISTANCE,      /* below the subgroup size, chosen by each lane */
    ARGUMENT_XOR_MASK,      /* the same, but xored with the lane's number */
    ARGUMENT_SAME_DISTANCE, /* one distance, which may exceed the subgroup size */
    ARGUMENT_KEY,           /* one of a few */
} ArgumentKind;

static inline bool argument_is_uniform(ArgumentKind kind)
{
    return kind == ARGUMENT_SAME_LANE || kind == ARGUMENT_QUAD_LANE ||
           kind == ARGUMENT_SAME_DISTANCE;
}

typedef enum { RESULT_SAME, RESULT_BOOL, RESULT_BOOLS, RESULT_UINT, RESULT_BALLOT } ResultKind;

/* How an operation is written. shader/generate/step_names.h lists the ${names} that `code` and the
 * helper may use. */
typedef struct {
    const char *code;
    FeatureSet needs;
    const char *helper; /* each "FILE#SECTION" in shaders/ is placed before main() */
    bool by_component;  /* `code` takes one scalar at a time */
    /* If set, only this runs at the site, and gives a ${function}_part. After the flow, every
     * invocation runs `code` on that ${part}, or on ${function}_idle if it never got there. */
    const char *begin;
} Spelling;

/* Who bears on a lane's result. */
typedef enum {
    OPERATION_LANEWISE,  /* the lanes that run it together */
    OPERATION_WORKGROUP, /* the whole workgroup, through barriers */
    OPERATION_ATOMIC,    /* all who use the same memory cell (ir/cells.h) */
    OPERATION_QUEUE,     /* the same, and the cell is a counter */
} OperationKind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best
typedef struct {
    const char *name;
    Spelling spelling;
    OracleFunction *oracle;
    ScalarSet scalars;
    unsigned only_width; /* 0 takes scalars and all vectors */
    unsigned modes;      /* 0 if it has none */
    Combiner combiner;
    DataKind data;
    ArgumentKind argument;
    ResultKind result;
    Spelling lowered;             /* stands in where the extension or the intrinsic is missing */
    FeatureSet dynamic_needs;     /* what the dynamic mode needs besides */
    unsigned opcodes[KIND_COUNT]; /* ${opcode}, by the kind of scalar */
    unsigned least_size;          /* the smallest subgroup on which it means anything */
    /* HLSL: the instruction that it must compile to, as shader/reflection.h names it. ${I} is I or
     * F by the type, and ${S} is S, U or F. */
    const char *translation;
    /* If the result is undefined just when some lane is inactive: that lane, in GLSL. */
    const char *source;
    bool takes_other;     /* ${y}, equal in all lanes */
    bool partial;         /* some lanes' integer results may be undefined */
    bool whole_subgroups; /* undefined unless full subgroups reach it in uniform control flow */
    bool branches;        /* its code has a divergent branch, after which lanes must rejoin */
    bool subtracts;       /* it takes its operand away from its memory cell */
    bool other_sign;      /* its opcode reads a signed type as unsigned, or the reverse */
    OpenVote open;
    OperationKind kind;
    AccessFunction *access; /* what it does to its memory cell */
} Operation;

typedef enum { LANGUAGE_GLSL, LANGUAGE_HLSL, LANGUAGE_COUNT } Language;

typedef struct {
    const char *name;
    const char *summary;
    const Operation *operations;
    size_t operation_count;
    bool all_fields; /* its case names keep the type even where there is only one */
    Language language;
} Family;

const Operation *operation_named(const Family *family, const char *name);

static inline bool operation_compares(const Operation *operation)
{
    return combiner_kind(operation->combiner) == COMBINER_EXTREME ||
           operation->data == DATA_NEARLY_EQUAL;
}

/* Whether it has an operand that is not a ballot, which can then come from any origin. */
static inline bool operation_takes_value(const Operation *operation)
{
    DataKind data = operation->data;
    return data != DATA_BALLOT && data != DATA_SAME_BALLOT && data != DATA_NONE;
}

bool operation_takes_mode(const Operation *operation, Mode mode);
bool operation_takes_scalar(const Operation *operation, Scalar scalar);
bool operation_takes_width(const Operation *operation, ValueType type);
/* True if it takes just one type, which is stored. One that names none counts as taking u32. */
bool operation_only_type(const Operation *operation, ValueType *type);
ValueType result_type(ResultKind result, ValueType operand);
