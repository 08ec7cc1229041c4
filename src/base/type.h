/* The types of shader values. A scalar travels as its bits, zero-extended to 64. */
#pragma once

#include "base/feature.h"
#include "base/half.h"

#include <string.h>

/* Each row: the constant's suffix, the name in case names, the kind, the bits, the name in HLSL or
 * "" for none, and ScalarInfo's other fields. HLSL's `half` won't do, since it may mean a float.
 *
 * Group operations on anything but 32-bit values, bools and doubles need
 * shaderSubgroupExtendedTypes (VUID-RuntimeSpirv-None-06275). */
#define TYPE_TABLE(ROW)                                                                            \
    ROW(I8, "i8", SIGNED, 8, "", "int8_t", "i8vec", NEEDS(INT8) | NEEDS(EXTENDED_TYPES),           \
        NEEDS(STORAGE8))                                                                           \
    ROW(U8, "u8", UNSIGNED, 8, "", "uint8_t", "u8vec", NEEDS(INT8) | NEEDS(EXTENDED_TYPES),        \
        NEEDS(STORAGE8))                                                                           \
    ROW(I16, "i16", SIGNED, 16, "int16_t", "int16_t", "i16vec",                                    \
        NEEDS(INT16) | NEEDS(EXTENDED_TYPES), NEEDS(STORAGE16))                                    \
    ROW(U16, "u16", UNSIGNED, 16, "uint16_t", "uint16_t", "u16vec",                                \
        NEEDS(INT16) | NEEDS(EXTENDED_TYPES), NEEDS(STORAGE16))                                    \
    ROW(I32, "i32", SIGNED, 32, "int", "int", "ivec")                                              \
    ROW(U32, "u32", UNSIGNED, 32, "uint", "uint", "uvec")                                          \
    ROW(I64, "i64", SIGNED, 64, "int64_t", "int64_t", "i64vec",                                    \
        NEEDS(INT64) | NEEDS(EXTENDED_TYPES))                                                      \
    ROW(U64, "u64", UNSIGNED, 64, "uint64_t", "uint64_t", "u64vec",                                \
        NEEDS(INT64) | NEEDS(EXTENDED_TYPES))                                                      \
    ROW(F16, "f16", FLOAT, 16, "float16_t", "float16_t", "f16vec",                                 \
        NEEDS(FLOAT16) | NEEDS(EXTENDED_TYPES), NEEDS(STORAGE16),                                  \
        .preserved_by = NEEDS(PRESERVE_F16), .precision = 11, .max_exponent = 15)                  \
    ROW(F32, "f32", FLOAT, 32, "float", "float", "vec", .preserved_by = NEEDS(PRESERVE_F32),       \
        .precision = 24, .max_exponent = 127)                                                      \
    ROW(F64, "f64", FLOAT, 64, "double", "double", "dvec", NEEDS(FLOAT64),                         \
        .preserved_by = NEEDS(PRESERVE_F64), .precision = 53, .max_exponent = 1023,                \
        .promises_single = true)                                                                   \
    ROW(BOOL, "bool", BOOL, 1, "bool", "bool", "bvec")

#define TYPE_CONSTANT(suffix, ...) SCALAR_##suffix,
typedef enum { TYPE_TABLE(TYPE_CONSTANT) SCALAR_COUNT } Scalar;
#undef TYPE_CONSTANT

typedef enum { KIND_SIGNED, KIND_UNSIGNED, KIND_FLOAT, KIND_BOOL, KIND_COUNT } ScalarKind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows read best in this order
typedef struct {
    const char *name;
    ScalarKind kind;
    unsigned bits;
    unsigned bytes; /* in a buffer, where a bool takes a 32-bit word */
    const char *hlsl;
    const char *glsl, *glsl_vector;  /* a scalar, and a vector less its width */
    FeatureSet needs, storage_needs; /* to compute with it, and to have it in a buffer */
    /* The rest is for floats. */
    FeatureSet preserved_by; /* the feature for its signed zeros, infinities and NaN */
    unsigned precision;      /* significand bits, the hidden one included */
    int max_exponent;        /* normal values span 2^(1-max) up to just under 2^(max+1) */
    bool promises_single;    /* Vulkan lets its arithmetic have only single precision */
} ScalarInfo;

/* In the header, so that the facts about a type that is known fold into constants. */
#define TYPE_INFO(suffix, name, kind, bits, ...)                                                   \
    [SCALAR_##suffix] = {name, KIND_##kind, bits, (bits) == 1 ? 4 : (bits) / 8, __VA_ARGS__},
static const ScalarInfo scalar_info[SCALAR_COUNT] = {TYPE_TABLE(TYPE_INFO)};
#undef TYPE_INFO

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
    return scalar_info[scalar].kind == KIND_FLOAT;
}

static inline bool scalar_is_integer(Scalar scalar)
{
    return scalar_info[scalar].kind == KIND_SIGNED || scalar_info[scalar].kind == KIND_UNSIGNED;
}

/* The first of this kind and width; SCALAR_COUNT if there is none. */
static inline Scalar scalar_of(ScalarKind kind, unsigned bits)
{
    Scalar scalar = 0;
    while (scalar < SCALAR_COUNT &&
           (scalar_info[scalar].kind != kind || scalar_info[scalar].bits != bits))
        scalar++;
    return scalar;
}

/* Any but a signed integer stays as it is. */
static inline Scalar scalar_without_sign(Scalar scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    return info->kind == KIND_SIGNED ? scalar_of(KIND_UNSIGNED, info->bits) : scalar;
}

/* Of an integer. */
static inline Scalar scalar_with_other_sign(Scalar scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    return scalar_of(info->kind == KIND_SIGNED ? KIND_UNSIGNED : KIND_SIGNED, info->bits);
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
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->bits < 32)
        return narrow_to_double((NarrowFormat){info->bits, info->precision}, bits);
    if (info->bits == 32) {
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
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->bits < 32)
        return narrow_from_double((NarrowFormat){info->bits, info->precision}, value);
    if (info->bits == 32) {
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
