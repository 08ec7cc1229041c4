/* The oracle for whole shaders: following a recording, and judging what a device left. */
#include "machine_runs.h"

typedef struct {
    uint32_t invocation, value;
} Returned;

/* Records the first atomic, or else the first subgroup operation. */
static const MachineRun *replay(Snippet snippet, const Returned *returned, size_t count)
{
    const Machine *machine = load_snippet(&snippet);
    const ShaderInterface *interface = machine_interface(machine);
    bool atomic = interface->recorded_atomic_count;
    RecordedResult *results = ARENA_NEW(&arena, RecordedResult, count);
    for (size_t i = 0; i < count; i++)
        results[i] = (RecordedResult){
            returned[i].invocation,
            *(atomic ? interface->recorded_atomics : interface->subgroup_operations),
            {returned[i].value}};
    snippet.dispatch.recording = &(MachineRecording){NULL, results, count, !atomic};
    return run_machine(machine, &snippet);
}

#define REPLAY(snippet, ...)                                                                       \
    replay(snippet, (Returned[]){__VA_ARGS__}, sizeof(Returned[]){__VA_ARGS__} / sizeof(Returned))

/* The device leaves what the oracle does, but for one word. */
static MachineJudgement judge_with(const MachineRun *run, size_t buffer, size_t index,
                                   uint32_t word)
{
    uint32_t *after[2];
    for (size_t i = 0; i < 2; i++)
        after[i] = arena_copy(&arena, machine_buffer(run, i), WORDS, 4);
    after[buffer][index] = word;
    return machine_judge(&arena, run, (const void *const *)after);
}

TEST(buffers_are_judged)
{
    const MachineRun *run = RUN("v[i] = subgroupShuffleDown(v[i], 1u); f[i] += 16777216.0;");
    MachineJudgement judgement = judge_with(run, 0, 3, 12345);
    assert_int_equal(judgement.verdict.status, STATUS_PASS);
    assert_int_equal(judgement.verdict.lanes, 7);
    judgement = judge_with(run, 0, 1, 7);
    assert_int_equal(judgement.verdict.status, STATUS_FAIL);
    assert_contains(judgement.verdict.message, "v[1] of buffer V (set 0, binding 0) is 7, not 2");
    assert_contains(judge_with(run, 0, 40, 7).verdict.message, "is 7, not 40 as it was before");
    assert_int_equal(judge_with(run, 1, 1, 0x4b800001).verdict.status, STATUS_PASS);
    assert_int_equal(judge_with(run, 1, 1, 0x4b800002).verdict.status, STATUS_FAIL);
    assert_int_equal(judge_with(run, 1, 1, 0x7fc00000).verdict.status, STATUS_FAIL);
}

TEST(an_unpromised_difference_is_a_warning)
{
    const MachineRun *run = RUN("if (i < 3u) { if (i == 0u) f[i] = 1.0; v[i] = subgroupAdd(1u); }");
    MachineJudgement judgement = judge_with(run, 0, 0, 1);
    assert_int_equal(judgement.verdict.status, STATUS_WARN);
    assert_contains(judgement.verdict.message, "relies on which lanes run together");
    assert_int_equal(judge_with(run, 1, 0, 0).verdict.status, STATUS_FAIL);
}

TEST(a_run_that_compares_nothing_does_not_pass)
{
    Verdict verdict = judge_with(RUN("uint x; v[i] = x;"), 0, 0, 0).verdict;
    assert_int_equal(verdict.status, STATUS_ERROR);
    assert_contains(verdict.message, "nothing that the shader stores is promised");
    assert_int_equal(judge_with(RUN(""), 0, 0, 0).verdict.status, STATUS_ERROR);
}

TEST(lanes_are_the_recorded_ones)
{
    InvocationIds ids[] = {{1, 3, 4, 2}, {0, 2, 4, 2}, {1, 0, 4, 2}, {0, 0, 4, 2}};
    MachineRecording recording = {ids};
    static const char body[] = "v[i] = subgroupInclusiveAdd(v[i] + 10u);";
    assert_v("22 24 12 13", body, .dispatch.recording = &recording);
    assert_false(machine_run_stands(RUN(body), &recording));
    assert_true(machine_run_stands(
        RUN(body), &(MachineRecording){
                       (InvocationIds[]){{0, 0, 4, 1}, {0, 1, 4, 1}, {0, 2, 4, 1}, {0, 3, 4, 1}}}));
    ids[3].lane = 2;
    const MachineRun *run = RUN(body, .dispatch.recording = &recording);
    assert_int_equal(run->end, MACHINE_CONTRADICTED);
    assert_contains(words_of(run, 0, 1), "invocation 3 has lane 2 of 4 in subgroup 0");
}

TEST(a_wrong_count_of_subgroups_fails_only_a_shader_that_reads_it)
{
    MachineRecording recording = {
        (InvocationIds[]){{0, 0, 4, 1}, {0, 1, 4, 1}, {0, 2, 4, 1}, {1, 0, 4, 1}}};
    assert_v("3 3 3 1", "v[i] = subgroupAdd(1u);", .dispatch.recording = &recording);
    assert_contains(
        words_of(RUN("v[i] = gl_NumSubgroups;", .dispatch.recording = &recording), 0, 1),
        "in subgroup 1 of 1");
}

