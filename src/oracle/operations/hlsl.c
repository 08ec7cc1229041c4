/* The wave intrinsics that no one SPIR-V instruction stands for, or whose name fixes the mode.
 * Cited: Microsoft's HLSL reference, and DirectX-Specs, HLSL Shader Model 6.5. */
#include "oracle/operations/oracles.h"

static void expect_in_mode(OracleFunction *scan, ModeKind mode, const Tangle *tangle,
                           Expected *expected)
{
    Tangle moded = *tangle;
    moded.mode.kind = mode;
    scan(&moded, expected);
}

/* A bool is 0 or 1, so a count is a sum. */
static void expect_counted(OracleFunction *scan, const Tangle *tangle, Expected *expected)
{
    Tangle sum = *tangle;
    sum.type.scalar = SCALAR_U32;
    sum.combiner = COMBINE_ADD;
    scan(&sum, expected);
}

void expect_wave_active(const Tangle *tangle, Expected *expected)
{
    expect_in_mode(expect_scan, MODE_REDUCE, tangle, expected);
    expected->rule = "A WaveActive reduction combines the values of all active lanes, and of no "
                     "other (HLSL reference, Wave reduction intrinsics).";
}

void expect_wave_prefix(const Tangle *tangle, Expected *expected)
{
    expect_in_mode(expect_scan, MODE_EXCLUSIVE, tangle, expected);
    expected->rule = "A WavePrefix intrinsic combines the active lanes below this one, and leaves "
                     "this one out (HLSL reference, WavePrefixSum and WavePrefixProduct).";
}

void expect_wave_multi_prefix(const Tangle *tangle, Expected *expected)
{
    expect_in_mode(expect_partitioned_scan, MODE_EXCLUSIVE, tangle, expected);
    expected->rule = "A WaveMultiPrefix intrinsic combines the active lanes of this lane's mask "
                     "that are below it (HLSL Shader Model 6.5, WaveMultiPrefix).";
}

void expect_wave_count_bits(const Tangle *tangle, Expected *expected)
{
    expect_counted(expect_wave_active, tangle, expected);
    expected->rule = "WaveActiveCountBits counts the active lanes whose value is true (HLSL "
                     "reference, WaveActiveCountBits).";
}

void expect_wave_prefix_count_bits(const Tangle *tangle, Expected *expected)
{
    expect_counted(expect_wave_prefix, tangle, expected);
    expected->rule = "WavePrefixCountBits counts the active lanes below this one whose value is "
                     "true (HLSL reference, WavePrefixCountBits).";
}

void expect_wave_multi_prefix_count_bits(const Tangle *tangle, Expected *expected)
{
    expect_counted(expect_wave_multi_prefix, tangle, expected);
}

void expect_wave_all_equal(const Tangle *tangle, Expected *expected)
{
    LaneValues component;
    Expected answer;
    Tangle scalar = *tangle;
    scalar.type = (ValueType){tangle->type.scalar, 1, false};
    scalar.operand = &component;
    for (unsigned c = 0; c < tangle->type.width; c++) {
        memcpy(component.at[0], tangle->operand->at[c], tangle->size * sizeof component.at[0][0]);
        expected_reset(&answer);
        expect_all_equal(&scalar, &answer);
        expected->undefined[c] = answer.undefined[0];
        FOR_EACH_LANE (lane, tangle->active)
            expected->value.at[c][lane] = answer.value.at[0][lane];
    }
    expected->rule = "WaveActiveAllEqual answers for each component on its own (HLSL reference, "
                     "WaveActiveAllEqual).";
}
