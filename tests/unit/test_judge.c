/* Each of the judge's checks, shown a real driver's recording with one thing changed. */
#include "cases.h"

#include "execute/pipeline_spec.h"
#include "judge/judge.h"
#include "oracle/operations/oracles.h"
#include "shader/shader.h"
#include "target/open.h"

static Target *target;

typedef struct {
    const Program *program;
    uint8_t *input, *output;
} Recording;

static int open_lavapipe(void **state)
{
    (void)state;
    Error error;
    target = target_open(&(TargetOptions){"llvmpipe"}, &error);
    return target == NULL;
}

static int close_lavapipe(void **state)
{
    (void)state;
    target->methods->close(target);
    return 0;
}

static Verdict judge(Recording recording)
{
    Verdict verdict;
    Judge *started = judge_start(&arena, recording.program);
    judge_chunk(started, 0, recording.input, recording.output);
    judge_finish(started, &verdict);
    return verdict;
}

/* The first chunk, from a shader in which any `wrong` text has taken the place of `right`. */
static Recording record_altered(Batch batch, const char *right, const char *wrong)
{
    const TargetMethods *methods = target->methods;
    const Program *program =
        program_plan(&arena, batch, &target->caps, target->caps.default_size, 0);
    Shader shader;
    Error error;
    Mapping input, output;
    assert_true(build_shader(&arena, program, (HlslCompiler){0}, &shader, &error));
    if (wrong) {
        const char *source = shader.source, *at = strstr(source, right);
        assert_non_null(at);
        source =
            arena_printf(&arena, "%.*s%s%s", (int)(at - source), source, wrong, at + strlen(right));
        assert_true(build_shader_from(&arena, program, source, &shader, &error));
    }
    PipelineSpec spec = pipeline_spec(&arena, program, shader.spirv);
    assert_int_equal(methods->compile(target, &spec, &error), TARGET_OK);
    assert_int_equal(methods->map(target, BINDING_INPUT, program->input_bytes, &input, &error),
                     TARGET_OK);
    assert_int_equal(methods->map(target, BINDING_OUTPUT, program->output_bytes, &output, &error),
                     TARGET_OK);
    program_fill_input(program, 0, input.memory);
    program_fill_output(program, output.memory);
    assert_int_equal(methods->dispatch(target, (Workgroups){program->workgroups, 1, 1},
                                       (const uint8_t *)program->push, &error),
                     TARGET_OK);
    return (Recording){program, input.memory, output.memory};
}

/* The first chunk, which passes. */
static Recording record_batch(Batch batch)
{
    Recording recording = record_altered(batch, NULL, NULL);
    assert_int_equal(judge(recording).status, STATUS_PASS);
    return recording;
}

static Recording record(const char *name)
{
    return record_batch(cases_matching(name, DEPTH_STANDARD));
}

static uint32_t *word(Recording recording, Column column, unsigned plane, size_t invocation)
{
    return (uint32_t *)(recording.output + column.offset) +
           (size_t)plane * recording.program->invocations + invocation;
}

/* The last invocation that made the visit, or that didn't. */
static size_t find_visitor(Recording recording, unsigned visit, bool visited)
{
    size_t invocation = recording.program->invocations - 1;
    while (column_untouched(recording.program->before, recording.output,
                            (size_t)visit * recording.program->invocations + invocation) == visited)
        invocation--;
    return invocation;
}

static void expect_blame(Recording recording, size_t invocation, const char *rule)
{
    Verdict verdict = judge(recording);
    assert_int_equal(verdict.status, STATUS_FAIL);
    assert_int_equal(verdict.blame, BLAME_DRIVER);
    assert_contains(verdict.rule, rule);
    unsigned lane = *word(recording, recording.program->identity, 0, invocation) % MAX_LANES;
    assert_true(verdict.evidence.row_count > 0);
    for (size_t i = 0; i < verdict.evidence.row_count; i++)
        assert_int_equal(verdict.evidence.rows[i].wrong, verdict.evidence.rows[i].lane == lane);
}

