/* The rules behind the workgroup, queue and atomic families. The literal answers are worked out
 * from SPIR-V 3.3.18 and 3.3.24. */
#include "cases.h"
#include "tangles.h"

#include "ir/cells.h"
#include "ir/legal.h"
#include "oracle/float_cell.h"

/* One letter for each access: x for a stray one. "ok" if some order explains them all. */
static const char *strays(uint64_t first, uint64_t last, const Access *accesses, size_t count)
{
    Ordering ordering =
        find_order(orderer_new(&arena, count), (History){first, last, accesses, count});
    char *marks = arena_alloc(&arena, count + 1, 1);
    for (size_t i = 0; !ordering.explained && i < count; i++)
        marks[i] = ordering.stray[i] ? 'x' : '.';
    return ordering.explained ? "ok"
                              : arena_printf(&arena, "%s %d", marks, (int)ordering.unclaimed);
}

#define assert_order(verdict, first, last, ...)                                                    \
    assert_string_equal(                                                                           \
        strays(first, last, (Access[]){__VA_ARGS__}, COUNT_OF(((Access[]){__VA_ARGS__}))),         \
        verdict)

TEST(any_serial_order_will_do)
{
    assert_order("ok", 10, 19, {15, 19}, {10, 12}, {12, 15});
    /* A minimum that often changes nothing, and an exchange that comes back to a value. */
    assert_order("ok", 9, 2, {2, 2}, {9, 5}, {5, 5}, {5, 2}, {9, 9});
    assert_order("ok", 1, 3, {1, 3}, {1, 2}, {2, 1});
    assert_string_equal(strays(4, 4, NULL, 0), "ok");
}

TEST(what_no_order_explains_is_named)
{
    /* A lost update, a wrong last value, and a value that was never in the cell. */
    assert_order("xx 12", 10, 13, {10, 12}, {10, 13});
    assert_order(".. 15", 10, 16, {10, 12}, {12, 15});
    assert_order(".x 5", 9, 5, {9, 5}, {7, 7});
    /* Two exchanges that each got the other's operand. */
    assert_order(".xx 2", 1, 2, {1, 2}, {5, 6}, {6, 5});
    assert_string_equal(strays(4, 5, NULL, 0), " 4");
}

enum { TRIED_ACCESSES = 5 };

static bool some_permutation_fits(History history, uint64_t value, unsigned done)
{
    for (unsigned i = 0; i < history.count; i++)
        if (!(done >> i & 1) && history.accesses[i].found == value &&
            some_permutation_fits(history, history.accesses[i].left, done | 1u << i))
            return true;
    return done + 1 == 1u << history.count && value == history.last;
}

TEST(the_order_agrees_with_trying_every_permutation)
{
    Random random = {1};
    Orderer *orderer = orderer_new(&arena, TRIED_ACCESSES);
    unsigned explained = 0;
    for (unsigned round = 0; round < 20000; round++) {
        Access accesses[TRIED_ACCESSES];
        History history = {0, round % 3, accesses, round % (TRIED_ACCESSES + 1)};
        for (size_t i = 0; i < history.count; i++) {
            accesses[i].found = random_below(&random, 3);
            accesses[i].left = random_below(&random, 3);
        }
        bool fits = some_permutation_fits(history, history.first, 0);
        assert_int_equal(find_order(orderer, history).explained, fits);
        explained += fits && history.count == TRIED_ACCESSES;
    }
    assert_true(explained > 100);
}

TEST(accesses_wrap_and_know_their_sign)
{
    assert_int_equal(access_subtract(SCALAR_U32, COMBINE_ADD, 5, 3).left, 0xfffffffe);
    assert_int_equal(access_increment(SCALAR_U32, COMBINE_ADD, 0, 0xffffffff).left, 0);
    assert_int_equal(access_increment(SCALAR_U64, COMBINE_ADD, 0, 0xffffffff).left, 0x100000000);
    assert_int_equal(access_decrement(SCALAR_I64, COMBINE_ADD, 0, 0).left, UINT64_MAX);
    assert_int_equal(access_combine(SCALAR_I32, COMBINE_MIN, 0xffffffff, 1).left, 0xffffffff);
    assert_int_equal(access_combine(SCALAR_U32, COMBINE_MIN, 0xffffffff, 1).left, 1);
    assert_int_equal(access_consume(SCALAR_U32, COMBINE_ADD, 0, 0xffffffff).found, 0);
}

