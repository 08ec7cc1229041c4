/* The generated masks and values are as strong as the docs say. */
#include "cases.h"

#include "cases/name_set.h"
#include "oracle/compare.h"
#include "oracle/operations/oracles.h"

#include <math.h>

typedef void TrialVisitor(const Tangle *tangle, LaneValues *operands, void *context);

/* Only subgroups that will be full are visited. */
static void visit_trials(const Program *program, TrialVisitor *visit, void *context)
{
    const Step *step = program->steps[0].step;
    unsigned lanes = program->geometry.lanes;
    uint8_t *input = arena_alloc(&arena, program->input_bytes, 1);
    LaneValues control, operands;
    for (unsigned chunk = 0; chunk < program->chunks; chunk++) {
        program_fill_input(program, chunk, input);
        for (size_t slot = 0; slot < program->trials; slot++) {
            if ((slot % program->group_trials + 1) * lanes > program->group_invocations)
                continue;
            column_read_lanes(program->control, input, slot * lanes, lanes, &control);
            column_read_lanes(program->inputs[0].column, input, slot * lanes, lanes, &operands);
            Tangle tangle = {step->type, step->operation->combiner, step->mode, true,
                             lanes,      .operand = &operands};
            for (unsigned lane = 0; lane < lanes; lane++)
                tangle.active |= (LaneMask)(control.at[0][lane] & CONTROL_MASK) << lane;
            visit(&tangle, &operands, context);
        }
    }
}

static void collect_mask(const Tangle *tangle, LaneValues *operands, void *masks)
{
    (void)operands;
    name_set_add(&arena, masks, arena_printf(&arena, "%llx", (unsigned long long)tangle->active));
}

TEST(small_subgroups_get_every_mask_and_large_ones_their_edges)
{
    Batch batch = cases_matching("khr.add.reduce.u32.branch.varying", DEPTH_STANDARD);
    for (unsigned size = 1; size <= 64; size *= 2) {
        NameSet masks = {0};
        visit_trials(program_for(batch, size), collect_mask, &masks);
        if (size <= 8)
            assert_int_equal(masks.count, 1u << size);
        else
            assert_in_range(masks.count, 256, 2000);
        static const char *const edges[] = {"18000", "180000000", "8000000000000001",
                                            "ffffffff0000ffff", "fffffffffffffffe"};
        for (size_t i = 0; size == 64 && i < COUNT_OF(edges); i++)
            assert_false(name_set_add(&arena, &masks, edges[i]));
    }
}

typedef struct {
    LaneMask dropped[256]; /* by mask: lanes whose loss changed a result */
    LaneMask intruding;    /* inactive lanes whose joining did */
} Influence;

static bool result_changes(const Tangle *tangle, LaneMask other_lanes)
{
    static Expected right, wrong;
    Tangle changed = *tangle;
    changed.active = other_lanes;
    expected_reset(&right);
    expected_reset(&wrong);
    expect_scan(tangle, &right);
    expect_scan(&changed, &wrong);
    unsigned lane = lanes_first(tangle->active & other_lanes);
    return !right.undefined[0] &&
           compare_lane(&right, tangle->type.scalar, 0, lane, wrong.value.at[0][lane]).status ==
               STATUS_FAIL;
}

static void measure_influence(const Tangle *tangle, LaneValues *operands, void *context)
{
    (void)operands;
    Influence *influence = context;
    if (lanes_count(tangle->active) < 2)
        return;
    LaneMask *dropped = &influence->dropped[(size_t)tangle->active];
    FOR_EACH_LANE (lane, tangle->active & ~*dropped)
        *dropped |= result_changes(tangle, tangle->active & ~lane_bit(lane)) ? lane_bit(lane) : 0;
    FOR_EACH_LANE (lane, lanes_below(8) & ~tangle->active & ~influence->intruding)
        influence->intruding |=
            result_changes(tangle, tangle->active | lane_bit(lane)) ? lane_bit(lane) : 0;
}

TEST(every_lane_of_every_mask_matters)
{
    CaseList cases = cases_matching("khr.*.reduce.*[0-9l].branch.varying", DEPTH_STANDARD);
    for (size_t i = 0; i < cases.count; i++) {
        if (cases.items[i]->steps[0].type.width > 1)
            continue;
        Influence influence = {0};
        visit_trials(program_for((Batch){&cases.items[i], 1}, 8), measure_influence, &influence);
        for (unsigned mask = 0; mask < 256; mask++)
            if (lanes_count(mask) > 1 && influence.dropped[mask] != mask)
                fail_msg("%s: with mask %#x only lanes %#x matter", cases.items[i]->name, mask,
                         (unsigned)influence.dropped[mask]);
        assert_int_equal((unsigned)influence.intruding, 0xff);
    }
}

