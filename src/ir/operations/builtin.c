#include "ir/operations/tables.h"

#define READS(op, code, feature, expect, gives)                                                    \
    {                                                                                              \
        op, {code, NEEDS(feature)}, expect, .data = DATA_NONE, .result = (gives)                   \
    }

static const Operation rows[] = {
    READS("size", "gl_SubgroupSize", BASIC, expect_subgroup_size, RESULT_UINT),
    READS("lane-id", "gl_SubgroupInvocationID", BASIC, expect_lane_id, RESULT_UINT),
    READS("subgroup-id", "gl_SubgroupID", BASIC, expect_subgroup_id, RESULT_UINT),
    READS("subgroup-count", "gl_NumSubgroups", BASIC, expect_subgroup_count, RESULT_UINT),
    READS("active-lanes", "subgroupBallot(true)", BALLOT, expect_active_lanes, RESULT_BALLOT),
    READS("eq-mask", "gl_SubgroupEqMask", BALLOT, expect_eq_mask, RESULT_BALLOT),
    READS("ge-mask", "gl_SubgroupGeMask", BALLOT, expect_ge_mask, RESULT_BALLOT),
    READS("gt-mask", "gl_SubgroupGtMask", BALLOT, expect_gt_mask, RESULT_BALLOT),
    READS("le-mask", "gl_SubgroupLeMask", BALLOT, expect_le_mask, RESULT_BALLOT),
    READS("lt-mask", "gl_SubgroupLtMask", BALLOT, expect_lt_mask, RESULT_BALLOT),
};

const Family builtin_family = {"builtin", "The subgroup's size, ids, count and masks",
                               FAMILY_ROWS(rows)};
