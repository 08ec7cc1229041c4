/* Built-in variables, checked against the identities that the invocations recorded at the start
 * of the shader. Cited: Vulkan 1.4, Built-In Variables. */
#include "oracle/operations/oracles.h"

void expect_subgroup_size(const Tangle *tangle, Expected *expected)
{
    expected->rule = "SubgroupSize is the same throughout a dispatch (Vulkan, SubgroupSize).";
    expect_everywhere(tangle, expected, tangle->size);
}

void expect_lane_id(const Tangle *tangle, Expected *expected)
{
    expected->rule = "An invocation keeps its lane (Vulkan, SubgroupLocalInvocationId).";
    FOR_EACH_LANE (lane, tangle->active)
        expected->value.at[0][lane] = lane;
}

void expect_subgroup_id(const Tangle *tangle, Expected *expected)
{
    expected->rule = "An invocation keeps its subgroup (Vulkan, SubgroupId).";
    expect_everywhere(tangle, expected, tangle->subgroup_id);
}

void expect_subgroup_count(const Tangle *tangle, Expected *expected)
{
    expected->rule = "NumSubgroups is the number of subgroups in the workgroup (Vulkan, "
                     "NumSubgroups).";
    expect_everywhere(tangle, expected, tangle->subgroup_count);
}

void expect_active_lanes(const Tangle *tangle, Expected *expected)
{
    expected->rule = "A ballot of true holds the active lanes, and no bit from the subgroup size "
                     "up (SPIR-V 3.3.24, OpGroupNonUniformBallot).";
    FOR_EACH_LANE (lane, tangle->active)
        ballot_store(&expected->value, lane, tangle->active);
}

enum { BELOW = 1, SELF = 2, ABOVE = 4 };

static void expect_mask(const Tangle *tangle, Expected *expected, unsigned parts)
{
    expected->rule = "The five masks hold the lanes below, at or above this one, active or not, "
                     "and stop at the subgroup size (Vulkan, SubgroupEqMask to SubgroupLtMask).";
    FOR_EACH_LANE (lane, tangle->active) {
        LaneMask above = lanes_below(tangle->size) & ~lanes_below(lane + 1);
        ballot_store(&expected->value, lane,
                     (parts & BELOW ? lanes_below(lane) : 0) | (parts & SELF ? lane_bit(lane) : 0) |
                         (parts & ABOVE ? above : 0));
    }
}

void expect_eq_mask(const Tangle *tangle, Expected *expected)
{
    expect_mask(tangle, expected, SELF);
}

void expect_ge_mask(const Tangle *tangle, Expected *expected)
{
    expect_mask(tangle, expected, SELF | ABOVE);
}

void expect_gt_mask(const Tangle *tangle, Expected *expected)
{
    expect_mask(tangle, expected, ABOVE);
}

void expect_le_mask(const Tangle *tangle, Expected *expected)
{
    expect_mask(tangle, expected, BELOW | SELF);
}

void expect_lt_mask(const Tangle *tangle, Expected *expected)
{
    expect_mask(tangle, expected, BELOW);
}
