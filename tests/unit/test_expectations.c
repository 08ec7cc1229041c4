/* Baselines, skips and flakes files, and known-fault lists. */
#include "results/expectations/expectations.h"
#include "unit.h"

static Arena arena;
static Error error;

static ListFile list(const char *text)
{
    return (ListFile){"list", text};
}

typedef struct {
    const char *text, *message;
} Refusal;

TEST(a_baseline_is_read_as_people_save_it)
{
    Baseline baseline = {0};
    assert_true(
        baseline_parse(&baseline, &arena,
                       list("# why\r\n\r\n  b , FAIL \r\na,crash,0.25\r,,\n\"c\",\"Timeout\",\n"
                            "d,ExpectedFail # bug 12\n\te,Flake"),
                       &error));
    assert_int_equal(baseline.count, 5);
    assert_int_equal(baseline_find(&baseline, "a")->status, STATUS_CRASH);
    assert_int_equal(baseline_find(&baseline, "b")->status, STATUS_FAIL);
    assert_int_equal(baseline_find(&baseline, "b")->line, 3);
    assert_int_equal(baseline_find(&baseline, "c")->status, STATUS_TIMEOUT);
    assert_int_equal(baseline_find(&baseline, "d")->status, STATUS_FAIL);
    assert_null(baseline_find(&baseline, "f"));
}

TEST(a_baseline_may_hold_whatever_deqp_runner_reads)
{
    Baseline baseline = {0};
    assert_true(baseline_parse(&baseline, &arena,
                               list("spec@a suite@test #2 (x),Crash\ntwice,Fail,Fail\n"
                                    "tight,Timeout# why\nw,UnexpectedImprovement(Warn),1.5\n"
                                    "c,UnexpectedImprovement(Crash)\nx,ExpectedFail,0\n"),
                               &error));
    assert_int_equal(baseline_find(&baseline, "spec@a suite@test #2 (x)")->status, STATUS_CRASH);
    assert_int_equal(baseline_find(&baseline, "twice")->status, STATUS_FAIL);
    assert_int_equal(baseline_find(&baseline, "tight")->status, STATUS_TIMEOUT);
    assert_int_equal(baseline_find(&baseline, "w")->status, STATUS_WARN);
    assert_true(baseline_allows(baseline_find(&baseline, "c"), STATUS_CRASH));
    assert_true(baseline_allows(baseline_find(&baseline, "x"), STATUS_CRASH));
    assert_false(baseline_allows(baseline_find(&baseline, "x"), STATUS_TIMEOUT));
    assert_false(baseline_record(&baseline, "x", STATUS_WARN, false));
    assert_true(baseline_record(&baseline, "x", STATUS_PASS, false));
}

TEST(baselines_add_up_and_each_is_updated_apart)
{
    Baseline baseline = {0};
    assert_true(
        baseline_parse(&baseline, &arena, (ListFile){"all", "a,Fail\nb,Fail\nc,Fail"}, &error));
    assert_true(baseline_parse(&baseline, &arena, (ListFile){"chip", "d,Fail\nb,Fail"}, &error));
    assert_true(baseline_record(&baseline, "b", STATUS_PASS, false));
    BaselineEntry failures[] = {{"a", STATUS_FAIL}, {"c", STATUS_CRASH}, {"e", STATUS_FAIL}};
    Text text = {0};
    baseline_write(&text, &baseline, &baseline.files[1], failures, COUNT_OF(failures));
    assert_string_equal(text_finish(&text, &arena), "d,Fail\ne,Fail\n");
    assert_false(baseline_parse(&baseline, &arena, (ListFile){"more", "\na,Crash"}, &error));
    assert_contains(error.text, "more:2: a has another status in all:1");
}

