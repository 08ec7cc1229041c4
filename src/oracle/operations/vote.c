/* Votes, and the comparison of values between lanes. */
#include "oracle/floats.h"
#include "oracle/operations/oracles.h"

void expect_elect(const Tangle *tangle, Expected *expected)
{
    expected->rule = "Elect is true in the lowest active lane alone (SPIR-V 3.3.24, "
                     "OpGroupNonUniformElect).";
    expect_everywhere(tangle, expected, false);
    expected->value.at[0][lanes_first(tangle->active)] = true;
}

static unsigned true_lanes(const Tangle *tangle)
{
    unsigned count = 0;
    FOR_EACH_LANE (lane, tangle->active)
        count += tangle->operand->at[0][lane] != 0;
    return count;
}

void expect_all(const Tangle *tangle, Expected *expected)
{
    expected->rule = "All is true when every active lane's value is (SPIR-V 3.3.24, "
                     "OpGroupNonUniformAll).";
    expect_everywhere(tangle, expected, true_lanes(tangle) == lanes_count(tangle->active));
}

void expect_any(const Tangle *tangle, Expected *expected)
{
    expected->rule = "Any is true when some active lane's value is (SPIR-V 3.3.24, "
                     "OpGroupNonUniformAny).";
    expect_everywhere(tangle, expected, true_lanes(tangle) > 0);
}

/* Floats use ordered equality: the two zeros are equal, and a NaN equals nothing. */
static bool lanes_equal(const Tangle *tangle, unsigned a, unsigned b)
{
    Scalar scalar = tangle->type.scalar;
    for (unsigned component = 0; component < tangle->type.width; component++) {
        const uint64_t *bits = tangle->operand->at[component];
        if (scalar_is_float(scalar)
                ? float_to_double(scalar, bits[a]) != float_to_double(scalar, bits[b])
                : bits[a] != bits[b])
            return false;
    }
    return true;
}

/* The active lanes with a component of the given fpclassify class, at the type's own width. */
static LaneMask lanes_of_class(const Tangle *tangle, int class)
{
    Scalar scalar = tangle->type.scalar;
    LaneMask found = 0;
    for (unsigned c = 0; scalar_is_float(scalar) && c < tangle->type.width; c++)
        FOR_EACH_LANE (lane, tangle->active) {
            double value = float_to_double(scalar, tangle->operand->at[c][lane]);
            if ((float_is_denormal(scalar, value) ? FP_SUBNORMAL : fpclassify(value)) == class)
                found |= lane_bit(lane);
        }
    return found;
}

void expect_all_equal(const Tangle *tangle, Expected *expected)
{
    expected->rule = "AllEqual is true when all active lanes hold the same value, floats by "
                     "ordered equality (SPIR-V 3.3.24, OpGroupNonUniformAllEqual).";
    bool equal = true;
    FOR_EACH_LANE (lane, tangle->active)
        equal = equal && lanes_equal(tangle, lanes_first(tangle->active), lane);
    expect_everywhere(tangle, expected, equal);

    /* Denormals may be flushed, and NaN and infinity need SignedZeroInfNanPreserve (Env).
     * Whether a lone NaN is compared with itself is not settled. */
    bool nan = lanes_of_class(tangle, FP_NAN) != 0;
    bool unsettled = tangle->floats_preserved ? nan && lanes_count(tangle->active) == 1
                                              : nan || lanes_of_class(tangle, FP_INFINITE);
    if (unsettled || lanes_of_class(tangle, FP_SUBNORMAL))
        expected->undefined[0] = tangle->active;
}

void expect_partition(const Tangle *tangle, Expected *expected)
{
    expected->rule = "Partition gives each lane the ballot of the active lanes that hold its "
                     "value (SPV_NV_shader_subgroup_partitioned, OpGroupNonUniformPartitionNV).";
    /* No float control lists this instruction, so a NaN or an infinity spoils every lane's
     * result. How the two zeros and denormals are grouped is not settled. */
    bool spoiled = lanes_of_class(tangle, FP_NAN) || lanes_of_class(tangle, FP_INFINITE);
    LaneMask unsettled = lanes_of_class(tangle, FP_ZERO) | lanes_of_class(tangle, FP_SUBNORMAL);
    for (unsigned word = 0; word < 4; word++)
        expected->undefined[word] = spoiled ? tangle->active : unsettled;
    for (LaneMask rest = spoiled ? 0 : tangle->active; rest;) {
        LaneMask group = 0;
        FOR_EACH_LANE (lane, rest)
            group |= lanes_equal(tangle, lanes_first(rest), lane) ? lane_bit(lane) : 0;
        FOR_EACH_LANE (lane, group)
            ballot_store(&expected->value, lane, group);
        rest &= ~group;
    }
}
