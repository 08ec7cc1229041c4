#include "base/type.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

const ScalarInfo scalar_info[SCALAR_COUNT] = {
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

/* Indexed by width; a matrix takes the place of width 0. */
static const char *const width_suffixes[] = {"x2x2", "", "x2", "x3", "x4"};

const char *type_name(ValueType type, char name[TYPE_NAME_SIZE])
{
    stpcpy(stpcpy(name, scalar_info[type.scalar].name),
           width_suffixes[type.matrix ? 0 : type.width]);
    return name;
}

bool type_parse(const char *name, ValueType *type)
{
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        size_t length = strlen(scalar_info[scalar].name);
        if (strncasecmp(name, scalar_info[scalar].name, length) != 0)
            continue;
        for (unsigned width = 0; width < COUNT_OF(width_suffixes); width++)
            if (strcasecmp(name + length, width_suffixes[width]) == 0) {
                *type = (ValueType){scalar, width ? width : 4, width == 0};
                return true;
            }
    }
    return false;
}

double half_to_double(uint16_t bits)
{
    uint64_t exponent = (bits >> 10) & 31u, fraction = bits & 1023u;
    if (exponent == 0)
        return (bits >> 15 ? -0x1p-24 : 0x1p-24) * (double)fraction;
    uint64_t wide_exponent = exponent == 31 ? 2047 : exponent - 15 + 1023;
    uint64_t wide = (uint64_t)(bits >> 15) << 63 | wide_exponent << 52 | fraction << 42;
    double value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

uint16_t half_from_double(double value)
{
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    uint64_t sign = (wide >> 48) & 0x8000u;
    double magnitude = fabs(value);
    if (isnan(value))
        return (uint16_t)(sign | 0x7e00u);
    if (magnitude >= 65520.0)
        return (uint16_t)(sign | 0x7c00u);
    if (magnitude < 0x1p-14)
        return (uint16_t)(sign | (uint64_t)rint(magnitude * 0x1p24));
    /* A carry out of the fraction moves into the exponent, as it should. */
    uint64_t rebiased = (wide & (UINT64_MAX >> 1)) - ((uint64_t)(1023 - 15) << 52);
    uint64_t to_nearest_even = ((uint64_t)1 << 41) - 1 + ((rebiased >> 42) & 1);
    return (uint16_t)(sign | (rebiased + to_nearest_even) >> 42);
}

static void format_float(Scalar scalar, uint64_t bits, char text[SCALAR_TEXT_SIZE])
{
    double value = float_to_double(scalar, bits);
    for (int digits = 5; digits <= 17; digits++) {
        snprintf(text, SCALAR_TEXT_SIZE, "%.*g", digits, value);
        if (isnan(value) || float_from_double(scalar, strtod(text, NULL)) == bits)
            return;
    }
}

const char *scalar_format(Scalar scalar, uint64_t bits, bool hex, char text[SCALAR_TEXT_SIZE])
{
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->kind == KIND_FLOAT)
        format_float(scalar, bits, text);
    else if (info->kind == KIND_BOOL && bits <= 1)
        snprintf(text, SCALAR_TEXT_SIZE, "%s", bits ? "true" : "false");
    else if (hex || info->kind == KIND_BOOL)
        snprintf(text, SCALAR_TEXT_SIZE, "0x%0*" PRIx64, (int)MIN(info->bytes, 8u) * 2, bits);
    else if (info->kind == KIND_SIGNED)
        snprintf(text, SCALAR_TEXT_SIZE, "%" PRId64, scalar_to_signed(scalar, bits));
    else
        snprintf(text, SCALAR_TEXT_SIZE, "%" PRIu64, bits);
    return text;
}

static bool parse_integer(Scalar scalar, const char *text, uint64_t *bits)
{
    bool is_signed = scalar_info[scalar].kind == KIND_SIGNED, negative = text[0] == '-';
    uint64_t magnitude, largest = scalar_all_ones(scalar);
    if (!parse_u64(text + (negative || text[0] == '+'), &magnitude))
        return false;
    if (negative)
        largest = is_signed ? scalar_top_bit(scalar) : 0;
    else if (is_signed && strncasecmp(text, "0x", 2) != 0)
        largest >>= 1;
    *bits = (negative ? -magnitude : magnitude) & scalar_all_ones(scalar);
    return magnitude <= largest;
}

bool scalar_parse(Scalar scalar, const char *text, uint64_t *bits)
{
    if (scalar_is_float(scalar)) {
        char *end;
        double value = strtod(text, &end);
        *bits = float_from_double(scalar, value);
        bool overflows = isinf(float_to_double(scalar, *bits)) && !strpbrk(text, "iI");
        return end != text && *end == '\0' && !overflows;
    }
    if (scalar == SCALAR_BOOL && (!strcasecmp(text, "true") || !strcasecmp(text, "false"))) {
        *bits = strcasecmp(text, "true") == 0;
        return true;
    }
    return parse_integer(scalar, text, bits);
}