TEST(unused_results_leave_only_the_last_value_to_judge)
{
    const uint64_t operands[] = {3, 4, 5};
    History history = {20, 4, NULL, COUNT_OF(operands)};
    assert_int_equal(
        possible_last_value(access_subtract, SCALAR_U32, COMBINE_ADD, history, operands), 8);
    assert_int_equal(
        possible_last_value(access_exchange, SCALAR_U32, COMBINE_NONE, history, operands), 4);
    history.last = 20;
    assert_int_equal(
        possible_last_value(access_exchange, SCALAR_U32, COMBINE_NONE, history, operands), 5);
}

TEST(a_compare_exchange_stores_only_after_a_match)
{
    /* The comparator is state 1 and the new value state 2. */
    assert_int_equal(access_compare_exchange(SCALAR_U32, COMBINE_NONE, 9, 0xffff).left, 0xffff0000);
    assert_int_equal(access_compare_exchange(SCALAR_U32, COMBINE_NONE, 9, 0xffffffff).left,
                     0xffffffff);
    assert_int_equal(access_compare_exchange(SCALAR_I64, COMBINE_NONE, 2, 0xffffffff00000000).left,
                     0);
}

TEST(float_accesses_pass_over_nan_and_have_one_zero)
{
    const uint64_t one = 0x3c00, two = 0x4000, nan = 0x7e01, sign = 0x8000;
    assert_int_equal(access_combine(SCALAR_F16, COMBINE_ADD, one, one).left, two);
    assert_int_equal(access_combine(SCALAR_F16, COMBINE_MIN, two | sign, one).left, two | sign);
    assert_int_equal(access_combine(SCALAR_F16, COMBINE_MAX, two | sign, nan).left, two | sign);
    assert_int_equal(access_combine(SCALAR_F16, COMBINE_MIN, nan, nan | sign).left,
                     cell_value(SCALAR_F16, 0x7e55));
    assert_int_equal(access_exchange(SCALAR_F16, COMBINE_NONE, sign, one).left, 0);
}

/* The first of the values is the cell's own. */
static FloatCell cell_of(Combiner combiner, bool preserved, const char *values)
{
    uint64_t bits[MAX_LANES];
    size_t count = lanes_count(read_lanes(SCALAR_F32, values, bits)) - 1;
    return float_cell(SCALAR_F32, combiner, preserved, (History){bits[0], .count = count},
                      bits + 1);
}

TEST(a_float_cell_is_held_only_to_what_is_promised)
{
    assert_int_equal(cell_of(COMBINE_ADD, false, "5 0.25 -3").promise, CELL_EXACT);
    assert_int_equal(cell_of(COMBINE_ADD, true, "5 inf inf").promise, CELL_ADVISORY);
    assert_int_equal(cell_of(COMBINE_ADD, false, "5 inf").promise, CELL_OPEN);
    assert_int_equal(cell_of(COMBINE_ADD, true, "3e38 3e38").promise, CELL_OPEN);
    assert_int_equal(cell_of(COMBINE_MIN, true, "nan nan").promise, CELL_ADVISORY);
    assert_int_equal(cell_of(COMBINE_MAX, true, "1 1e-40").promise, CELL_OPEN);
    assert_int_equal(cell_of(COMBINE_NONE, true, "1 -inf 1e-40").promise, CELL_EXACT);
    /* Each 1 may be lost, or be rounded up to 2, or all may be added at once. */
    FloatCell rounded = cell_of(COMBINE_ADD, true, "16777216 1 1 1 1");
    assert_int_equal(rounded.promise, CELL_ROUNDED);
    assert_true(rounded.ideal == 16777220 && rounded.allowed >= 4 && rounded.allowed < 9);
}