/* Flips bits of one word, sees the lane blamed, and puts them back. */
static void tamper(Recording recording, Column column, unsigned plane, size_t invocation,
                   uint32_t bits, const char *rule)
{
    *word(recording, column, plane, invocation) ^= bits;
    expect_blame(recording, invocation, rule);
    *word(recording, column, plane, invocation) ^= bits;
}

static uint32_t to_sentinel(Recording recording, Column column, size_t invocation)
{
    return *word(recording, column, 0, invocation) ^ 0x01010101u * SENTINEL_BYTE;
}

TEST(wrong_missing_and_stray_results)
{
    Recording recording = record("khr.add.exclusive.u32.branch.varying");
    Column result = recording.program->steps[0].result;
    size_t active = find_visitor(recording, 0, true), idle = find_visitor(recording, 0, false);
    tamper(recording, result, 0, active, 1u << 31, "exclusive scan");
    tamper(recording, result, 0, active, to_sentinel(recording, result, active), "exclusive scan");
    tamper(recording, result, 0, idle, 1, "writes nothing");
    tamper(recording, recording.program->before, 0, idle, 1, "only the path");
}

TEST(ballots_that_break_a_promise)
{
    Recording recording = record("khr.add.exclusive.u32.branch.varying");
    size_t active = find_visitor(recording, 0, true);
    tamper(recording, recording.program->before, 0, active, 1u << 20, "stay together");
    tamper(recording, recording.program->after, 0, active, 1, "stay together");
}

TEST(impossible_identities)
{
    Recording recording = record("builtin.size.uniform");
    Column identity = recording.program->identity;
    tamper(recording, identity, 0, 3, 1, "no two invocations");
    tamper(recording, identity, 0, 3, 64, "in range");
    tamper(recording, identity, 0, 3, 1 << 8, "SubgroupSize is the required size");
    tamper(recording, identity, 0, 3, to_sentinel(recording, identity, 3), "Every invocation");
    recording = record("builtin.size.uniform.size-full");
    *word(recording, identity, 0, 3) ^= 8 << 16;
    assert_contains(judge(recording).rule, "full subgroups");
}

TEST(spirv16_fills_subgroups_only_if_the_width_is_a_multiple)
{
    static const char *const names[] = {"builtin.size.uniform.shape-2s.size-spirv16",
                                        "builtin.size.uniform.shape-2splus1.size-spirv16",
                                        "builtin.size.uniform.shape-2s.size-varying"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Recording recording = record(names[i]);
        const Geometry *geometry = &recording.program->geometry;
        assert_true(!geometry->full && geometry->varying == (i == 2));
        *word(recording, recording.program->identity, 0, 3) ^= 4 << 16;
        const char *rule = judge(recording).rule;
        assert_int_equal(rule && strstr(rule, "Under SPIR-V 1.6"), i == 0);
    }
}

TEST(a_varying_size_is_one_for_the_dispatch)
{
    Recording recording = record("builtin.lane-id.uniform.size-spirv16");
    Program *program = arena_copy(&arena, recording.program, 1, sizeof *program);
    program->geometry.least_size = 1;
    recording.program = program;
    uint32_t size = program->geometry.lanes;
    tamper(recording, program->identity, 0, program->group_invocations, (size ^ size / 2) << 8,
           "the same size");
}

TEST(values_that_must_survive)
{
    Recording recording = record("khr.max.reduce.u32.branch.varying.live-pressure");
    const PlacedStep *placed = &recording.program->steps[0];
    size_t active = find_visitor(recording, 0, true), idle = find_visitor(recording, 0, false);
    tamper(recording, placed->kept, 0, active, 1, "reduction");
    tamper(recording, placed->kept, 0, idle, 1, "lives across");
    tamper(recording, placed->kept_operand, 0, idle, 1, "lives across");
    tamper(recording, recording.program->pressure, PRESSURE_WORDS - 1, idle, 1, "lives across");
}

TEST(bare_results_are_held_to_the_prediction)
{
    Recording recording = record("khr.xor.inclusive.u32.both-arms.varying.record-bare");
    tamper(recording, recording.program->steps[0].kept, 0, 5, 1, "inclusive scan");
}

