/* What one atomic or queue operation does. serial.c judges them all together. */
#include "oracle/combine.h"
#include "oracle/operations/oracles.h"
#include "oracle/serial.h"

#include <math.h>

uint64_t cell_value(Scalar scalar, uint64_t bits)
{
    if (!scalar_is_float(scalar))
        return bits;
    double value = float_to_double(scalar, bits);
    return isnan(value) ? float_from_double(scalar, NAN) : value == 0 ? 0 : bits;
}

uint64_t compare_exchange_state(Scalar scalar, uint64_t bits)
{
    uint64_t ones = scalar_all_ones(scalar), low = ones >> scalar_info[scalar].bits / 2;
    return (bits & 1 ? low : 0) | (bits & 2 ? ones ^ low : 0);
}

/* A float minimum or maximum passes over a quiet NaN (SPV_EXT_shader_atomic_float_min_max). A sum
 * is right only if it is exact, which float_cell.c sees to. */
static uint64_t combined(Scalar scalar, Combiner combiner, uint64_t found, uint64_t operand)
{
    if (!scalar_is_float(scalar))
        return combine_integers(combiner, order_bias(scalar), found, operand);
    double a = float_to_double(scalar, found), b = float_to_double(scalar, operand);
    double (*extreme)(double, double) = combiner_is_minimum(combiner) ? fmin : fmax;
    return float_from_double(scalar, combiner == COMBINE_ADD ? a + b : extreme(a, b));
}

#define UNUSED __attribute__((unused))
#define ACCESS(name, found, left)                                                                  \
    Access name(Scalar scalar, Combiner combiner UNUSED, uint64_t operand UNUSED, uint64_t result) \
    {                                                                                              \
        uint64_t ones = scalar_all_ones(scalar);                                                   \
        return (Access){cell_value(scalar, ones & (found)), cell_value(scalar, ones & (left))};    \
    }

/* Each returns the original value, OpAtomicISub and OpAtomicIDecrement too (SPV 3.3.18). */
ACCESS(access_combine, result, combined(scalar, combiner, result, operand))
ACCESS(access_subtract, result, result - operand)
ACCESS(access_increment, result, result + 1)
ACCESS(access_decrement, result, result - 1)
ACCESS(access_exchange, result, operand)
/* It stores only if the original value equals the comparator (SPV, OpAtomicCompareExchange). */
ACCESS(access_compare_exchange, result,
       result == compare_exchange_state(scalar, operand)
           ? compare_exchange_state(scalar, operand >> 2)
           : result)
/* A consumer's slot is the one below the counter. */
ACCESS(access_consume, result + 1, result)

void expect_atomic(const Tangle *tangle, Expected *expected)
{
    expected->rule = "An atomic operation's result stays as it was returned.";
    FOR_EACH_LANE (lane, tangle->active)
        expected->value.at[0][lane] = tangle->returned[lane];
    expected->match = MATCH_NUMBER;
}

static void expect_slots(const Tangle *tangle, Expected *expected, uint32_t stride)
{
    expected->rule = "Lanes that share one atomic operation take consecutive slots in lane order, "
                     "each by its count of active lanes below it (SPIR-V 3.3.24, "
                     "OpGroupNonUniformBallotBitCount; SPV_AMD_shader_ballot, MbcntAMD).";
    uint32_t slot = (uint32_t)tangle->returned[lanes_first(tangle->active)];
    FOR_EACH_LANE (lane, tangle->active) {
        expected->value.at[0][lane] = slot;
        slot += stride;
        if (tangle->returned[lane] == QUEUE_NOT_REJOINED)
            expected->undefined[0] = tangle->active;
    }
}

void expect_appended_slots(const Tangle *tangle, Expected *expected)
{
    expect_slots(tangle, expected, 1);
}

void expect_consumed_slots(const Tangle *tangle, Expected *expected)
{
    expect_slots(tangle, expected, UINT32_MAX);
}
