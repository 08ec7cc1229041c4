/* The types of shader values. A scalar travels as its bits, zero-extended to 64. */
#pragma once

#include "base/half.h"

#include <string.h>

typedef enum {
    SCALAR_I8,
    SCALAR_U8,
    SCALAR_I16,
    SCALAR_U16,
    SCALAR_I32,
    SCALAR_U32,
    SCALAR_I64,
    SCALAR_U64,
    SCALAR_F16,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_BOOL,
    SCALAR_COUNT
} Scalar;

typedef enum { KIND_SIGNED, KIND_UNSIGNED, KIND_FLOAT, KIND_BOOL } ScalarKind;

typedef struct {
    const char *name;
    ScalarKind kind;
    unsigned bits;
    unsigned bytes;     /* in a buffer, where a bool takes a 32-bit word */
    unsigned precision; /* floats: significand bits, the hidden one included */
    int max_exponent;   /* floats: normal values span 2^(1-max) up to just under 2^(max+1) */
} ScalarInfo;

/* In the header, so that the facts about a type that is known fold into constants. */
static const ScalarInfo scalar_info[SCALAR_COUNT] = {
    [SCALAR_I8] = {"i8", KIND_SIGNED, 8, 1, 0, 0},
    [SCALAR_U8] = {"u8", KIND_UNSIGNED, 8, 1, 0, 0},
    [SCALAR_I16] = {"i16", KIND_SIGNED, 16, 2, 0, 0},
    [SCALAR_U16] = {"u16", KIND_UNSIGNED, 16, 2, 0, 0},
    [SCALAR_I32] = {"i32", KIND_SIGNED, 32, 4, 0, 0},
    [SCALAR_U32] = {"u32", KIND_UNSIGNED, 32, 4, 0, 0},
    [SCALAR_I64] = {"i64", KIND_SIGNED, 64, 8, 0, 0},
    [SCALAR_U64] = {"u64", KIND_UNSIGNED, 64, 8, 0, 0},
    [SCALAR_F16] = {"f16", KIND_FLOAT, 16, 2, 11, 15},
    [SCALAR_F32] = {"f32", KIND_FLOAT, 32, 4, 24, 127},
    [SCALAR_F64] = {"f64", KIND_FLOAT, 64, 8, 53, 1023},
    [SCALAR_BOOL] = {"bool", KIND_BOOL, 1, 4, 0, 0},
};

enum { MAX_COMPONENTS = 4, TYPE_NAME_SIZE = 12, SCALAR_TEXT_SIZE = 32 };

typedef struct {
    Scalar scalar;
    unsigned width; /* components, 1 to 4 */
    bool matrix;    /* the four components form a 2 by 2 matrix, which only HLSL operates on */
} ValueType;

/* Names are as in case names: "u8", "f32x4", "f32x2x2". Returns `name`. */
const char *type_name(ValueType type, char name[TYPE_NAME_SIZE]);
bool type_parse(const char *name, ValueType *type);
/* The array stride under std430. */
static inline unsigned type_stride(ValueType type)
{
    return scalar_info[type.scalar].bytes * (type.width == 3 ? 4 : type.width);
}

static inline bool type_equal(ValueType a, ValueType b)
{
    return a.scalar == b.scalar && a.width == b.width && a.matrix == b.matrix;
}

static inline bool scalar_is_float(Scalar scalar)
{
    return scalar >= SCALAR_F16 && scalar <= SCALAR_F64;
}

static inline bool scalar_is_integer(Scalar scalar)
{
    return scalar <= SCALAR_U64;
}

static inline uint64_t scalar_all_ones(Scalar scalar)
{
    return UINT64_MAX >> (64 - scalar_info[scalar].bits);
}

static inline uint64_t scalar_top_bit(Scalar scalar)
{
    return (uint64_t)1 << (scalar_info[scalar].bits - 1);
}

static inline int64_t scalar_to_signed(Scalar scalar, uint64_t bits)
{
    return (int64_t)((bits ^ scalar_top_bit(scalar)) - scalar_top_bit(scalar));
}

static inline double float_to_double(Scalar scalar, uint64_t bits)
{
    if (scalar == SCALAR_F16)
        return half_to_double((uint16_t)bits);
    if (scalar == SCALAR_F32) {
        uint32_t word = (uint32_t)bits;
        float single;
        memcpy(&single, &word, sizeof single);
        return single;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t float_from_double(Scalar scalar, double value)
{
    if (scalar == SCALAR_F16)
        return half_from_double(value);
    if (scalar == SCALAR_F32) {
        float single = (float)value;
        uint32_t word;
        memcpy(&word, &single, sizeof word);
        return word;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Text that scalar_parse reads back to the same value. Returns `text`. */
const char *scalar_format(Scalar scalar, uint64_t bits, bool hex, char text[SCALAR_TEXT_SIZE]);
/* Integers in decimal or as 0x bit patterns, floats as strtod reads them, true and false. */
bool scalar_parse(Scalar scalar, const char *text, uint64_t *bits);