/* Rewrites a column of the `keys` flow as if all of a subgroup's lanes had run the site at once. */
static void join_all_lanes(Recording recording, Column column, bool sum)
{
    const Program *program = recording.program;
    unsigned lanes = program->geometry.lanes;
    const uint32_t *operands = (uint32_t *)(recording.input + program->inputs[0].column.offset);
    for (size_t invocation = 0; invocation < program->invocations; invocation++) {
        size_t id = *word(recording, program->identity, 0, invocation) >> 16;
        size_t trial = invocation / program->group_invocations * program->group_trials + id;
        uint32_t total = 0;
        for (unsigned lane = 0; lane < MIN(lanes, program->group_invocations - id * lanes); lane++)
            total += sum ? operands[trial * lanes + lane] : 1u << lane;
        *word(recording, column, 0, invocation) = total;
    }
}

TEST(unpromised_lanes_may_join)
{
    Recording recording = record("khr.add.reduce.u32.keys.varying");
    const Program *program = recording.program;
    uint64_t all_lanes = judge(recording).lanes;
    join_all_lanes(recording, program->after, false);
    assert_int_equal(judge(recording).status, STATUS_PASS);
    assert_in_range(judge(recording).lanes, 1, all_lanes - 1);

    join_all_lanes(recording, program->before, false);
    join_all_lanes(recording, program->steps[0].result, true);
    assert_int_equal(judge(recording).status, STATUS_PASS);
    assert_int_equal(judge(recording).lanes, all_lanes);
    tamper(recording, program->steps[0].result, 0, 2, 1, "reduction");
    tamper(recording, program->before, 0, 0, 1, "holds the lane itself");
}

TEST(a_second_ballot_that_is_no_ballot_excuses_nothing)
{
    Recording recording = record("khr.add.reduce.u32.keys.varying");
    Column after = recording.program->after;
    tamper(recording, after, 0, 0, 1, "holds the lane itself");
    tamper(recording, after, 0, 0, to_sentinel(recording, after, 0), "holds the lane itself");
}

TEST(joining_for_the_operation_alone_is_a_warning)
{
    Recording recording = record("khr.add.reduce.u32.keys.varying");
    join_all_lanes(recording, recording.program->steps[0].result, true);
    assert_int_equal(judge(recording).status, STATUS_WARN);
    assert_contains(judge(recording).rule, "other lanes than the ballots");
    *word(recording, recording.program->steps[0].result, 0, 2) ^= 1;
    assert_int_equal(judge(recording).status, STATUS_FAIL);
}

/* Three keys reach the default arm in each of nine iterations, or one does. */
TEST(a_wrong_value_fails_only_if_every_regrouping_was_tried)
{
    static const char *const keys[] = {"[1, 2, 3]", "1"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Catalog catalog = {0};
        Error error;
        const char *text = arena_printf(&arena,
                                        "cases: {name: parts, flow: {loop: {while: {switch: [[], "
                                        "op]}}}, op: khr.add, values: 8, keys: %s}",
                                        keys[i]);
        assert_true(catalog_add_file(&arena, &catalog, "parts.yaml", text, &error));
        Recording recording = record_batch(catalog.pinned);
        *word(recording, recording.program->steps[0].result, 0, 0) ^= 1;
        assert_int_equal(judge(recording).status, i ? STATUS_FAIL : STATUS_WARN);
    }
}

/* The last invocation that is lane `lane` of a subgroup. */
static size_t find_lane(Recording recording, unsigned lane)
{
    size_t invocation = recording.program->invocations - 1;
    while (*word(recording, recording.program->identity, 0, invocation) % MAX_LANES != lane)
        invocation--;
    return invocation;
}

TEST(slots_out_of_lane_order)
{
    Recording recording = record("queue.append-ballot.uniform");
    uint32_t *slots =
        word(recording, recording.program->steps[0].result, 0, find_lane(recording, 1));
    slots[0]++;
    slots[1]--;
    assert_contains(judge(recording).rule, "consecutive slots");
}

