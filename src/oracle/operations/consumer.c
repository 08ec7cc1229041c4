/* Ordinary instructions that take an operation's result r and the tangle's other value y.
 * Their meaning is that of SPV 3.3.13 (arithmetic), 3.3.14 (bits) and 3.3.15 (comparisons). */
#include "oracle/combine.h"
#include "oracle/floats.h"
#include "oracle/operations/oracles.h"

typedef uint64_t IntegerStep(Scalar scalar, uint64_t r, uint64_t y);

static void consume_integers(const Tangle *tangle, Expected *expected, IntegerStep *step)
{
    Scalar scalar = tangle->type.scalar;
    for (unsigned c = 0; c < tangle->type.width; c++)
        FOR_EACH_LANE (lane, tangle->active & ~expected->undefined[c]) {
            uint64_t *r = &expected->value.at[c][lane];
            *r = step(scalar, *r, tangle->other->at[c][lane]) & scalar_all_ones(scalar);
        }
}

/* Turns r's leeway into the consumer's result; returns false if that is not determined. */
typedef bool FloatStep(Scalar scalar, Leeway *r, double y, uint64_t *bits);

static void consume_floats(const Tangle *tangle, Expected *expected, FloatStep *step)
{
    Scalar scalar = tangle->type.scalar;
    for (unsigned c = 0; c < tangle->type.width; c++)
        FOR_EACH_LANE (lane, tangle->active & ~expected->undefined[c]) {
            uint64_t *bits = &expected->value.at[c][lane];
            Leeway *r = &expected->leeway[c][lane];
            if (expected->match != MATCH_LEEWAY)
                *r = (Leeway){.ideal = float_to_double(scalar, *bits)};
            double y = float_to_double(scalar, tangle->other->at[c][lane]);
            /* Consumers are here to catch fusing, so special values are left to plain cases. */
            bool ordinary = isfinite(r->ideal) && isfinite(y) && !float_is_denormal(scalar, y) &&
                            !float_is_denormal(scalar, r->ideal);
            if (!ordinary || !step(scalar, r, y, bits))
                expected->undefined[c] |= lane_bit(lane);
        }
}

static bool float_subtract(Scalar scalar, Leeway *r, double y, uint64_t *bits)
{
    Scalar promised = promised_precision(scalar);
    double reach = fabs(r->ideal) + r->allowed + fabs(y);
    /* One rounding, the narrowing of a double's operands, and a flushed result (Env). */
    r->allowed += 2 * float_epsilon(promised) * reach + float_least_normal(promised);
    r->usual += 2 * float_epsilon(scalar) * reach + float_least_normal(promised);
    r->ideal -= y;
    *bits = float_from_double(scalar, r->ideal);
    return 2 * reach <= float_largest(promised);
}

static bool float_reverse_subtract(Scalar scalar, Leeway *r, double y, uint64_t *bits)
{
    r->ideal = -r->ideal;
    return float_subtract(scalar, r, -y, bits);
}

static bool float_less(Scalar scalar, Leeway *r, double y, uint64_t *bits)
{
    (void)scalar;
    *bits = r->ideal < y;
    return r->allowed == 0 || fabs(r->ideal - y) > r->allowed;
}

static bool float_reverse_less(Scalar scalar, Leeway *r, double y, uint64_t *bits)
{
    r->ideal = -r->ideal;
    return float_less(scalar, r, -y, bits);
}

static void consume(const Tangle *tangle, Expected *expected, IntegerStep *integer_step,
                    FloatStep *float_step, Match float_match)
{
    if (!scalar_is_float(tangle->type.scalar)) {
        consume_integers(tangle, expected, integer_step);
        return;
    }
    consume_floats(tangle, expected, float_step);
    expected->match = float_match;
}

static uint64_t shifted_right(Scalar scalar, uint64_t value, uint64_t count)
{
    count &= scalar_info[scalar].bits - 1;
    uint64_t sign = value & order_bias(scalar) ? scalar_all_ones(scalar) : 0;
    return ((value ^ sign) >> count) ^ sign;
}

#define INTEGER_STEP(name, result)                                                                 \
    static uint64_t name(Scalar scalar __attribute__((unused)), uint64_t r,                        \
                         uint64_t y __attribute__((unused)))                                       \
    {                                                                                              \
        return result;                                                                             \
    }

INTEGER_STEP(subtract, r - y)
INTEGER_STEP(reverse_subtract, y - r)
INTEGER_STEP(shift, shifted_right(scalar, r, y))
INTEGER_STEP(reverse_shift, y << (r & (scalar_info[scalar].bits - 1)))
INTEGER_STEP(less, (r ^ order_bias(scalar)) < (y ^ order_bias(scalar)))
INTEGER_STEP(reverse_less, less(scalar, y, r))
INTEGER_STEP(multiply24, (r & 0xffffff) * (y & 0xffffff))
INTEGER_STEP(add_constant, r + 37)

void consume_subtract(const Tangle *tangle, Expected *expected)
{
    consume(tangle, expected, subtract, float_subtract, MATCH_LEEWAY);
}

void consume_reverse_subtract(const Tangle *tangle, Expected *expected)
{
    consume(tangle, expected, reverse_subtract, float_reverse_subtract, MATCH_LEEWAY);
}

void consume_less(const Tangle *tangle, Expected *expected)
{
    consume(tangle, expected, less, float_less, MATCH_BITS);
}

void consume_reverse_less(const Tangle *tangle, Expected *expected)
{
    consume(tangle, expected, reverse_less, float_reverse_less, MATCH_BITS);
}

void consume_shift(const Tangle *tangle, Expected *expected)
{
    consume_integers(tangle, expected, shift);
}

void consume_reverse_shift(const Tangle *tangle, Expected *expected)
{
    consume_integers(tangle, expected, reverse_shift);
}

void consume_multiply24(const Tangle *tangle, Expected *expected)
{
    consume_integers(tangle, expected, multiply24);
}

void consume_add_constant(const Tangle *tangle, Expected *expected)
{
    consume_integers(tangle, expected, add_constant);
}

/* The lowest of `lanes`, and every lane above it. */
static LaneMask from_first(LaneMask lanes)
{
    return lanes ? ~lanes_below(lanes_first(lanes)) : 0;
}

void consume_inclusive_add(const Tangle *tangle, Expected *expected)
{
    Tangle scan = *tangle;
    scan.combiner = COMBINE_ADD;
    scan.mode.kind = MODE_INCLUSIVE;
    scan.operand = &expected->value;
    for (unsigned c = 0; c < tangle->type.width; c++) {
        expected->undefined[c] = tangle->active & from_first(expected->undefined[c]);
        expected->advisory[c] = tangle->active & from_first(expected->advisory[c]);
        scan_integers(&scan, tangle->active & ~expected->undefined[c], c, expected);
    }
}
