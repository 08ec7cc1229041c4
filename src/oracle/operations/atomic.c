/* What one atomic or queue operation does. serial.c judges them all together. */
#include "oracle/combine.h"
#include "oracle/operations/oracles.h"
#include "oracle/serial.h"

#define UNUSED __attribute__((unused))
#define ACCESS(name, found, left)                                                                  \
    Access name(Scalar scalar, Combiner combiner UNUSED, uint64_t operand UNUSED, uint64_t result) \
    {                                                                                              \
        uint64_t ones = scalar_all_ones(scalar);                                                   \
        return (Access){ones & (found), ones & (left)};                                            \
    }

/* Each returns the original value, OpAtomicISub and OpAtomicIDecrement too (SPV 3.3.18). */
ACCESS(access_combine, result, combine_integers(combiner, order_bias(scalar), result, operand))
ACCESS(access_subtract, result, result - operand)
ACCESS(access_increment, result, result + 1)
ACCESS(access_decrement, result, result - 1)
ACCESS(access_exchange, result, operand)
/* A consumer's slot is the one below the counter. */
ACCESS(access_consume, result + 1, result)

void expect_atomic(const Tangle *tangle, Expected *expected)
{
    expected->rule = "An atomic operation's result stays as it was returned.";
    FOR_EACH_LANE (lane, tangle->active)
        expected->value.at[0][lane] = tangle->returned[lane];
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