TEST(compaction_follows_the_recorded_order)
{
    Snippet compact = {"v[1u + atomicAdd(v[0], 1u)] = 10u + i;"};
    assert_words(REPLAY(compact, {0, 2}, {1, 0}, {2, 3}, {3, 1}), 0, "4 11 13 10 12");
    /* Each of these would also be a race, or out of range, which must not be laid on the author. */
    const MachineRun *twice = REPLAY(compact, {0, 0}, {1, 1}, {2, 1}, {3, 3});
    assert_int_equal(twice->end, MACHINE_CONTRADICTED);
    assert_contains(words_of(twice, 0, 1), "which no order of the 4 on byte 0");
    assert_int_equal(REPLAY(compact, {0, 0}, {1, 1}, {2, 2}, {3, 999})->end, MACHINE_CONTRADICTED);
    assert_contains(words_of(REPLAY(compact, {0, 0}, {1, 1}, {2, 2}), 0, 1),
                    "recorded nothing more");
    assert_contains(words_of(REPLAY(compact, {0, 0}, {1, 1}, {2, 2}, {3, 3}, {3, 4}), 0, 1),
                    "should have ended");
}

TEST(compare_exchange_has_one_winner)
{
    Snippet race = {"v[1u + i] = atomicCompSwap(v[0], 0u, 10u + i);"};
    assert_words(REPLAY(race, {0, 12}, {1, 12}, {2, 0}, {3, 12}), 0, "12 12 12 0 12");
    assert_int_equal(REPLAY(race, {0, 0}, {1, 12}, {2, 0}, {3, 12})->end, MACHINE_CONTRADICTED);
}

/* The workgroup that comes last reads what the others stored. Here that is the first. */
TEST(a_release_and_an_acquire_order_workgroups)
{
    Snippet last = {
        "uint g = gl_WorkGroupID.x; v[2u + g] = 10u + g; RELEASE;"
        "if (atomicAdd(v[0], 1u) == 2u) { memoryBarrierBuffer(); v[1] = v[2] + v[3] + v[4]; }",
        "#define RELEASE memoryBarrierBuffer()", .local = 1, .groups = 3};
    assert_words(RUN(last.body, last.declarations, 1, .groups = 3), 0, "3 33");
    assert_words(REPLAY(last, {0, 2}, {1, 1}, {2, 0}), 0, "3 33");
    assert_int_equal(REPLAY(last, {0, 2}, {1, 7}, {2, 0})->end, MACHINE_CONTRADICTED);
    assert_words(RUN(last.body, "#define RELEASE groupMemoryBarrier()", 1, .groups = 3), 0,
                 "3w 33w");
    assert_stops(REMARK_RACE, "in another workgroup", last.body, "#define RELEASE", 1, .groups = 3);
}

TEST(a_look_back_scan_spins_as_recorded)
{
    Snippet scan = {"uint g = gl_WorkGroupID.x, before = 0u;"
                    "if (g != 0u) while ((before = atomicOr(v[g - 1u], 0u)) < 100u) {}"
                    "atomicExchange(v[g], before % 100u + 105u);",
                    .local = 1, .groups = 3};
    assert_words(REPLAY(scan, {2, 1}, {1, 0}, {1, 105}, {2, 1}, {2, 110}), 0, "105 110 115");
    assert_int_equal(REPLAY(scan, {1, 105}, {2, 111})->end, MACHINE_CONTRADICTED);
}

TEST(the_first_wrong_subgroup_operation_is_located)
{
    Snippet loop = {
        "uint x = v[i]; for (uint k = 0u; k < 2u; k++) x = subgroupInclusiveAdd(x); v[i] = x;",
        .local = 3};
    assert_words(REPLAY(loop, {0, 0}, {0, 0}, {1, 1}, {1, 1}, {2, 3}, {2, 4}), 0, "0 1 4");
    MachineJudgement judgement =
        machine_judge(&arena, REPLAY(loop, {0, 0}, {0, 9}, {1, 1}, {1, 1}, {2, 2}, {2, 3}), NULL);
    assert_true(judgement.located && judgement.verdict.status == STATUS_FAIL);
    assert_contains(judgement.verdict.message, "gave lane 2 2, not 3");
    assert_contains(judgement.verdict.rule, "An inclusive scan");
    const LaneRow *rows = judgement.verdict.evidence.rows;
    assert_true(!rows[0].wrong && rows[2].wrong && !rows[3].active);
    assert_string_equal(rows[2].input, "2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_are_judged),
        cmocka_unit_test(an_unpromised_difference_is_a_warning),
        cmocka_unit_test(a_run_that_compares_nothing_does_not_pass),
        cmocka_unit_test(lanes_are_the_recorded_ones),
        cmocka_unit_test(a_wrong_count_of_subgroups_fails_only_a_shader_that_reads_it),
        cmocka_unit_test(compaction_follows_the_recorded_order),
        cmocka_unit_test(compare_exchange_has_one_winner),
        cmocka_unit_test(a_release_and_an_acquire_order_workgroups),
        cmocka_unit_test(a_look_back_scan_spins_as_recorded),
        cmocka_unit_test(the_first_wrong_subgroup_operation_is_located),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