TEST(a_malformed_baseline_names_the_line)
{
    static const Refusal refusals[] = {
        {"a,Fail\nb\n", "list:2: expected name,Status"},
        {"a;Fail", "list:1: expected name,Status"},
        {",Fail", "list:1: expected name,Status"},
        {"\n\na,Broken", "list:3: 'Broken' is not a status"},
        {"a,Error", "list:1: 'Error' is not a status"},
        {"a,Fail\nb,Fail\na,Crash", "list:3: a is already on line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_false(baseline_parse(&(Baseline){0}, &arena, list(refusals[i].text), &error));
        assert_contains(error.text, refusals[i].message);
    }
    const char *long_line = arena_printf(&arena, "%0*d,Fail", LIST_MAX_LINE_BYTES, 0);
    assert_false(baseline_parse(&(Baseline){0}, &arena, list(long_line), &error));
    assert_contains(error.text, "list:1: longer than the limit of 1024 bytes");
}

static CaseResult result_of(const char *name, Status at_32, Status at_64)
{
    return (CaseResult){.name = name,
                        .verdict.status = MAX(at_32, at_64),
                        .sizes = {{.size = 32, at_32}, {.size = 64, at_64}},
                        .size_count = 2};
}

static bool is_expected(Expectations *expectations, const char *name, Status status)
{
    CaseResult result = result_of(name, status, status);
    expectations_mark(expectations, &result);
    return result.expected;
}

static bool passes_unexpectedly(Expectations *expectations, const char *name, Status status)
{
    CaseResult result = result_of(name, status, status);
    expectations_mark(expectations, &result);
    return result.unexpected_pass;
}

TEST(a_baseline_allows_only_its_own_status_and_never_an_error)
{
    Expectations all = {0};
    assert_true(baseline_parse(&all.baseline, &arena,
                               list("a,Fail\nb,Flake\nc,Pass\nracy.two,Fail"), &error));
    assert_true(regex_list_parse(&all.flakes, list("^racy"), &error));
    assert_true(is_expected(&all, "a", STATUS_FAIL));
    assert_false(is_expected(&all, "a", STATUS_CRASH));
    assert_false(is_expected(&all, "a", STATUS_FLAKE));
    assert_true(is_expected(&all, "b", STATUS_FAIL));
    assert_false(is_expected(&all, "b", STATUS_ERROR));
    assert_false(is_expected(&all, "c", STATUS_FAIL));
    assert_true(is_expected(&all, "racy.one", STATUS_FLAKE));
    assert_false(is_expected(&all, "racy.one", STATUS_ERROR));
    assert_false(is_expected(&all, "not.racy", STATUS_FLAKE));
    CaseResult partly_judged = result_of("a", STATUS_ERROR, STATUS_FAIL);
    expectations_mark(&all, &partly_judged);
    assert_false(partly_judged.expected);

    assert_false(passes_unexpectedly(&all, "b", STATUS_PASS));
    assert_false(passes_unexpectedly(&all, "c", STATUS_PASS));
    assert_false(passes_unexpectedly(&all, "racy.two", STATUS_PASS));
    assert_true(passes_unexpectedly(&all, "a", STATUS_WARN));
    expectations_free(&all);
}

TEST(updating_a_baseline_keeps_comments_and_what_did_not_run)
{
    Expectations all = {0};
    const char *old =
        "# bug 7\r\nfixed,Fail\r\nsame,fail # bug 8\r\nworse,Fail\r\nelsewhere,Crash\r\n"
        "lucky,Flake";
    assert_true(baseline_parse(&all.baseline, &arena, list(old), &error));
    is_expected(&all, "worse", STATUS_CRASH);
    is_expected(&all, "fixed", STATUS_PASS);
    is_expected(&all, "same", STATUS_FAIL);
    is_expected(&all, "lucky", STATUS_PASS);
    is_expected(&all, "new", STATUS_TIMEOUT);
    is_expected(&all, "ours", STATUS_ERROR);
    Text text = {0};
    baseline_write(&text, &all.baseline, all.baseline.files, all.failures, all.failure_count);
    assert_string_equal(text_finish(&text, &arena),
                        "# bug 7\nsame,fail # bug 8\nelsewhere,Crash\nlucky,Flake\n"
                        "new,Timeout\nworse,Crash\n");
    expectations_free(&all);
}

TEST(expressions_are_unanchored_and_in_the_runners_dialect)
{
    RegexList regexes = {0};
    assert_true(regex_list_parse(
        &regexes, list("# slow\r\n \\.i\\d+x4 \r\n^(?:amd|vote)\\.\n(a*)*b$"), &error));
    assert_string_equal(regex_list_match(&regexes, "khr.add.reduce.i16x4.branch"), "\\.i\\d+x4");
    assert_non_null(regex_list_match(&regexes, "vote.all"));
    assert_null(regex_list_match(&regexes, "khr.amd.idx4"));
    assert_null(regex_list_match(&regexes, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabc"));
    regex_list_free(&regexes);
}

TEST(a_bad_expression_names_the_line)
{
    static const Refusal refusals[] = {
        {"fine\n(open", "list:2: bad regular expression: missing closing parenthesis"},
        {"*.f16.*", "for a glob's *, write .*"},
        {"(a)\\1", "back references"},
        {"((((((((((((((((((((((((((((((((((a))))))))))))))))))))))))))))))))))",
         "too deeply nested"},
        {"((ab){999}){999}", "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        RegexList regexes = {0};
        assert_false(regex_list_parse(&regexes, list(refusals[i].text), &error));
        assert_contains(error.text, refusals[i].message);
        regex_list_free(&regexes);
    }
}

TEST(expressions_that_compile_large_are_refused)
{
    Text text = {0};
    for (unsigned i = 0; i < 1000; i++)
        text_add(&text, "(ab){999}(cd){999}(ef){999}(gh){999}\n");
    RegexList regexes = {0};
    assert_false(regex_list_parse(&regexes, list(text_finish(&text, &arena)), &error));
    assert_contains(error.text, "compile to more than the limit of 32 MiB");
    regex_list_free(&regexes);
}

static const char known_text[] = "rule: The first lane\r\n"
                                 "Rule: gets the identity.\r\n"
                                 "fail  min.*\r\n"
                                 "FAIL,crash\tmax.*  size=64 # wave64 only\r\n"
                                 "\r\n"
                                 "rule: A race.\r\n"
                                 "flake,pass racy\r\n";

static bool is_known(KnownFaults *known, const char *name, Status at_32, Status at_64)
{
    CaseResult result = result_of(name, at_32, at_64);
    known_mark(known, &arena, &result);
    return result.known;
}

TEST(a_fault_is_known_only_if_every_wrong_size_is_listed_with_its_status)
{
    KnownFaults known = {0};
    assert_true(known_parse(&known, &arena, list(known_text), &error));
    assert_true(is_known(&known, "min.i64.branch", STATUS_FAIL, STATUS_FAIL));
    assert_true(is_known(&known, "min.i64.branch", STATUS_FAIL, STATUS_PASS));
    assert_true(is_known(&known, "max.i64", STATUS_PASS, STATUS_CRASH));
    assert_false(is_known(&known, "min.i64", STATUS_FAIL, STATUS_CRASH));
    assert_false(is_known(&known, "max.i64", STATUS_FAIL, STATUS_FAIL));
    assert_false(is_known(&known, "min.i64", STATUS_ERROR, STATUS_FAIL));
    assert_false(is_known(&known, "add.min.i64", STATUS_FAIL, STATUS_FAIL));
    assert_false(is_known(&known, "min.i64", STATUS_PASS, STATUS_PASS));
    assert_int_equal(known.rules[0].cases, 3);
}

TEST(braces_stand_for_each_of_their_words)
{
    KnownFaults known = {0};
    assert_true(known_parse(&known, &arena, list("rule: r\nfail {min,max}.i8{,.*}"), &error));
    assert_true(is_known(&known, "min.i8", STATUS_FAIL, STATUS_FAIL));
    assert_true(is_known(&known, "max.i8.branch", STATUS_FAIL, STATUS_FAIL));
    assert_false(is_known(&known, "max.i8x2", STATUS_FAIL, STATUS_FAIL));
    assert_false(is_known(&known, "add.i8", STATUS_FAIL, STATUS_FAIL));
}

TEST(an_entry_for_some_chips_applies_to_no_other)
{
    static const char text[] = "rule: r\nfail all\nfail some chip=gfx9,GFX10.3 size=64\n";
    static const struct {
        const char *chip;
        bool listed;
    } chips[] = {{"gfx9", true}, {"gfx10.3", true}, {"gfx10", false}, {"", false}};
    for (size_t i = 0; i < COUNT_OF(chips); i++) {
        KnownFaults known = {0};
        assert_true(known_parse(&known, &arena, list(text), &error));
        known_keep_chip(&known, chips[i].chip);
        assert_true(is_known(&known, "all", STATUS_FAIL, STATUS_FAIL));
        assert_int_equal(is_known(&known, "some", STATUS_PASS, STATUS_FAIL), chips[i].listed);
    }
}

TEST(known_faults_met_and_entries_that_now_pass_are_reported)
{
    Expectations all = {0};
    assert_true(known_parse(&all.known, &arena, list(known_text), &error));
    is_known(&all.known, "min.a", STATUS_FAIL, STATUS_PASS);
    is_known(&all.known, "min.b", STATUS_SKIP, STATUS_SKIP);
    is_known(&all.known, "max.a", STATUS_FAIL, STATUS_PASS);
    is_known(&all.known, "max.b", STATUS_PASS, STATUS_PASS);
    is_known(&all.known, "racy", STATUS_PASS, STATUS_PASS);
    Text text = {0};
    expectations_describe(&all, &text);
    assert_string_equal(text_finish(&text, &arena),
                        "Known fault, 1 case: The first lane gets the identity.\n"
                        "list:4: listed as a known fault, but now passes: max.a and 1 more\n");
}

TEST(a_malformed_known_fault_list_names_the_line)
{
    static const Refusal refusals[] = {
        {"fail a", "list:1: an entry needs a 'rule:' line"},
        {"rule:\nfail a", "list:1: the rule is empty"},
        {"rule: r\nfail a\nrule: s", "list:3: the rule has no entries"},
        {"rule: r\nerror a", "list:2: 'error' is not one of"},
        {"rule: r\npass a", "list:2: pass alone is not a fault"},
        {"rule: r\nfail", "list:2: expected 'STATUS PATTERN"},
        {"rule: r\nfail a size=8 more", "list:2: expected 'STATUS PATTERN"},
        {"rule: r\nfail a size=48", "list:2: 'size=48' is neither chip=NAME nor size=N"},
        {"rule: r\nfail {}{}{}{}{}{}{}{}{}", "list:2: more than the limit of 8 pairs"},
        {"rule: r\nfail a{b,{c}}", "list:2: a { needs its }"},
        {"rule: r\nfail {,,,,,,,,,}{,,,,,,,,,}{,,,,,,,,,}{,,,,,,,,,}{,,,,,,,,,}",
         "list:2: more than the limit"},
        {"rule: r\nfail a chip=", "list:2: 'chip=' is neither"},
        {"rule: r\nfail a chip=gfx9 chip=gfx8", "not 'chip=gfx8'"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        KnownFaults known = {0};
        assert_false(known_parse(&known, &arena, list(refusals[i].text), &error));
        assert_contains(error.text, refusals[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baseline_is_read_as_people_save_it),
        cmocka_unit_test(a_baseline_may_hold_whatever_deqp_runner_reads),
        cmocka_unit_test(baselines_add_up_and_each_is_updated_apart),
        cmocka_unit_test(expressions_that_compile_large_are_refused),
        cmocka_unit_test(a_malformed_baseline_names_the_line),
        cmocka_unit_test(a_baseline_allows_only_its_own_status_and_never_an_error),
        cmocka_unit_test(updating_a_baseline_keeps_comments_and_what_did_not_run),
        cmocka_unit_test(expressions_are_unanchored_and_in_the_runners_dialect),
        cmocka_unit_test(a_bad_expression_names_the_line),
        cmocka_unit_test(a_fault_is_known_only_if_every_wrong_size_is_listed_with_its_status),
        cmocka_unit_test(braces_stand_for_each_of_their_words),
        cmocka_unit_test(an_entry_for_some_chips_applies_to_no_other),
        cmocka_unit_test(known_faults_met_and_entries_that_now_pass_are_reported),
        cmocka_unit_test(a_malformed_known_fault_list_names_the_line),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