typedef struct {
    unsigned trials, exact, to_the_last_bit;
} Exactness;

static void measure_exactness(const Tangle *tangle, LaneValues *operands, void *context)
{
    static Expected expected;
    (void)operands;
    Exactness *counts = context;
    if (!tangle->active)
        return;
    expected_reset(&expected);
    expect_scan(tangle, &expected);
    unsigned lane = lanes_first(tangle->active);
    bool exact = !expected.undefined[0] && expected.leeway[0][lane].usual == 0;
    counts->trials++;
    counts->exact += exact;
    counts->to_the_last_bit += exact && (expected.value.at[0][lane] & 1);
}

TEST(most_float_sets_are_exact_and_many_fill_the_significand)
{
    CaseList cases = cases_matching("khr.[am][du][dl].reduce.f??.branch.varying", DEPTH_STANDARD);
    assert_int_equal(cases.count, 6);
    for (size_t i = 0; i < cases.count; i++)
        for (unsigned size = 4; size <= 128; size *= 2) {
            Exactness counts = {0};
            visit_trials(program_for((Batch){&cases.items[i], 1}, size), measure_exactness,
                         &counts);
            assert_in_range(100 * counts.exact / counts.trials, 75, 99);
            assert_in_range(100 * counts.to_the_last_bit / counts.trials, 10, 100);
        }
}

TEST(a_case_gets_the_same_data_in_any_batch)
{
    CaseList together = cases_matching("khr.m??.inclusive.i16x3.branch.varying", DEPTH_STANDARD);
    const Program *shared = program_for(together, 32);
    const Program *alone = program_for((Batch){&together.items[2], 1}, 32);
    uint8_t *inputs[] = {arena_alloc(&arena, shared->input_bytes, 1),
                         arena_alloc(&arena, alone->input_bytes, 1)};
    program_fill_input(shared, 1, inputs[0]);
    program_fill_input(alone, 1, inputs[1]);
    const uint8_t *in_batch = inputs[0] + shared->inputs[2].column.offset;
    size_t bytes = alone->trials * 32 * sizeof(int16_t[4]);
    assert_memory_equal(in_batch, inputs[1] + alone->inputs[0].column.offset, bytes);
    assert_memory_not_equal(in_batch, inputs[0] + shared->inputs[1].column.offset, bytes);
}

static void count_nan(const Tangle *tangle, LaneValues *operands, void *count)
{
    FOR_EACH_LANE (lane, tangle->active)
        *(unsigned *)count += isnan(float_to_double(SCALAR_F32, operands->at[0][lane])) != 0;
}

/* A case file may ask for both, though no name does. */
TEST(a_reduced_operand_is_never_made_from_nan)
{
    static const char *const names[] = {"vote.all-equal.f32.branch.reduced",
                                        "vote.all-equal.f32.branch.varying"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Case with_nan = *cases_matching(names[i], DEPTH_STANDARD).items[0];
        with_nan.setting.floats = FLOATS_NAN;
        unsigned count = 0;
        visit_trials(program_for((Batch){&(const Case *){&with_nan}, 1}, 8), count_nan, &count);
        assert_int_equal(count > 0, i);
    }
}

TEST(constant_vectors_have_distinct_components)
{
    CaseList cases = cases_matching("khr.*.reduce.*x4.branch.literal", DEPTH_FULL);
    for (size_t i = 0; i < cases.count; i++) {
        const PlacedStep *placed = program_for((Batch){&cases.items[i], 1}, 64)->steps;
        unsigned reach = placed->step->type.scalar == SCALAR_BOOL ? 1 : 3;
        for (unsigned a = 0; a < 4; a++)
            for (unsigned b = a + 1; b < 4 && b <= a + reach; b++)
                assert_int_not_equal(placed->constant[a], placed->constant[b]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_vectors_have_distinct_components),
        cmocka_unit_test(small_subgroups_get_every_mask_and_large_ones_their_edges),
        cmocka_unit_test(every_lane_of_every_mask_matters),
        cmocka_unit_test(most_float_sets_are_exact_and_many_fill_the_significand),
        cmocka_unit_test(a_case_gets_the_same_data_in_any_batch),
        cmocka_unit_test(a_reduced_operand_is_never_made_from_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
