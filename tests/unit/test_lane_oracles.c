/* Literal answers for movement, votes, ballots, built-ins and consumers, from SPIR-V 3.3.24,
 * SPV_AMD_shader_ballot and SPV_KHR_subgroup_rotate. */
#include "tangles.h"

static Question *with_argument(Question *question, uint32_t argument)
{
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        question->argument[lane] = argument;
    return question;
}

static const char *moved(OracleFunction *oracle, uint32_t argument, Mode mode)
{
    Question *question = with_argument(pose(SCALAR_U32, 8, "10 11 12 13 _ 15 16 17"), argument);
    question->tangle.mode = mode;
    return answer(ask(question, oracle), SCALAR_U32);
}

static const Mode no_mode;

TEST(inactive_and_missing_sources_are_undefined)
{
    assert_string_equal(moved(expect_broadcast, 6, no_mode), "16 16 16 16 _ 16 16 16");
    assert_string_equal(moved(expect_shuffle, 4, no_mode), "? ? ? ? _ ? ? ?");
    assert_string_equal(moved(expect_shuffle_xor, 5, no_mode), "15 ? 17 16 _ 10 13 12");
    assert_string_equal(moved(expect_shuffle_up, 2, no_mode), "? ? 10 11 _ 13 ? 15");
    assert_string_equal(moved(expect_shuffle_down, 2, no_mode), "12 13 ? 15 _ 17 ? ?");
    assert_string_equal(
        answer(ask(pose(SCALAR_U32, 4, "_ 5 6"), expect_broadcast_first), SCALAR_U32), "_ 5 5");
}

TEST(quads_are_four_aligned_lanes)
{
    assert_string_equal(moved(expect_quad_broadcast, 2, no_mode), "12 12 12 12 _ 16 16 16");
    assert_string_equal(moved(expect_quad_broadcast, 5, no_mode), "? ? ? ? _ ? ? ?");
    assert_string_equal(moved(expect_quad_swap_horizontal, 0, no_mode), "11 10 13 12 _ ? 17 16");
    assert_string_equal(moved(expect_quad_swap_vertical, 0, no_mode), "12 13 10 11 _ 17 ? 15");
    assert_string_equal(moved(expect_quad_swap_diagonal, 0, no_mode), "13 12 11 10 _ 16 15 ?");
}

TEST(rotations_wrap)
{
    assert_string_equal(moved(expect_rotate, 11, no_mode), "13 ? 15 16 _ 10 11 12");
    assert_string_equal(moved(expect_rotate, 1, (Mode){MODE_CLUSTERED, {4}}),
                        "11 12 13 10 _ 16 17 ?");
}

TEST(swizzles_read_zero_from_inactive_lanes)
{
    assert_string_equal(moved(expect_amd_swizzle, 0, (Mode){MODE_PATTERN, {3, 0, 0, 2}}),
                        "13 10 10 12 _ 0 0 16");
    assert_string_equal(moved(expect_amd_swizzle_masked, 0, (Mode){MODE_MASKS, {6, 1, 5}}),
                        "0 0 16 16 _ 10 12 12");
    assert_string_equal(moved(expect_amd_swizzle_masked, 0, (Mode){MODE_MASKS, {31, 0, 8}}),
                        "? ? ? ? _ ? ? ?");
}

static Question *counting(unsigned size, Scalar scalar)
{
    Question *question = pose(scalar, size, "");
    question->tangle.active = lanes_below(size);
    for (unsigned lane = 0; lane < size; lane++)
        question->operand.at[0][lane] = lane;
    return question;
}

TEST(masked_swizzles_stay_in_their_half)
{
    Question *question = counting(128, SCALAR_U32);
    question->tangle.mode = (Mode){MODE_MASKS, {31, 0, 16}};
    ask(question, expect_amd_swizzle_masked);
    assert_int_equal(question->expected.value.at[0][1], 17);
    assert_int_equal(question->expected.value.at[0][49], 33);
    assert_true(question->expected.undefined[0] == ~lanes_below(64));
}

TEST(write_invocation_changes_one_active_lane)
{
    Question *question = with_argument(pose(SCALAR_U32, 4, "1 _ 3"), 2);
    question->other.at[0][2] = 9;
    assert_string_equal(answer(ask(question, expect_amd_write_invocation), SCALAR_U32), "1 _ 9");
    assert_string_equal(
        answer(ask(with_argument(question, 1), expect_amd_write_invocation), SCALAR_U32), "1 _ 3");
}

