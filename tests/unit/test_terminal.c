#include "unit.h"

#include "base/text.h"
#include "report/case_parts.h"
#include "report/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static Arena arena;

static LaneRow rows[] = {
    {0, true, false, "5", "5", "5"}, {1, true, true, "-7", "-2", "12"},
    {2, false, false, "9", "", ""},  {3, false, false, "9", "", ""},
    {4, false, false, "9", "", ""},
};

static CaseResult failure(const char *name, const char *rule)
{
    return (CaseResult){.name = name,
                        .worst_size = 8,
                        .verdict = {STATUS_FAIL, VIA_NATIVE, BLAME_DRIVER, .lanes = 4096, 3, rule,
                                    .evidence = {2, "component 1", rows, COUNT_OF(rows)}}};
}

static void run_into(FILE *out, const CaseResult *results, size_t count, size_t planned)
{
    RunHeader header = {.device = {.selector = "0", .name = "gpu\x1b]0;x\a", .default_size = 8},
                        .seed = UINT64_MAX,
                        .depth = "full",
                        .cases_folder = "it's mine",
                        .case_count = planned};
    Terminal *terminal = terminal_open(out, &header, false);
    for (size_t i = 0; i < count; i++)
        terminal_add(terminal, &results[i]);
    terminal_finish(terminal);
    terminal_free(terminal);
    fclose(out);
}

static const char *log_of(const CaseResult *results, size_t count, size_t planned)
{
    enum { ROOM = 1 << 16 };
    char *log = arena_alloc(&arena, ROOM, 1);
    run_into(fmemopen(log, ROOM - 1, "w"), results, count, planned);
    return log;
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_failure_shows_its_lanes_rule_and_command)
{
    CaseResult result = failure("khr.add.inclusive.i32.branch.varying", "sums are exact");
    const char *log = log_of(&result, 1, 1);
    assert_contains(
        log, "  rule    sums are exact\n"
             "  where   subgroup size 8, trial 2, component 1; 3 of 4,096 lane results wrong\n\n"
             "    lane  active  input  expected  actual\n"
             "       0     yes      5         5       5\n"
             "       1     yes     -7        -2      12  <- wrong\n"
             "     2-4      no      9         -       -\n");
    assert_contains(log,
                    "wavects run khr.add.inclusive.i32.branch.varying --device 0 "
                    "--seed 18446744073709551615 --depth full --strict --cases 'it'\\''s mine'\n");
    assert_contains(log, "The driver got 1 of 1 case wrong.");
}

TEST(a_fault_that_needs_its_batch_repeats_the_batch)
{
    CaseResult result = failure("b", "rule");
    result.batch = (const char *[]){"a", "b", "c"};
    result.batch_count = 3;
    assert_contains(log_of(&result, 1, 1), "wavects run a b c --device");
}

TEST(one_cause_prints_one_table_for_its_simplest_case)
{
    CaseResult results[] = {failure("khr.add.reduce.i32x2.uniform.varying", "rule"),
                            failure("khr.add.reduce.i32.branch.varying", "rule"),
                            failure("khr.min.reduce.u8.uniform.varying", "rule"),
                            failure("khr.add.reduce.i32.uniform.varying.shape-3x5", "rule")};
    const char *log = log_of(results, 4, 4);
    assert_int_equal(occurrences(log, "<- wrong"), 1);
    assert_contains(log, "fail: 4 cases (khr; add, min; reduce; i32, u8)");
    assert_contains(log, "case    khr.min.reduce.u8.uniform.varying");
}

TEST(a_thousand_causes_still_print_a_few_tables)
{
    CaseResult *results = ARENA_NEW(&arena, CaseResult, 1000);
    for (int i = 0; i < 1000; i++)
        results[i] = failure("khr.add", arena_printf(&arena, "rule %d", i));
    const char *log = log_of(results, 1000, 1000);
    assert_int_equal(occurrences(log, "<- wrong"), 5);
    assert_contains(log, "985 other reasons");
}

TEST(only_the_drivers_own_faults_count_against_it)
{
    CaseResult results[] = {failure("amd.a", "r"),
                            failure("hlsl.a", "r"),
                            {.name = "khr.a", .verdict = {STATUS_PASS, .via = VIA_EMULATED}},
                            {.name = "khr.b", .verdict = {.status = STATUS_PASS}},
                            {.name = "khr.c", .verdict = {STATUS_ERROR, .message = "bad shader"}}};
    results[0].verdict.via = VIA_LOWERED;
    results[1].verdict.blame = BLAME_FRONTEND;
    const char *log = log_of(results, 5, 5);
    assert_contains(log, "The driver got all 2 cases right.\nEmulated:");
    assert_contains(log, "counted apart: 1 of 1 case wrong");
    assert_contains(log, "not the driver, got 1 case wrong");
    assert_contains(log, "could not judge 1 case");
}

