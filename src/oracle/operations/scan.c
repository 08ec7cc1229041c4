/* Which lanes a reduction or scan combines. */
#include "oracle/combine.h"
#include "oracle/operations/oracles.h"

static void scan_group(const Tangle *tangle, LaneMask group, Expected *expected)
{
    for (unsigned component = 0; component < tangle->type.width; component++)
        if (scalar_is_float(tangle->type.scalar))
            scan_floats(tangle, group, component, expected);
        else
            scan_integers(tangle, group, component, expected);
}

void expect_scan(const Tangle *tangle, Expected *expected)
{
    static const char *const rules[] = {
        [MODE_REDUCE] = "A reduction combines the values of all active lanes, and of no other "
                        "(SPIR-V 3.3.24, Reduce).",
        [MODE_INCLUSIVE] = "An inclusive scan combines the active lanes up to and including this "
                           "one (SPIR-V 3.3.24, InclusiveScan).",
        [MODE_EXCLUSIVE] = "An exclusive scan combines the active lanes below this one, and gives "
                           "the lowest active lane the identity (SPIR-V 3.3.24, ExclusiveScan).",
        [MODE_CLUSTERED] = "A clustered reduction combines the active lanes of this lane's "
                           "aligned cluster (SPIR-V 3.3.24, ClusteredReduce).",
    };
    expected->rule = rules[tangle->mode.kind];
    unsigned cluster = tangle->mode.kind == MODE_CLUSTERED ? tangle->mode.number[0] : MAX_LANES;
    for (LaneMask rest = tangle->active; rest;) {
        LaneMask group = rest & lanes_below((lanes_first(rest) | (cluster - 1)) + 1);
        scan_group(tangle, group, expected);
        rest &= ~group;
    }
}

void expect_amd_scan(const Tangle *tangle, Expected *expected)
{
    /* SignedZeroInfNanPreserve lists none of these instructions (Env). */
    Tangle unpreserved = *tangle;
    unpreserved.floats_preserved = false;
    scan_group(&unpreserved, tangle->active, expected);
    expected->rule = "An AMD reduction or scan combines the active lanes in ascending order, "
                     "starting from the identity (SPV_AMD_shader_ballot; GL_AMD_shader_ballot, "
                     "8.18).";
    Scalar scalar = tangle->type.scalar;
    bool extreme = combiner_kind(tangle->combiner) == COMBINER_EXTREME;
    if (tangle->mode.kind != MODE_EXCLUSIVE || !extreme || !scalar_is_integer(scalar) ||
        scalar_info[scalar].bits >= 32 || tangle->outside_count)
        return;
    expected->advice = "The identity of a minimum or maximum should be the type's extreme, but "
                       "SPV_AMD_shader_ballot states it only for 32 and 64 bits.";
    for (unsigned component = 0; component < tangle->type.width; component++)
        expected->advisory[component] = lane_bit(lanes_first(tangle->active));
}

static void expect_with_other_sign(OracleFunction *scan, const Tangle *tangle, Expected *expected)
{
    Tangle reread = *tangle;
    reread.type.scalar = scalar_with_other_sign(tangle->type.scalar);
    scan(&reread, expected);
    expected->rule = "The opcode, and not the type, says whether a minimum or maximum and its "
                     "identity are signed (SPIR-V 2.8.1, Unsigned Versus Signed Integers).";
}

void expect_other_sign_scan(const Tangle *tangle, Expected *expected)
{
    expect_with_other_sign(expect_scan, tangle, expected);
}

void expect_other_sign_amd_scan(const Tangle *tangle, Expected *expected)
{
    expect_with_other_sign(expect_amd_scan, tangle, expected);
}

void expect_partitioned_scan(const Tangle *tangle, Expected *expected)
{
    expected->rule = "A partitioned reduction or scan combines the lanes of this lane's subset "
                     "alone (SPV_NV_shader_subgroup_partitioned, Group Operation).";
    for (LaneMask rest = tangle->active; rest;) {
        uint32_t key = tangle->argument[lanes_first(rest)];
        LaneMask group = 0;
        FOR_EACH_LANE (lane, rest)
            group |= tangle->argument[lane] == key ? lane_bit(lane) : 0;
        scan_group(tangle, group, expected);
        rest &= ~group;
    }
}

bool workgroup_scan_includes(Mode mode, unsigned own, unsigned other)
{
    return mode.kind == MODE_REDUCE ? other != own : other < own;
}

static const char workgroup_rule[] =
    "A workgroup's reduction or scan combines its active lanes in order of subgroup, then of lane: "
    "each subgroup's scan (SPIR-V 3.3.24) and the totals that elected lanes shared before a "
    "barrier (SPIR-V 3.3.20, OpControlBarrier).";

void expect_workgroup_scan(const Tangle *tangle, Expected *expected)
{
    /* The totals meet in GLSL's min() and max(), which promise nothing for a NaN. */
    Tangle unpreserved = *tangle;
    unpreserved.floats_preserved = false;
    scan_group(&unpreserved, tangle->active, expected);
    expected->rule = workgroup_rule;
}

void expect_amd_workgroup_scan(const Tangle *tangle, Expected *expected)
{
    expect_amd_scan(tangle, expected);
    expected->rule = workgroup_rule;
}
