/* Reductions and scans. The literal answers are worked out from SPIR-V 3.3.24 and
 * GL_KHR_shader_subgroup 3.8. */
#include "tangles.h"

#include "base/random.h"
#include "oracle/combine.h"
#include "oracle/floats.h"

static const Mode reduce = {MODE_REDUCE}, inclusive = {MODE_INCLUSIVE},
                  exclusive = {MODE_EXCLUSIVE};

static Question *scan(Scalar scalar, Combiner combiner, Mode mode, const char *operands)
{
    Question *question = pose(scalar, 8, operands);
    question->tangle.combiner = combiner;
    question->tangle.mode = mode;
    question->tangle.floats_preserved = true;
    return ask(question, expect_scan);
}

#define assert_scan(scalar, combiner, mode, operands, results)                                     \
    assert_string_equal(                                                                           \
        answer(scan(SCALAR_##scalar, COMBINE_##combiner, mode, operands), SCALAR_##scalar),        \
        results)

TEST(sums_skip_inactive_lanes)
{
    assert_scan(I32, ADD, reduce, "_ 3 -5 _ 10", "_ 8 8 _ 8");
    assert_scan(I32, ADD, inclusive, "_ 3 -5 _ 10", "_ 3 -2 _ 8");
    assert_scan(I32, ADD, exclusive, "_ 3 -5 _ 10", "_ 0 3 _ -2");
}

TEST(integers_wrap_at_their_own_width)
{
    assert_scan(U8, ADD, inclusive, "200 100 212", "200 44 0");
    assert_scan(I8, MUL, inclusive, "-128 -1 3", "-128 -128 -128");
    assert_scan(I16, ADD, reduce, "32767 1", "-32768 -32768");
    assert_scan(U64, ADD, inclusive, "0xffffffff 1", "4294967295 4294967296");
    assert_scan(U64, MUL, reduce, "0x100000001 0x100000001", "8589934593 8589934593");
}

TEST(the_sign_decides_the_order)
{
    assert_scan(I8, MIN, inclusive, "5 0xff 0x80", "5 -1 -128");
    assert_scan(U8, MIN, inclusive, "5 0xff 0x80", "5 5 5");
    assert_scan(I64, MAX, inclusive, "-1 0x80000000 7", "-1 2147483648 2147483648");
    assert_scan(U16, MAX, inclusive, "1 0x8000 7", "1 32768 32768");
}

TEST(the_opcode_can_overrule_the_type)
{
    Question *question = scan(SCALAR_U8, COMBINE_MIN, exclusive, "5 0xff 0x80 0");
    assert_string_equal(answer(ask(question, expect_other_sign_scan), SCALAR_U8), "127 5 255 128");
    question = scan(SCALAR_I32, COMBINE_MAX, exclusive, "5 -1 7");
    assert_string_equal(answer(ask(question, expect_other_sign_amd_scan), SCALAR_I32), "0 5 -1");
}

TEST(the_lowest_active_lane_gets_the_identity)
{
    assert_scan(U32, MUL, exclusive, "_ 9 2", "_ 1 9");
    assert_scan(I8, MIN, exclusive, "_ 9", "_ 127");
    assert_scan(I16, MAX, exclusive, "_ 9", "_ -32768");
    assert_scan(U16, MIN, exclusive, "_ 9", "_ 65535");
    assert_scan(U64, MAX, exclusive, "_ 9", "_ 0");
    assert_scan(I64, MIN, exclusive, "9", "9223372036854775807");
    assert_scan(U8, AND, exclusive, "12 10 0", "255 12 8");
    assert_scan(U8, OR, exclusive, "12 10 0", "0 12 14");
    assert_scan(U8, XOR, exclusive, "12 10 0", "0 12 6");
    assert_scan(BOOL, AND, exclusive, "true false true", "true true false");
    assert_scan(BOOL, XOR, exclusive, "true true true", "false true false");
    assert_scan(F32, ADD, exclusive, "_ 1.5 2", "_ 0 1.5");
    assert_scan(F16, MUL, exclusive, "1.5 -2 4", "1 1.5 -3");
    assert_scan(F64, MIN, exclusive, "1.5 -2", "inf 1.5");
    assert_scan(F16, MAX, exclusive, "1.5 -2", "-inf 1.5");
}

TEST(clusters_are_aligned_runs_of_lanes)
{
    assert_scan(U32, ADD, ((Mode){MODE_CLUSTERED, {1}}), "1 2 _ 8", "1 2 _ 8");
    assert_scan(U32, ADD, ((Mode){MODE_CLUSTERED, {2}}), "_ 2 4 8 16", "_ 2 12 12 16");
    assert_scan(U32, ADD, ((Mode){MODE_CLUSTERED, {4}}), "_ 2 4 8 16 _ 64", "_ 14 14 14 80 _ 80");
}

TEST(every_size_from_1_to_128)
{
    static const struct {
        unsigned size;
        uint64_t total, all_but_last, last_half;
    } sums_from_1[] = {{1, 1, 0, 1},           {2, 3, 1, 2},           {4, 10, 6, 7},
                       {8, 36, 28, 26},        {16, 136, 120, 100},    {32, 528, 496, 392},
                       {64, 2080, 2016, 1552}, {128, 8256, 8128, 6176}};
    for (size_t i = 0; i < COUNT_OF(sums_from_1); i++) {
        unsigned size = sums_from_1[i].size;
        Question *question = pose(SCALAR_U32, size, "");
        question->tangle.active = lanes_below(size);
        question->tangle.combiner = COMBINE_ADD;
        for (unsigned lane = 0; lane < size; lane++)
            question->operand.at[0][lane] = lane + 1;
        const uint64_t *results = question->expected.value.at[0];
        question->tangle.mode = reduce;
        ask(question, expect_scan);
        assert_int_equal(results[0], sums_from_1[i].total);
        question->tangle.mode = exclusive;
        ask(question, expect_scan);
        assert_int_equal(results[size - 1], sums_from_1[i].all_but_last);
        question->tangle.mode = (Mode){MODE_CLUSTERED, {MAX(size / 2, 1u)}};
        ask(question, expect_scan);
        assert_int_equal(results[size - 1], sums_from_1[i].last_half);
    }
}

TEST(partitions_scan_apart)
{
    Question *question = pose(SCALAR_U32, 8, "1 2 4 _ 16");
    question->tangle.combiner = COMBINE_ADD;
    question->tangle.mode = inclusive;
    memcpy(question->argument, (uint32_t[]){7, 3, 7, 7, 3}, 5 * sizeof(uint32_t));
    assert_string_equal(answer(ask(question, expect_partitioned_scan), SCALAR_U32), "1 2 5 _ 18");
}

TEST(exact_sums_allow_no_error_at_all)
{
    Question *question = scan(SCALAR_F32, COMBINE_ADD, reduce, "8388609 -3 1");
    assert_int_equal(verdict_on(question, 0, "8388607"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 0, "8388607.5"), STATUS_FAIL);
    assert_int_equal(verdict_on(question, 0, "-8388607"), STATUS_FAIL);
    assert_int_equal(verdict_on(question, 0, "nan"), STATUS_FAIL);
    assert_int_equal(verdict_on(scan(SCALAR_F16, COMBINE_ADD, reduce, "1 -1"), 0, "-0"),
                     STATUS_PASS);
}

TEST(rounding_sums_allow_a_bound)
{
    /* 2 steps, each within 2^-23 of 2^24 + 2: just over 4 either way. */
    Question *question = scan(SCALAR_F32, COMBINE_ADD, reduce, "16777216 1 1");
    assert_int_equal(verdict_on(question, 0, "16777216"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 0, "16777222"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 0, "16777224"), STATUS_FAIL);
}

TEST(doubles_in_single_precision_are_a_warning)
{
    Question *question = scan(SCALAR_F64, COMBINE_ADD, reduce, "1073741824 1");
    assert_int_equal(verdict_on(question, 0, "1073741825"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 0, "1073741824"), STATUS_WARN);
    assert_int_equal(verdict_on(question, 0, "1073742824"), STATUS_FAIL);
    assert_int_equal(verdict_on(scan(SCALAR_F64, COMBINE_MUL, reduce, "3 5"), 0, "15.000000001"),
                     STATUS_FAIL);
}

TEST(what_may_overflow_or_hold_nan_is_undefined)
{
    assert_scan(F16, ADD, inclusive, "60000 60000 -60000", "60000 ? ?");
    assert_scan(F16, MUL, inclusive, "0.001953125 0.001953125 1024", "0.0019531 ? ?");
    assert_scan(F32, ADD, exclusive, "1 inf 2", "0 1 ?");
    assert_scan(F32, MUL, reduce, "1 nan", "? ?");
}

TEST(minima_skip_nan_only_where_it_is_preserved)
{
    assert_scan(F32, MIN, inclusive, "nan 4 nan -inf", "? 4 4 -inf");
    assert_scan(F32, MAX, exclusive, "nan 4 nan 1", "-inf ? 4 4");
    Question *question = scan(SCALAR_F32, COMBINE_MIN, inclusive, "4 nan 1");
    question->tangle.floats_preserved = false;
    assert_string_equal(answer(ask(question, expect_scan), SCALAR_F32), "4 ? ?");
}

TEST(a_finite_identity_fails_only_where_infinity_is_preserved)
{
    Question *question = scan(SCALAR_F16, COMBINE_MIN, exclusive, "_ 4 1");
    assert_int_equal(verdict_on(question, 1, "65504"), STATUS_FAIL);
    assert_int_equal(verdict_on(ask(question, expect_amd_scan), 1, "65504"), STATUS_WARN);
    question->tangle.floats_preserved = false;
    assert_int_equal(verdict_on(ask(question, expect_scan), 1, "65504"), STATUS_WARN);
    assert_int_equal(verdict_on(question, 2, "65504"), STATUS_FAIL);
}

TEST(amd_states_integer_identities_from_32_bits_up)
{
    Question *question = scan(SCALAR_I16, COMBINE_MIN, exclusive, "4");
    assert_int_equal(verdict_on(ask(question, expect_amd_scan), 0, "-1"), STATUS_WARN);
    question = scan(SCALAR_I32, COMBINE_MIN, exclusive, "4");
    assert_int_equal(verdict_on(ask(question, expect_amd_scan), 0, "-1"), STATUS_FAIL);
}

TEST(flushed_denormals_tie)
{
    Question *question = scan(SCALAR_F16, COMBINE_MAX, reduce, "-0x1p-15 0x1p-15 -1");
    assert_int_equal(verdict_on(question, 0, "-0x1p-15"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 0, "0"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 0, "0x1p-14"), STATUS_FAIL);
}

static Question *random_question(Random *random, Scalar scalar, Combiner combiner)
{
    unsigned size = 1u << random_below(random, MAX_SIZES);
    Question *question = pose(scalar, size, "");
    question->tangle.combiner = combiner;
    for (unsigned lane = 0; lane < size; lane++) {
        double near_one =
            (0.75 + random_below(random, 1 << 30) * 0x1p-31) * (random_one_in(random, 2) ? -1 : 1);
        question->operand.at[0][lane] = scalar_is_float(scalar)
                                            ? float_from_double(scalar, near_one)
                                            : random_bits(random) & scalar_all_ones(scalar);
        question->tangle.active |=
            lane == size - 1 || random_one_in(random, 2) ? lane_bit(lane) : 0;
    }
    return question;
}

TEST(the_three_modes_agree_with_each_other)
{
    Random random = {1};
    for (unsigned round = 0; round < 3000; round++) {
        Scalar scalar = random_lane(&random, INTEGERS);
        Combiner combiner = (Combiner)(1 + random_below(&random, COMBINE_COUNT - 1));
        Question *question = random_question(&random, scalar, combiner);
        LaneValues results[3];
        for (unsigned mode = 0; mode < 3; mode++) {
            question->tangle.mode.kind = (ModeKind)(MODE_REDUCE + mode);
            results[mode] = ask(question, expect_scan)->expected.value;
        }
        FOR_EACH_LANE (lane, question->tangle.active) {
            uint64_t stepped =
                combine_integers(combiner, order_bias(scalar), results[2].at[0][lane],
                                 question->operand.at[0][lane]);
            assert_int_equal(results[1].at[0][lane], stepped & scalar_all_ones(scalar));
            assert_int_equal(results[0].at[0][lane], results[1].at[0][question->tangle.size - 1]);
        }
    }
}

TEST(every_combiner_has_the_laws_that_its_row_claims)
{
    Random random = {3};
    for (unsigned round = 0; round < 3000; round++) {
        Combiner how = (Combiner)(1 + round % (COMBINE_COUNT - 1));
        Scalar scalar = random_lane(&random, INTEGERS);
        uint64_t ones = scalar_all_ones(scalar), sign = order_bias(scalar);
        uint64_t a = random_bits(&random) & ones, b = random_bits(&random) & ones;
        uint64_t c = random_bits(&random) & ones, identity = combiner_identity(how, scalar);
#define OF(x, y) (combine_integers(how, sign, x, y) & ones)
        assert_int_equal(OF(a, identity), a);
        assert_int_equal(OF(a, b), OF(b, a));
        assert_int_equal(OF(OF(a, b), c), OF(a, OF(b, c)));
        if (combiner_is_bitwise(how))
            assert_int_equal(OF(a >> 1, b >> 1) & ones >> 1, OF(a, b) >> 1);
        if (combiner_kind(how) == COMBINER_EXTREME)
            assert_true(OF(a, b) == a || OF(a, b) == b);
#undef OF
    }
}

/* Rounds up or down at random, as Vulkan lets each step do. */
static double round_either_way(Random *random, Scalar scalar, double exact)
{
    uint64_t bits = float_from_double(scalar, exact);
    double nearest = float_to_double(scalar, bits);
    if (nearest == exact || random_one_in(random, 2))
        return nearest;
    return float_to_double(scalar, fabs(nearest) < fabs(exact) ? bits + 1 : bits - 1);
}

TEST(no_order_of_evaluation_is_ever_blamed)
{
    Random random = {2};
    unsigned judged = 0;
    for (unsigned round = 0; round < 3000; round++) {
        Scalar scalar = random_lane(&random, FLOATS);
        Combiner combiner = random_one_in(&random, 2) ? COMBINE_ADD : COMBINE_MUL;
        Question *question = random_question(&random, scalar, combiner);
        question->tangle.mode = reduce;
        double partials[MAX_LANES] = {0};
        unsigned count = 0, lane = question->tangle.size - 1;
        Scalar precision = promised_precision(scalar);
        FOR_EACH_LANE (source, question->tangle.active)
            partials[count++] = round_either_way(
                &random, precision, float_to_double(scalar, question->operand.at[0][source]));
        while (count > 1) {
            double last = partials[--count], *into = &partials[random_below(&random, count)];
            *into = round_either_way(&random, precision,
                                     combiner == COMBINE_ADD ? *into + last : *into * last);
        }
        const Expected *expected = &ask(question, expect_scan)->expected;
        if (lanes_have(expected->undefined[0], lane))
            continue;
        judged++;
        assert_int_not_equal(
            compare_lane(expected, scalar, 0, lane, float_from_double(scalar, partials[0])).status,
            STATUS_FAIL);
    }
    assert_in_range(judged, 2900, 3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_skip_inactive_lanes),
        cmocka_unit_test(integers_wrap_at_their_own_width),
        cmocka_unit_test(the_sign_decides_the_order),
        cmocka_unit_test(the_opcode_can_overrule_the_type),
        cmocka_unit_test(the_lowest_active_lane_gets_the_identity),
        cmocka_unit_test(clusters_are_aligned_runs_of_lanes),
        cmocka_unit_test(every_size_from_1_to_128),
        cmocka_unit_test(partitions_scan_apart),
        cmocka_unit_test(exact_sums_allow_no_error_at_all),
        cmocka_unit_test(rounding_sums_allow_a_bound),
        cmocka_unit_test(doubles_in_single_precision_are_a_warning),
        cmocka_unit_test(what_may_overflow_or_hold_nan_is_undefined),
        cmocka_unit_test(minima_skip_nan_only_where_it_is_preserved),
        cmocka_unit_test(a_finite_identity_fails_only_where_infinity_is_preserved),
        cmocka_unit_test(amd_states_integer_identities_from_32_bits_up),
        cmocka_unit_test(flushed_denormals_tie),
        cmocka_unit_test(the_three_modes_agree_with_each_other),
        cmocka_unit_test(every_combiner_has_the_laws_that_its_row_claims),
        cmocka_unit_test(no_order_of_evaluation_is_ever_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
