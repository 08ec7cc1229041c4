/* Pinned cases, random programs, and the edits that shrink them. */
#include "unit.h"

#include "cases/random_case.h"
#include "cases/selection.h"
#include "cases/yaml/pinned_file.h"
#include "ir/legal.h"
#include "ir/pinned.h"
#include "reduce/edits.h"
#include "reduce/pin.h"
#include "shader/shader.h"

static Arena arena;
static Error error;
static Catalog built_in;

static const Case *read_file(const char *text)
{
    Catalog catalog = {.flows = built_in.flows};
    return catalog_add_file(&arena, &catalog, "mine.yaml", text, &error) ? catalog.pinned.items[0]
                                                                         : NULL;
}

static const Case *read_case(const char *keys)
{
    return read_file(arena_printf(&arena, "cases:\n  - {name: x, %s}", keys));
}

static const Program *plan(Batch batch, unsigned size)
{
    DeviceCaps caps = ideal_device(size);
    batch.items = arena_copy(&arena, batch.items, batch.count, sizeof(Case *));
    return program_plan(&arena, batch, arena_copy(&arena, &caps, 1, sizeof caps), size, 3);
}

static const uint8_t *input_of(const Program *program)
{
    uint8_t *input = arena_alloc(&arena, program->input_bytes, 1);
    program_fill_input(program, 0, input);
    return input;
}

static const char *source_of(const Program *program)
{
    Shader shader;
    if (!build_shader(&arena, program, (HlslCompiler){0}, &shader, &error))
        fail_msg("%s: %s", program->batch.items[0]->name, error.text);
    return shader.source;
}

TEST(a_short_case_gets_the_usual_values)
{
    const Case *subject =
        read_case("op: KHR.Add, type: i8x2, mask: [1, 3-4], values: [[1, -1], 7]");
    assert_string_equal(subject->name, "pinned.x");
    assert_string_equal(subject->setting.flow->name, "branch");
    assert_int_equal(subject->steps[0].mode.kind, MODE_REDUCE);
    const PinnedTrial *trial = subject->pinned;
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        bool inside = lane == 1 || lane == 3 || lane == 4;
        assert_int_equal(trial->control[lane] & CONTROL_MASK, inside);
        assert_int_equal(control_trips(trial->control[lane], 0), inside ? LOOP_TRIPS : 0);
        assert_int_equal(trial->inputs->operand.at[1][lane], lane % 2 ? 7 : 0xff);
    }
    assert_memory_equal(read_case("op: khr.add, mask: 0x1a")->pinned->control, trial->control,
                        sizeof trial->control);
    assert_null(read_case("op: khr.add")->pinned);
}

