/* Float operations on one scalar. An instruction whose precision Env says is inherited from a
 * formula is decoded as that formula. */
#pragma once

#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/state.h"

typedef enum {
    FLOAT_ADD,
    FLOAT_SUBTRACT,
    FLOAT_MULTIPLY,
    FLOAT_DIVIDE,
    FLOAT_MIN,
    FLOAT_MAX,
    FLOAT_NUMBER_MIN, /* these two pass over a NaN */
    FLOAT_NUMBER_MAX,
    FLOAT_ATAN2,
    FLOAT_LDEXP,
    FLOAT_NEGATE, /* the first of those with one operand */
    FLOAT_ABS,
    FLOAT_SIGN,
    FLOAT_FLOOR,
    FLOAT_CEIL,
    FLOAT_TRUNC,
    FLOAT_ROUND,
    FLOAT_ROUND_EVEN,
    FLOAT_EXP,
    FLOAT_EXP2,
    FLOAT_LOG,
    FLOAT_LOG2,
    FLOAT_SQRT,
    FLOAT_INVERSE_SQRT,
    FLOAT_SIN,
    FLOAT_COS,
    FLOAT_ATAN,
    FLOAT_SIGNIFICAND,
    FLOAT_EXPONENT,
    FLOAT_OPERATION_COUNT,
} FloatOperation;

/* A set of these is a comparison. */
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4, IS_UNORDERED = 8 };

/* What holds for the instruction that a micro-operation is part of. */
enum {
    FLOAT_LISTED_FOR_SPECIALS = 1,  /* SignedZeroInfNanPreserve lists it */
    FLOAT_LISTED_FOR_DENORMALS = 2, /* DenormPreserve does */
    FLOAT_NO_CONTRACTION = 4,
    FLOAT_TO_NEAREST = 8,
    FLOAT_TO_ZERO = 16,
};

typedef struct {
    Loader *loader;
    Scalar scalar;
    uint32_t flags;
} Formula;

/* Refuses the instruction if the type is no float. */
Formula formula_for(Loader *loader, const SpirvOp *op, const ShaderType *type, uint32_t flags);
uint32_t formula_constant(Formula *f, double value);
uint32_t formula_apply(Formula *f, FloatOperation operation, uint32_t a, uint32_t b);
uint32_t formula_compare(Formula *f, unsigned relation, uint32_t a, uint32_t b);
/* One of the types is a float. An integer is signed or not as its type says. */
uint32_t formula_convert(Formula *f, uint32_t a, Scalar from, Scalar to);
/* Of the registers at those strides. */
uint32_t formula_dot(Formula *f, uint32_t count, const uint32_t *a, uint32_t a_stride,
                     const uint32_t *b, uint32_t b_stride);

RemarkId remark_on_unlisted_special(MachineState *state, uint32_t site);

/* float_operations.c. Each takes the flags above. */

/* `number` is the FloatOperation. */
MicroFunction run_float_operation;
/* `number` is the relation. */
MicroFunction run_float_comparison;
MicroFunction run_is_nan, run_is_infinite, run_float_to_float, run_float_to_integer,
    run_integer_to_float;
