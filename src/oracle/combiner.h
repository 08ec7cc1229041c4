/* The combiner table: the operators of reductions, scans and atomics. */
#pragma once

#include "base/type_set.h"

/* How an operator treats its operands. The kind chooses the values that put it to the test, and for
 * floats the error bound. */
typedef enum {
    COMBINER_ABSENT,
    COMBINER_SUM,       /* every bit counts, and carries; a value has a negative */
    COMBINER_PRODUCT,   /* even factors soon make it 0 */
    COMBINER_EXTREME,   /* it gives one of its operands */
    COMBINER_ABSORBING, /* bit by bit, and one operand can settle a bit */
    COMBINER_PARITY,    /* bit by bit, and every operand counts */
} CombinerKind;

/* SPV 3.3.24 gives each instruction's identity; GL-KHR 3.8 makes the float sum's +0. */
typedef enum {
    IDENTITY_ZERO,
    IDENTITY_ONE,
    IDENTITY_ALL_ONES,
    IDENTITY_GREATEST,
    IDENTITY_LEAST,
} IdentityKind;

/* Each row: the constant's suffix; the name in case names; the kind; the identity; the types that
 * it takes; a scan in GLSL, where each family has its own SCAN_CALL; `a` and `b` combined in GLSL;
 * and the same on the host, for integers and bools. An operator is associative and commutative.
 *
 * Sums and products wrap at the type's width, as OpIAdd and OpIMul do (SPV 3.3.13). */
#define COMBINER_TABLE(ROW)                                                                        \
    ROW(ADD, "add", SUM, ZERO, NUMBERS, SCAN_CALL("Add", "${x}"), "a + b", (a + b))                \
    ROW(MUL, "mul", PRODUCT, ONE, NUMBERS, SCAN_CALL("Mul", "${x}"), "a * b", (a * b))             \
    ROW(MIN, "min", EXTREME, GREATEST, NUMBERS, SCAN_CALL("Min", "${x}"), "min(a, b)",             \
        ((a ^ sign) < (b ^ sign) ? a : b))                                                         \
    ROW(MAX, "max", EXTREME, LEAST, NUMBERS, SCAN_CALL("Max", "${x}"), "max(a, b)",                \
        ((a ^ sign) > (b ^ sign) ? a : b))                                                         \
    ROW(AND, "and", ABSORBING, ALL_ONES, INTEGERS | BOOLS, SCAN_CALL("And", "${x}"), "a & b",      \
        (a & b))                                                                                   \
    ROW(OR, "or", ABSORBING, ZERO, INTEGERS | BOOLS, SCAN_CALL("Or", "${x}"), "a | b", (a | b))    \
    ROW(XOR, "xor", PARITY, ZERO, INTEGERS | BOOLS, SCAN_CALL("Xor", "${x}"), "a ^ b", (a ^ b))

#define COMBINER_CONSTANT(suffix, ...) COMBINE_##suffix,
typedef enum { COMBINE_NONE, COMBINER_TABLE(COMBINER_CONSTANT) COMBINE_COUNT } Combiner;
#undef COMBINER_CONSTANT

typedef struct {
    CombinerKind kind;
    IdentityKind identity;
    const char *glsl;
} CombinerInfo;

/* In the header, so that a loop for one combiner has no tests on it. */
#define COMBINER_INFO(suffix, name, kind, identity, scalars, scan, glsl, host)                     \
    [COMBINE_##suffix] = {COMBINER_##kind, IDENTITY_##identity, glsl},
static const CombinerInfo combiner_info[COMBINE_COUNT] = {COMBINER_TABLE(COMBINER_INFO)};
#undef COMBINER_INFO

static inline CombinerKind combiner_kind(Combiner combiner)
{
    return combiner_info[combiner].kind;
}

static inline bool combiner_is_bitwise(Combiner combiner)
{
    CombinerKind kind = combiner_kind(combiner);
    return kind == COMBINER_ABSORBING || kind == COMBINER_PARITY;
}

static inline bool combiner_is_minimum(Combiner combiner)
{
    return combiner_info[combiner].identity == IDENTITY_GREATEST;
}

static inline bool combiner_is_maximum(Combiner combiner)
{
    return combiner_info[combiner].identity == IDENTITY_LEAST;
}

/* The `sign` of combine_integers: flipping it makes unsigned order match the type's own. */
static inline uint64_t order_bias(Scalar scalar)
{
    return scalar_info[scalar].kind == KIND_SIGNED ? scalar_top_bit(scalar) : 0;
}

/* The caller truncates the result to the type's width. */
static inline uint64_t combine_integers(Combiner combiner, uint64_t sign, uint64_t a, uint64_t b)
{
#define COMBINER_CASE(suffix, name, kind, identity, scalars, scan, glsl, host)                     \
    case COMBINE_##suffix:                                                                         \
        return host;
    switch (combiner) {
        COMBINER_TABLE(COMBINER_CASE)
    default:
        return b;
    }
#undef COMBINER_CASE
}

uint64_t combiner_identity(Combiner combiner, Scalar scalar);