TEST(a_lane_that_misses_the_elected_atomic_fails_only_where_it_must_rejoin)
{
    static const char *const names[] = {"queue.append-ballot.branch",
                                        "queue.append-ballot.uniform"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Recording recording = record(names[i]);
        *word(recording, recording.program->steps[0].result, 0, find_visitor(recording, 0, true)) =
            QUEUE_NOT_REJOINED;
        assert_int_equal(judge(recording).status, i ? STATUS_FAIL : STATUS_WARN);
        assert_contains(judge(recording).rule, "rejoin");
    }
}

static const char *symptoms_of(Recording recording)
{
    Symptoms symptoms = judge(recording).symptoms;
    const char *all = "";
    for (size_t i = 0; i < symptoms.count; i++)
        all = arena_printf(&arena, "%s%s%s", all, i ? "; " : "", symptoms.items[i]);
    return all;
}

TEST(each_fault_of_a_case_has_its_own_symptom)
{
    Recording recording = record("khr.xor.exclusive.u32.branch.varying");
    const Program *program = recording.program;
    Column result = program->steps[0].result;
    size_t active = find_visitor(recording, 0, true), idle = find_visitor(recording, 0, false);
    assert_string_equal(symptoms_of(recording), "");
    *word(recording, result, 0, active) ^= to_sentinel(recording, result, active);
    assert_contains(symptoms_of(recording), "missing-store");
    *word(recording, result, 0, active) = 0x12345;
    *word(recording, result, 0, idle) = 1;
    assert_contains(symptoms_of(recording), "khr.xor");
    assert_contains(symptoms_of(recording), "; stray-store");
    *word(recording, program->identity, 0, 3) ^= 1;
    assert_contains(symptoms_of(recording), "duplicate-ids; khr.xor");
    program_fill_output(program, recording.output);
    assert_string_equal(symptoms_of(recording), "missing-invocation");
}

TEST(a_way_is_named_only_if_it_holds_for_every_wrong_lane)
{
    Recording recording = record("builtin.size.uniform");
    Column result = recording.program->steps[0].result;
    --*word(recording, result, 0, 0);
    assert_contains(symptoms_of(recording), "gave-one-less");
    *word(recording, result, 0, 1) += 2;
    assert_contains(symptoms_of(recording), "builtin.size");
    assert_null(strstr(symptoms_of(recording), "gave-"));
}

static Batch pinned_case(const char *keys)
{
    Catalog catalog = {0};
    Error error;
    const char *text = arena_printf(&arena, "cases: {name: own, %s}", keys);
    if (!catalog_add_file(&arena, &catalog, "own.yaml", text, &error))
        fail_msg("%s", error.text);
    return catalog.pinned;
}

static Batch fed_after(const char *step, const char *trial)
{
    return pinned_case(arena_printf(&arena,
                                    "flow: {if: mask, then: op}, steps: [{%s}, {op: shuffle.xor, "
                                    "mode: const2, operand: fed}]%s",
                                    step, trial));
}

TEST(a_result_that_is_not_fed_on_fails)
{
    static const char *const steps[] = {
        "op: shuffle.xor, mode: const1", "op: shuffle.up, type: f32x2", "op: ballot.find-lsb",
        "op: khr.add, type: f16",        "op: khr.mul, type: f32",      "op: khr.max, type: f64",
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Batch batch = fed_after(steps[i], "");
        record_batch(batch);
        assert_contains(symptoms_of(record_altered(batch, "fed0 += ", "fed0 += 0u * ")),
                        "shuffle.xor fed-input");
    }
}

TEST(an_inactive_source_feeds_zero)
{
    Recording recording =
        record_batch(fed_after("op: shuffle.xor, mode: const1", ", mask: [0, 2]"));
    const PlacedStep *steps = recording.program->steps;
    assert_int_equal(*word(recording, steps[0].result, 0, 0), 0);
    tamper(recording, steps[1].result, 0, 0, 2, "ShuffleXor");
}

TEST(what_an_undefined_float_feeds_is_not_judged)
{
    static const char *const values[] = {"1", "inf"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Recording recording = record_batch(
            fed_after("op: khr.add, mode: inclusive, type: f32",
                      arena_printf(&arena, ", inputs: [{values: [1, %s]}, {}]", values[i])));
        *word(recording, recording.program->steps[1].result, 0, 0) ^= 2;
        assert_int_equal(judge(recording).status, i ? STATUS_PASS : STATUS_FAIL);
    }
}

