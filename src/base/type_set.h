/* Sets of scalar types, as constants that follow from the type table. */
#pragma once

#include "base/type.h"

typedef uint32_t ScalarSet;
#define SCALAR_BIT(scalar) ((ScalarSet)1 << (scalar))
#define SCALAR_IF(test, suffix) | (test) << SCALAR_##suffix // NOLINT(bugprone-macro-parentheses)
#define IF_FLOAT(suffix, name, kind, ...) SCALAR_IF(KIND_##kind == KIND_FLOAT, suffix)
#define IF_SIGNED(suffix, name, kind, ...) SCALAR_IF(KIND_##kind == KIND_SIGNED, suffix)
#define IF_32_BITS(suffix, name, kind, bits, ...) SCALAR_IF((bits) == 32, suffix)
#define IF_64_BITS(suffix, name, kind, bits, ...) SCALAR_IF((bits) == 64, suffix)
#define IF_IN_HLSL(suffix, name, kind, bits, hlsl, ...) SCALAR_IF(sizeof(hlsl) > 1, suffix)
enum {
    ANY_SCALAR = SCALAR_BIT(SCALAR_COUNT) - 1,
    BOOLS = SCALAR_BIT(SCALAR_BOOL),
    NUMBERS = ANY_SCALAR & ~BOOLS,
    FLOATS = 0 TYPE_TABLE(IF_FLOAT),
    INTEGERS = NUMBERS & ~FLOATS,
    SIGNED_INTEGERS = 0 TYPE_TABLE(IF_SIGNED),
    UNSIGNED_INTEGERS = INTEGERS & ~SIGNED_INTEGERS,
    WORDS = 0 TYPE_TABLE(IF_32_BITS),
    WIDE_INTEGERS = INTEGERS & (WORDS TYPE_TABLE(IF_64_BITS)),
    HLSL_SCALARS = 0 TYPE_TABLE(IF_IN_HLSL),
};
