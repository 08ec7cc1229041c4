#include "base/type.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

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