TEST(mistakes_and_undefined_behaviour_are_refused)
{
    static const char *const rows[][2] = {
        {"op: ballot.broadcast, arguments: [0, 1]", "the same in every lane"},
        {"op: quad.broadcast, arguments: 4", "from 0 to 3"},
        {"op: shuffle.index, arguments: 128", "below 128"},
        {"op: ballot.inverse, values: [1, 2]", "`values` is the same"},
        {"op: amd.write-invocation, others: [1, 2]", "`others` is the same"},
        {"op: amd.add, flow: branch", "whole subgroups"},
        {"op: khr.add, operand: literal, values: [1, 2]", "one value"},
        {"op: khr.add, type: f32, operand: reduced, values: nan", "normal numbers"},
        {"op: khr.add, type: u8, values: 256", "not a value of type u8"},
        {"op: khr.add, type: u32x3, values: [[1, 2]]", "3 components"},
        {"op: khr.add, arguments: 1", "takes no `arguments`"},
        {"op: khr.add, mask: 5", "takes lanes such as"},
        {"op: khr.add, mask: [128]", "not a lane"},
        {"op: khr.add, trips: 4", "at most 3"},
        {"op: khr.add, subgroup: [true, false]", "one value for all lanes"},
        {"op: khr.add, sites: 1", "numbered 0 to 0"},
        {"op: khr.add, mask: all, seed: 1", "no trial of its own"},
        {"op: khr.sum", "try one of: add"},
        {"op: add", "such as khr.add"},
        {"op: khr.add, steps: [{op: khr.add}]", "goes in its entries"},
        {"steps: [{op: khr.add}, {op: khr.mul}], values: 1", "under `inputs`"},
        {"steps: [{op: ballot.broadcast}, {op: quad.broadcast, share: true}]", "step's family"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_null(read_case(rows[i][0]));
        assert_contains(error.text, "mine.yaml:2: ");
        assert_contains(error.text, rows[i][1]);
    }
}

TEST(a_lane_beyond_the_subgroup_skips_the_size)
{
    const Case *subject = read_case("op: ballot.broadcast, arguments: 8");
    DeviceCaps small = ideal_device(8), large = ideal_device(16);
    assert_non_null(case_unsupported(&arena, subject, &small, 8));
    assert_null(case_unsupported(&arena, subject, &large, 16));
}

TEST(random_programs_compile_and_survive_being_pinned_in_a_file)
{
    DeviceCaps caps = ideal_device(64);
    for (unsigned index = 0; index < 60; index++) {
        const Case *made = random_case(&arena, 9, 2 * (uint64_t)index);
        assert_null(case_unsupported(&arena, made, &caps, 64));
        Case *pinned = draft_of(&arena, pin_trials(&arena, plan((Batch){&made, 1}, 64),
                                                   (unsigned[]){index % 7, 8}, 2))
                           .subject;
        pinned->name = "pinned.x";
        Text text = {0};
        pinned_write(&text, pinned, 64);
        const Case *both[] = {pinned, read_file(text_finish(&text, &arena))};
        if (!both[1])
            fail_msg("%s: %s", made->name, error.text);
        const Program *before = plan((Batch){both, 1}, 64), *after = plan((Batch){both + 1, 1}, 64);
        assert_string_equal(source_of(before), source_of(after));
        size_t control_bytes = (size_t)before->trials * 64 * sizeof(uint32_t);
        assert_memory_equal(input_of(before), input_of(after), control_bytes);
    }
}

TEST(a_merged_batch_has_the_batch_s_shader_and_data)
{
    const char *pattern = "khr.m??.*e.u32.branch.[vl][ai]*";
    CaseList cases;
    assert_true(select_cases(&arena, &(Selection){&pattern, 1}, &cases, &error));
    Batch batch = plan_batches(&arena, cases, false).items[0];
    assert_true(batch.count > 4);
    const Case *merged = merge_batch(&arena, batch);
    const Program *apart = plan(batch, 8), *together = plan((Batch){&merged, 1}, 8);
    assert_string_equal(source_of(apart), source_of(together));
    assert_memory_equal(input_of(apart), input_of(together), apart->input_bytes);
}

/* As if the fault were always there. */
TEST(edits_come_to_an_end_at_the_plainest_case)
{
    Edit *const edits[] = {drop_statement, unwrap_statement, drop_arm,  plain_condition, drop_steps,
                           plain_setting,  plain_step,       drop_site, plain_flow};
    for (unsigned index = 0; index < 40; index++) {
        const Case *best = random_case(&arena, 4, 2 * (uint64_t)index);
        unsigned made = 0;
        for (size_t turn = 0; turn < 4 * COUNT_OF(edits); turn++)
            for (unsigned number = 0;; number++) {
                Editor editor = {&arena, draft_of(&arena, best), 8};
                EditOutcome outcome = edits[turn % COUNT_OF(edits)](&editor, number);
                if (outcome == EDIT_EXHAUSTED)
                    break;
                if (outcome == EDIT_IDLE || case_validation_error(editor.draft.subject))
                    continue;
                best = editor.draft.subject;
                number--;
                assert_true(++made < 200);
            }
        assert_true(flow_is_straight(best->setting.flow));
        assert_int_equal(best->step_count, 1);
        assert_string_equal(best->steps[0].operation->name, "lane-id");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_case_gets_the_usual_values),
        cmocka_unit_test(mistakes_and_undefined_behaviour_are_refused),
        cmocka_unit_test(a_lane_beyond_the_subgroup_skips_the_size),
        cmocka_unit_test(random_programs_compile_and_survive_being_pinned_in_a_file),
        cmocka_unit_test(a_merged_batch_has_the_batch_s_shader_and_data),
        cmocka_unit_test(edits_come_to_an_end_at_the_plainest_case),
    };
    int failed =
        !catalog_load(&arena, NULL, &built_in, &error) || cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