/* Otherwise their returned values would go unjudged. */
TEST(generated_float_sums_are_exact)
{
    CaseList cases = cases_matching("atomic.add.f*[a-z].varying", DEPTH_STANDARD);
    for (size_t i = 0; i < cases.count; i++) {
        const Program *program = program_for((Batch){&cases.items[i], 1}, 64);
        const PlacedStep *placed = program->steps;
        uint8_t *input = arena_alloc(&arena, program->input_bytes, 1);
        program_fill_input(program, 0, input);
        History history = {cell_first_value(program, placed, 0),
                           .count = cell_accesses(program, placed->step)};
        uint64_t *operands = ARENA_NEW(&arena, uint64_t, history.count);
        for (size_t n = 0; n < history.count; n++)
            operands[n] = column_read_scalar(program->inputs[0].column, input,
                                             n % program->group_invocations);
        assert_int_equal(
            float_cell(placed->step->type.scalar, COMBINE_ADD, true, history, operands).promise,
            CELL_EXACT);
    }
}

static const char *slots(OracleFunction *oracle, const char *returned)
{
    Question *question = pose(SCALAR_U32, 8, returned);
    question->tangle.returned = question->operand.at[0];
    return answer(ask(question, oracle), SCALAR_U32);
}

TEST(slots_follow_the_first_active_lane)
{
    assert_string_equal(slots(expect_appended_slots, "_ 7 0 _ 0"), "_ 7 8 _ 9");
    assert_string_equal(slots(expect_consumed_slots, "1 _ 9 9"), "1 _ 0 4294967295");
    assert_string_equal(slots(expect_appended_slots, "7 0x40000000"), "? ?");
}

static const char *workgroup_scan(Scalar scalar, Combiner combiner, ModeKind mode,
                                  const char *outside, const char *own)
{
    static uint64_t others[MAX_LANES];
    Question *question = pose(scalar, 8, own);
    question->tangle.combiner = combiner;
    question->tangle.mode.kind = mode;
    question->tangle.outside = others;
    question->tangle.outside_count = lanes_count(read_lanes(scalar, outside, others));
    return answer(ask(question, expect_workgroup_scan), scalar);
}

TEST(a_workgroup_scan_goes_on_from_other_subgroups)
{
    assert_string_equal(workgroup_scan(SCALAR_I32, COMBINE_ADD, MODE_EXCLUSIVE, "10 20", "_ 1 2"),
                        "_ 30 31");
    assert_string_equal(workgroup_scan(SCALAR_I32, COMBINE_MIN, MODE_INCLUSIVE, "-3", "5 -4"),
                        "-3 -4");
    assert_string_equal(workgroup_scan(SCALAR_U32, COMBINE_MIN, MODE_EXCLUSIVE, "", "5 4"),
                        "4294967295 5");
    assert_string_equal(workgroup_scan(SCALAR_F32, COMBINE_ADD, MODE_REDUCE, "0.5 2", "1 _ 4"),
                        "7.5 _ 7.5");
    assert_string_equal(workgroup_scan(SCALAR_F32, COMBINE_MAX, MODE_REDUCE, "nan", "1"), "?");
    assert_true(workgroup_scan_includes((Mode){MODE_REDUCE}, 1, 2));
    assert_false(workgroup_scan_includes((Mode){MODE_REDUCE}, 1, 1));
    assert_true(workgroup_scan_includes((Mode){MODE_INCLUSIVE}, 1, 0));
    assert_false(workgroup_scan_includes((Mode){MODE_EXCLUSIVE}, 1, 2));
}