TEST(known_faults_warnings_and_skips_are_brief)
{
    CaseResult skip = {.name = "khr.s", .verdict = {STATUS_SKIP, .message = "needs shaderInt8"}};
    CaseResult results[] = {failure("khr.k", "r"), failure("khr.e", "r"),
                            failure("khr.w", "f64 in f32"), skip, skip};
    results[0].known = results[1].expected = true;
    results[2].verdict.status = STATUS_WARN;
    const char *log = log_of(results, 5, 5);
    assert_contains(log, "fail (known fault): khr.k");
    assert_contains(log, "fail (expected): khr.e");
    assert_contains(log, "warn: khr.w\n          f64 in f32");
    assert_contains(log, "2  needs shaderInt8");
    assert_contains(log, "2 of 3 cases wrong (1 known, 1 expected, none new)");
    assert_null(strstr(log, "<-"));
    assert_contains(log_of(results, 1, 1), "<- wrong");
}

TEST(an_unfinished_run_says_so)
{
    const char *log =
        log_of(&(CaseResult){.name = "khr.a", .verdict = {.status = STATUS_PASS}}, 1, 2);
    assert_contains(log, "unfinished: 1 of 2 cases ran.\nIn the part that ran");
}

TEST(a_driver_cannot_steer_the_terminal)
{
    const char *hostile = "\x1b[2J\r\xc2\x9b\x9b\xe2\x80\xae";
    CaseResult result = failure(hostile, hostile);
    result.verdict.message = result.driver_output = result.verdict.evidence.where = hostile;
    result.verdict.evidence.rows = &(LaneRow){0, true, true, hostile, hostile, hostile};
    result.verdict.evidence.row_count = 1;
    const char *log = log_of(&result, 1, 1);
    for (const char *c = log; *c; c++)
        assert_true(*c == '\n' || (*c >= ' ' && *c <= '~'));
    assert_contains(log, "driver  \\x1b[2J\\x0d\\xc2\\x9b");
}

static const char *screen_of(const CaseResult *result)
{
    enum { ROOM = 4096 };
    int controller = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(controller >= 0 && unlockpt(controller) == 0);
    run_into(fdopen(open(ptsname(controller), O_WRONLY | O_NOCTTY), "w"), result, 1, 2);
    char *screen = arena_alloc(&arena, ROOM + 1, 1);
    for (ssize_t got, total = 0;
         (got = read(controller, screen + total, (size_t)(ROOM - total))) > 0;)
        total += got;
    close(controller);
    return screen;
}

TEST(a_terminal_gets_progress_and_colour_unless_told_otherwise)
{
    CaseResult result = failure("khr.a", "rule");
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    assert_contains(screen_of(&result), " 50%  1 of 2, 1 went wrong");
    assert_contains(screen_of(&result), "\x1b[31mfail");
    assert_contains(screen_of(&result), "\x1b[31m       1     yes");
    assert_contains(screen_of(&result), "<- wrong\x1b[0m");
    setenv("NO_COLOR", "1", 1);
    assert_null(strstr(screen_of(&result), "\x1b[3"));
    setenv("TERM", "dumb", 1);
    assert_null(strchr(screen_of(&result), '\x1b'));
}

static const char *parts_of(const char *name)
{
    CaseParts found = case_parts(name);
    return arena_printf(&arena, "%s/%s/%s/%s", found.parts[PART_FAMILY], found.parts[PART_OP],
                        found.parts[PART_MODE], found.parts[PART_TYPE]);
}

TEST(a_name_tells_only_what_the_grammar_explains)
{
    assert_string_equal(parts_of("khr.add.clustered4.f32x4.branch.varying"),
                        "khr/add/clustered4/f32");
    assert_string_equal(parts_of("khr.add.reduce.i8.a-users-flow.varying"), "khr/add/reduce/i8");
    assert_string_equal(parts_of("shuffle.index.dynamic.u8.uniform.varying"), "shuffle/index//u8");
    assert_string_equal(parts_of("codegen.cost.khr-add.reduce.i8"), "codegen/cost/reduce/i8");
    assert_string_equal(parts_of("vote.elect.i32"), "vote/elect//"); /* a flow of that name */
    assert_string_equal(parts_of("pinned.f32"), "pinned///");
    assert_string_equal(parts_of("fuzz.7.12"), "fuzz///");
    assert_string_equal(parts_of("context.shuffle-xor.f32x2.into-select"),
                        "context/shuffle-xor/into-select/f32");
    assert_string_equal(parts_of("kernel.sort.u32"), "kernel/sort//u32");
    assert_string_equal(parts_of("kernel.sort.keys"), "kernel/sort//");
    assert_string_equal(parts_of("context."), "context///");
    assert_string_equal(parts_of("khr.unheard-of.reduce.i32.uniform.varying"), "khr/unheard-of//");
    assert_string_equal(parts_of(""), "///");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_shows_its_lanes_rule_and_command),
        cmocka_unit_test(a_fault_that_needs_its_batch_repeats_the_batch),
        cmocka_unit_test(one_cause_prints_one_table_for_its_simplest_case),
        cmocka_unit_test(a_thousand_causes_still_print_a_few_tables),
        cmocka_unit_test(only_the_drivers_own_faults_count_against_it),
        cmocka_unit_test(known_faults_warnings_and_skips_are_brief),
        cmocka_unit_test(an_unfinished_run_says_so),
        cmocka_unit_test(a_driver_cannot_steer_the_terminal),
        cmocka_unit_test(a_terminal_gets_progress_and_colour_unless_told_otherwise),
        cmocka_unit_test(a_name_tells_only_what_the_grammar_explains),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
