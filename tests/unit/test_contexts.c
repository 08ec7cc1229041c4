/* The context family and the dataflow programs, on the oracle alone. With an argument it takes
 * every standard case, and not a sample: do that after changing a table. */
#include "cases/batch.h"
#include "cases/context/names.h"
#include "cases/context/shader.h"
#include "cases/name_set.h"
#include "cases/random_case.h"
#include "on_oracle.h"

static Arena kept;
static bool every_case;

/* Each row and each operation comes at least once. */
static CaseList sample(Arena *arena)
{
    CaseList all = context_cases(arena, DEPTH_STANDARD), chosen = {0};
    NameSet seen = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Case *subject = all.items[i * 7919 % all.count];
        const ContextUse *use = subject->context;
        bool new_row = name_set_add(arena, &seen, strrchr(subject->name, '.'));
        if (name_set_add(arena, &seen, use->operation->name) || new_row || every_case)
            *ARENA_PUSH(arena, chosen.items, chosen.count) = subject;
    }
    return chosen;
}

static size_t count_unjudged(Batch batch, unsigned size)
{
    Arena arena = {0};
    const Case *shader = context_shader(&arena, batch);
    OracleRun oracle = run_on_oracle(&arena, shader, size);
    FeatureSet modes = NEEDS(MAXIMAL_RECONVERGENCE) | NEEDS(PRESERVE_F32) | NEEDS(BASIC);
    size_t unjudged = (oracle.prepared.needs & ~modes & ~shader->shader->needs) != 0;
    if (unjudged)
        print_error("%s needs more than its words say\n", shader->name);
    for (size_t i = 0; i < batch.count; i++) {
        /* Every byte is wrong, so a case that can fail at all does. */
        Verdict verdict =
            machine_judge_part(&arena, oracle.run, oracle.spoiled, i, batch.count).verdict;
        bool runs = size >= context_least_size(batch.items[i]->context);
        if (runs && (verdict.status != STATUS_FAIL || verdict.lanes < 4)) {
            print_error("%s at size %u: %s\n", batch.items[i]->name, size, verdict.message);
            unjudged++;
        }
    }
    arena_free(&arena);
    return unjudged;
}

TEST(every_case_can_fail_beside_its_neighbours)
{
    Arena *arena = &kept;
    BatchList batches = plan_batches(arena, sample(arena), false);
    size_t unjudged = 0;
    for (size_t i = 0; i < batches.count; i++)
        unjudged += count_unjudged(batches.items[i], 4) + count_unjudged(batches.items[i], 64);
    assert_int_equal(unjudged, 0);
}

static const Case *named(Arena *arena, const char *name)
{
    Error error;
    const Case *subject = context_case_named(arena, name, &error);
    if (!subject)
        fail_msg("%s: %s", name, error.text);
    return subject;
}

static OracleRun run_alone(Arena *arena, const char *name, unsigned size)
{
    const Case *subject = named(arena, name);
    return run_on_oracle(arena, context_shader(arena, (CaseList){&subject, 1}), size);
}

/* Random bits would give 0 or all ones both ways in most of these. */
TEST(moving_a_step_across_the_operation_shows)
{
    Arena *arena = &kept;
    static const char *const pairs[][2] = {
        {"mul-reduce.u32", "negation"}, {"mul-reduce.f32", "negation"},
        {"min-reduce.i32", "negation"}, {"and-reduce.u32", "not"},
        {"or-reduce.u32", "not"},       {"and-reduce.bool", "not"},
        {"max-reduce.u32", "low-bit"},  {"min-reduce.u32", "low-bit"},
        {"mul-reduce.u32", "sum"},      {"max-reduce.f32", "absolute"},
        {"or-reduce.bool", "and"},      {"all.bool", "not"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (unsigned size = 4; size <= 64; size *= 16) {
            size_t buffer, offset;
            OracleRun before = run_alone(
                arena, arena_printf(arena, "context.%s.from-%s", pairs[i][0], pairs[i][1]), size);
            OracleRun after = run_alone(
                arena, arena_printf(arena, "context.%s.into-%s", pairs[i][0], pairs[i][1]), size);
            if (machine_runs_agree(before.run, after.run, &buffer, &offset))
                fail_msg("%s hides a moved %s at size %u", pairs[i][0], pairs[i][1], size);
        }
}

TEST(a_wrong_value_fails_only_its_own_case)
{
    Arena *arena = &kept;
    const Case *cases[] = {named(arena, "context.add-reduce.u32.from-negation"),
                           named(arena, "context.shuffle.u32.into-branch"),
                           named(arena, "context.max-reduce.u32.at-loop")};
    OracleRun batch = run_on_oracle(arena, context_shader(arena, (CaseList){cases, 3}), 8);
    OracleRun alone = run_alone(arena, cases[1]->name, 8);
    uint32_t *results = oracle_buffer(&batch, "Results_u32");
    assert_memory_equal(results + PATTERN_PERIOD, oracle_buffer(&alone, "Results_u32"),
                        PATTERN_PERIOD * sizeof *results);
    results[2 * PATTERN_PERIOD - 1]++;
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(machine_judge_part(arena, batch.run, batch.after, i, 3).verdict.status,
                         i == 1 ? STATUS_FAIL : STATUS_PASS);
}

TEST(each_name_is_one_case)
{
    Arena *arena = &kept;
    CaseList cases = context_cases(arena, DEPTH_STANDARD);
    NameSet names = {0};
    for (size_t i = 0; i < cases.count; i++) {
        if (!name_set_add(arena, &names, cases.items[i]->name))
            fail_msg("two rows are %s", cases.items[i]->name);
        assert_memory_equal(named(arena, cases.items[i]->name)->context->rows,
                            cases.items[i]->context->rows, sizeof cases.items[i]->context->rows);
    }
    const char *const wrong[] = {"context.shuffle", "context.sum.u32.at-loop",
                                 "context.shuffle.u3.at-loop", "context.shuffle.f32.from-not",
                                 "context.add-reduce.u32.lane-own"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_null(context_case_named(arena, wrong[i], &(Error){0}));
}

TEST(dataflow_programs_are_defined_and_mostly_promised)
{
    enum { PROGRAMS = 40 };
    uint64_t promised = 0, written = 0;
    for (uint64_t i = 0; i < (every_case ? 20 * PROGRAMS : PROGRAMS); i++) {
        Arena arena = {0};
        const Case *program = random_case(&arena, 3, 2 * i + 1);
        const MachineRun *run = run_on_oracle(&arena, program, i % 2 ? 4 : 64).run;
        if (run->end != MACHINE_FINISHED)
            fail_msg("%s: %s", program->name, run->stop->text);
        promised += run->exact + run->ranges - run->advisory;
        written += run->exact + run->ranges + run->unspecified;
        arena_free(&arena);
    }
    assert_true(promised > written / 10 * 9);
}

int main(int argc, char **argv)
{
    (void)argv;
    every_case = argc > 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_can_fail_beside_its_neighbours),
        cmocka_unit_test(moving_a_step_across_the_operation_shows),
        cmocka_unit_test(a_wrong_value_fails_only_its_own_case),
        cmocka_unit_test(each_name_is_one_case),
        cmocka_unit_test(dataflow_programs_are_defined_and_mostly_promised),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&kept);
    return failed;
}