TEST(divergent_barriers_and_lost_results_have_no_name)
{
    static const char *const table[][2] = {
        {"workgroup.add.reduce.u32.branch.varying", "has barriers"},
        {"workgroup.add.reduce.u32.early-return.varying", "has barriers"},
        {"workgroup.add.reduce.u32.while.varying.reconverge-maximal", "has barriers"},
        {"workgroup.add-nonuniform.reduce.u32.early-return.varying", "ends after the flow"},
        {"workgroup.add-nonuniform.reduce.u32.keys.varying.reconverge-maximal",
         "ends after the flow"},
        {"workgroup.add-nonuniform.reduce.u32.inner-merge.varying", "ends after the flow"},
        {"atomic.add.u32.early-return.varying.memory-shared", "a lane that returns"},
        {"atomic.add.u32.uniform-loop.varying.record-bare", "lose atomics' results"},
        {"atomic.compare-exchange.u32.branch.varying.result-unused", "only its results"},
        {"atomic.add.u32.branch.varying.consumer-sub", "one subgroup alone"},
        {"queue.append-ballot.branch.address-varying", "only one counter"},
        {"queue.append-ballot.branch.record-bare", "rejoin"},
        {"queue.append-atomic.branch.result-unused", "atomics alone"},
        {"khr.add.reduce.u32.branch.varying.scope-device", "atomics and queues alone"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Error error;
        assert_null(find_case(&arena, NULL, table[i][0], &error));
        assert_contains(error.text, table[i][1]);
    }
}

static const Case *named(const char *name)
{
    return cases_matching(name, DEPTH_STANDARD).items[0];
}

TEST(a_branch_may_not_part_lanes_that_another_step_needs_together)
{
    Case mixed = *named("queue.append-ballot.branch");
    Step steps[] = {mixed.steps[0], named("atomic.add.u32.branch.varying")->steps[0]};
    mixed.steps = steps;
    mixed.step_count = COUNT_OF(steps);
    assert_null(case_validation_error(&mixed));
    steps[1] = named("workgroup.add-nonuniform.reduce.u32.branch.varying")->steps[0];
    assert_contains(case_validation_error(&mixed), "may part them");
    mixed.setting.reconvergence = RECONVERGE_MAXIMAL;
    assert_null(case_validation_error(&mixed));
}

/* How many of these share the first cell of workgroup 0's subgroup 0: its last possible subgroup,
 * and the next workgroup's first. */
static unsigned sharers(const char *name)
{
    const Program *program = program_for(cases_matching(name, DEPTH_STANDARD), 8);
    const Step *step = program->steps[0].step;
    size_t last = first_cell(program, step, 0, program->group_invocations - 1);
    size_t next = first_cell(program, step, 1, 0);
    assert_true(next == 0 || next >= last + step_addresses(step));
    return (unsigned)(last == 0) + (next == 0);
}

TEST(no_cell_is_shared_beyond_its_scope)
{
    assert_int_equal(sharers("atomic.add.u32.branch.varying.address-varying.scope-subgroup"), 0);
    assert_int_equal(sharers("atomic.add.u32.branch.varying.address-varying"), 1);
    assert_int_equal(sharers("atomic.add.u32.branch.varying.memory-shared.scope-device"), 1);
    assert_int_equal(sharers("atomic.add.u32.branch.varying.scope-device"), 2);
}

TEST(no_undefined_result_is_fed_to_other_subgroups)
{
    Case mixed = *named("atomic.add.u32.around.fed");
    Step steps[] = {named("shuffle.up.const1.u32.around.varying")->steps[0], mixed.steps[0]};
    mixed.steps = steps;
    mixed.step_count = 2;
    assert_null(case_validation_error(&mixed));
    steps[0].type.scalar = SCALAR_F32;
    assert_contains(case_validation_error(&mixed), "may be undefined");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_serial_order_will_do),
        cmocka_unit_test(what_no_order_explains_is_named),
        cmocka_unit_test(the_order_agrees_with_trying_every_permutation),
        cmocka_unit_test(accesses_wrap_and_know_their_sign),
        cmocka_unit_test(unused_results_leave_only_the_last_value_to_judge),
        cmocka_unit_test(a_compare_exchange_stores_only_after_a_match),
        cmocka_unit_test(float_accesses_pass_over_nan_and_have_one_zero),
        cmocka_unit_test(a_float_cell_is_held_only_to_what_is_promised),
        cmocka_unit_test(generated_float_sums_are_exact),
        cmocka_unit_test(no_undefined_result_is_fed_to_other_subgroups),
        cmocka_unit_test(slots_follow_the_first_active_lane),
        cmocka_unit_test(a_workgroup_scan_goes_on_from_other_subgroups),
        cmocka_unit_test(divergent_barriers_and_lost_results_have_no_name),
        cmocka_unit_test(a_branch_may_not_part_lanes_that_another_step_needs_together),
        cmocka_unit_test(no_cell_is_shared_beyond_its_scope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