TEST(mbcnt_counts_inactive_lanes_too)
{
    assert_string_equal(
        answer(ask(pose(SCALAR_U64, 8, "0xff _ 0xff 0x5 0xf0"), expect_amd_mbcnt), SCALAR_U32),
        "0 _ 2 2 0");
    Question *question = counting(64, SCALAR_U64);
    question->operand.at[0][63] = UINT64_MAX;
    assert_int_equal(ask(question, expect_amd_mbcnt)->expected.value.at[0][63], 63);
}

TEST(moved_floats_keep_their_bits_only_when_preserved)
{
    Question *question = pose(SCALAR_F32, 4, "-0 0x1p-140 inf");
    question->argument[1] = 1;
    question->argument[2] = 2;
    ask(question, expect_shuffle);
    assert_int_equal(verdict_on(question, 0, "0"), STATUS_PASS);
    assert_int_equal(verdict_on(question, 1, "0"), STATUS_FAIL);
    assert_true(question->expected.undefined[0] == lane_bit(2));
    question->tangle.floats_preserved = true;
    ask(question, expect_shuffle);
    assert_int_equal(verdict_on(question, 0, "0"), STATUS_FAIL);
    assert_int_equal(verdict_on(question, 2, "3e38"), STATUS_FAIL);
}

static const char *voted(OracleFunction *oracle, Scalar scalar, const char *operands,
                         bool preserved)
{
    Question *question = pose(scalar, 4, operands);
    question->tangle.floats_preserved = preserved;
    return answer(ask(question, oracle), SCALAR_BOOL);
}

TEST(votes_count_active_lanes)
{
    assert_string_equal(voted(expect_all, SCALAR_BOOL, "true _ true", false), "true _ true");
    assert_string_equal(voted(expect_all, SCALAR_BOOL, "true false", false), "false false");
    assert_string_equal(voted(expect_any, SCALAR_BOOL, "false true", false), "true true");
    assert_string_equal(voted(expect_any, SCALAR_BOOL, "_ false", false), "_ false");
    assert_string_equal(voted(expect_elect, SCALAR_U32, "_ 0 0", false), "_ true false");
    assert_string_equal(voted(expect_all_equal, SCALAR_U64, "1 0x100000001", false), "false false");
}

TEST(floats_vote_by_ordered_equality)
{
    assert_string_equal(voted(expect_all_equal, SCALAR_F32, "0 -0", false), "true true");
    assert_string_equal(voted(expect_all_equal, SCALAR_F32, "nan nan", true), "false false");
    assert_string_equal(voted(expect_all_equal, SCALAR_F32, "nan nan", false), "? ?");
    assert_string_equal(voted(expect_all_equal, SCALAR_F32, "nan", true), "?");
    assert_string_equal(voted(expect_all_equal, SCALAR_F16, "0x1p-20 0", true), "? ?");
}

TEST(partition_groups_equal_values)
{
    assert_string_equal(answer(ask(pose(SCALAR_U32, 8, "7 3 _ 7"), expect_partition), SCALAR_U32),
                        "9 2 _ 9");
    assert_string_equal(answer(ask(pose(SCALAR_F32, 8, "0 -0 2"), expect_partition), SCALAR_U32),
                        "? ? 4");
}

TEST(ballots_span_four_words)
{
    assert_string_equal(
        answer(ask(pose(SCALAR_BOOL, 4, "true _ false true"), expect_ballot), SCALAR_U32),
        "9 _ 9 9");
    Question *question = counting(128, SCALAR_U32);
    const LaneValues *value = &ask(question, expect_gt_mask)->expected.value;
    assert_true(value->at[0][33] == 0 && value->at[1][33] == 0xfffffffc &&
                value->at[3][33] == 0xffffffff);
    ask(question, expect_eq_mask);
    assert_true(value->at[2][127] == 0 && value->at[3][127] == 0x80000000);
}