TEST(a_float_cell_that_ends_wrong)
{
    static const struct {
        const char *keys, *rule;
        Status status;
    } table[] = {
        {"op: atomic.add, values: 1", "serial order", STATUS_FAIL},
        {"op: atomic.add, values: [16777216, 0.1]", "one rounding each", STATUS_FAIL},
        {"op: atomic.max, values: [1, inf]", "infinities or NaN", STATUS_WARN},
        {"op: atomic.exchange, operand: uniform, values: inf", "serial order", STATUS_FAIL},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Recording recording = record_batch(
            pinned_case(arena_printf(&arena, "flow: [op], type: f32, %s", table[i].keys)));
        *word(recording, recording.program->steps[0].cells, 0, 0) ^= 1u << 24;
        assert_int_equal(judge(recording).status, table[i].status);
        assert_contains(judge(recording).rule, table[i].rule);
    }
}

TEST(a_stray_atomic_gives_a_reproducer_its_right_value_only_if_it_is_alone)
{
    static const struct {
        const char *keys;
        bool ruled_out;
    } table[] = {
        {"type: u32, mask: [0]", false},
        {"type: u32, mask: [0, 1]", true},
        {"type: f32, mask: [0]", true},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Recording recording = record_batch(pinned_case(arena_printf(
            &arena, "flow: {if: mask, then: op}, op: atomic.add, scope: subgroup, values: 1, %s",
            table[i].keys)));
        uint32_t *result = word(recording, recording.program->steps[0].result, 0,
                                find_visitor(recording, 0, true));
        uint32_t right = *result;
        *result ^= 1u << 30;
        Evidence evidence = judge(recording).evidence;
        assert_int_equal(evidence.expected_output_count, 1);
        const ExpectedOutput *expected = evidence.expected_outputs;
        assert_ptr_equal(recording.output + expected->offset, result);
        assert_int_equal(expected->ruled_out, table[i].ruled_out);
        assert_int_equal(expected->bits, table[i].ruled_out ? *result : right);
    }
}

TEST(a_case_that_compares_nothing_never_passes)
{
    Batch batch = cases_matching("khr.add.reduce.u32.uniform.varying", DEPTH_STANDARD);
    Verdict verdict;
    judge_finish(judge_start(&arena, program_for(batch, 8)), &verdict);
    assert_int_equal(verdict.status, STATUS_SKIP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_missing_and_stray_results),
        cmocka_unit_test(ballots_that_break_a_promise),
        cmocka_unit_test(impossible_identities),
        cmocka_unit_test(spirv16_fills_subgroups_only_if_the_width_is_a_multiple),
        cmocka_unit_test(a_varying_size_is_one_for_the_dispatch),
        cmocka_unit_test(values_that_must_survive),
        cmocka_unit_test(bare_results_are_held_to_the_prediction),
        cmocka_unit_test(unpromised_lanes_may_join),
        cmocka_unit_test(a_second_ballot_that_is_no_ballot_excuses_nothing),
        cmocka_unit_test(joining_for_the_operation_alone_is_a_warning),
        cmocka_unit_test(a_wrong_value_fails_only_if_every_regrouping_was_tried),
        cmocka_unit_test(slots_out_of_lane_order),
        cmocka_unit_test(a_lane_that_misses_the_elected_atomic_fails_only_where_it_must_rejoin),
        cmocka_unit_test(each_fault_of_a_case_has_its_own_symptom),
        cmocka_unit_test(a_way_is_named_only_if_it_holds_for_every_wrong_lane),
        cmocka_unit_test(a_result_that_is_not_fed_on_fails),
        cmocka_unit_test(an_inactive_source_feeds_zero),
        cmocka_unit_test(what_an_undefined_float_feeds_is_not_judged),
        cmocka_unit_test(a_float_cell_that_ends_wrong),
        cmocka_unit_test(a_stray_atomic_gives_a_reproducer_its_right_value_only_if_it_is_alone),
        cmocka_unit_test(a_case_that_compares_nothing_never_passes),
    };
    return cmocka_run_group_tests(tests, open_lavapipe, close_lavapipe);
}