static const char *read_ballots(OracleFunction *oracle, ModeKind mode)
{
    Question *question = with_argument(pose(SCALAR_U32, 4, "0xf5 0xf6 0xf0 0xfe"), 2);
    question->tangle.mode.kind = mode;
    return answer(ask(question, oracle), SCALAR_U32);
}

TEST(bits_from_the_subgroup_size_up_are_ignored)
{
    assert_string_equal(read_ballots(expect_bit_count, MODE_REDUCE), "2 2 0 3");
    assert_string_equal(read_ballots(expect_bit_count, MODE_INCLUSIVE), "1 1 0 3");
    assert_string_equal(read_ballots(expect_bit_count, MODE_EXCLUSIVE), "0 0 0 2");
    assert_string_equal(read_ballots(expect_find_lsb, MODE_NONE), "0 1 ? 1");
    assert_string_equal(read_ballots(expect_find_msb, MODE_NONE), "2 2 ? 3");
    assert_string_equal(read_ballots(expect_bit_extract, MODE_NONE), "1 1 0 1");
    assert_string_equal(read_ballots(expect_inverse_ballot, MODE_NONE), "1 1 0 1");
}

TEST(masks_stop_at_the_size_and_hold_inactive_lanes)
{
    Question *question = pose(SCALAR_U32, 4, "0 _ 0");
    assert_string_equal(answer(ask(question, expect_ge_mask), SCALAR_U32), "15 _ 12");
    assert_string_equal(answer(ask(question, expect_le_mask), SCALAR_U32), "1 _ 7");
    assert_string_equal(answer(ask(question, expect_lt_mask), SCALAR_U32), "0 _ 3");
    assert_string_equal(answer(ask(question, expect_active_lanes), SCALAR_U32), "5 _ 5");
}

static const char *consumed(OracleFunction *consumer, Scalar scalar, const char *results,
                            const char *others)
{
    Question *question = pose(scalar, 4, results);
    read_lanes(scalar, others, question->other.at[0]);
    consumer(&question->tangle, &ask(question, expect_shuffle_xor)->expected);
    bool compares = consumer == consume_less || consumer == consume_reverse_less;
    return answer(question, compares ? SCALAR_BOOL : scalar);
}

TEST(consumers_take_their_operands_in_order)
{
    assert_string_equal(consumed(consume_subtract, SCALAR_I8, "5 -128", "7 1"), "-2 127");
    assert_string_equal(consumed(consume_reverse_subtract, SCALAR_F32, "5 0.5", "7 1"), "2 0.5");
    assert_string_equal(consumed(consume_shift, SCALAR_I16, "-64 64", "19 3"), "-8 8");
    assert_string_equal(consumed(consume_reverse_shift, SCALAR_U8, "9 7", "3 3"), "6 128");
    assert_string_equal(consumed(consume_less, SCALAR_I32, "-1 1", "0 0"), "true false");
    assert_string_equal(consumed(consume_reverse_less, SCALAR_F16, "-1 1", "0 0"), "false true");
    assert_string_equal(consumed(consume_multiply24, SCALAR_U32, "0x7000003", "0x1000005"), "15");
    assert_string_equal(consumed(consume_add_constant, SCALAR_U8, "250", "0"), "31");
    assert_string_equal(consumed(consume_inclusive_add, SCALAR_U32, "1 _ 2 4", ""), "1 _ 3 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inactive_and_missing_sources_are_undefined),
        cmocka_unit_test(quads_are_four_aligned_lanes),
        cmocka_unit_test(rotations_wrap),
        cmocka_unit_test(swizzles_read_zero_from_inactive_lanes),
        cmocka_unit_test(masked_swizzles_stay_in_their_half),
        cmocka_unit_test(write_invocation_changes_one_active_lane),
        cmocka_unit_test(mbcnt_counts_inactive_lanes_too),
        cmocka_unit_test(moved_floats_keep_their_bits_only_when_preserved),
        cmocka_unit_test(votes_count_active_lanes),
        cmocka_unit_test(floats_vote_by_ordered_equality),
        cmocka_unit_test(partition_groups_equal_values),
        cmocka_unit_test(ballots_span_four_words),
        cmocka_unit_test(bits_from_the_subgroup_size_up_are_ignored),
        cmocka_unit_test(masks_stop_at_the_size_and_hold_inactive_lanes),
        cmocka_unit_test(consumers_take_their_operands_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
