/* The records of bugs, the cases that they were seen in, and what they excuse. */
#include "base/embedded.h"
#include "base/random.h"
#include "results/expectations/expectations.h"
#include "shader/versions.h"
#include "unit.h"

#define SEEN "amd.swizzle.p1032.u32.branch.varying"
#define SPARED "amd.swizzle.p0123.u32.branch.varying"
#define UNLISTED "amd.swizzle.p2103.i8x3.while.lane"
#define SYMPTOM "amd.swizzle idle-lanes wanted-zero gave-own"
#define RECORD(id) "bug: " id "\ntitle: t\ncomponent: c\nreproducer: pinned.r\n"

static Arena arena;
static Error error;

static const char records[] = RECORD("inactive") "found: radv-1.0-gfx{9,10}\n"
                                                 "symptom: amd.swizzle{,-masked} wanted-zero\n"
                                                 "cases: amd.swizzle*\n" //
    RECORD("registers") "found: radv-1.0\ndepends: batch\nsize: 64\nsymptom: clobbered-*\n";
static const char sightings[] = "glslang: 1\nbug: inactive\ntried: gfx10/32 gfx10/64\n"
                                "at: gfx10/64\n" SEEN "\n"
                                "bug: registers\ntried: gfx10/64\n";

static KnownBugs known_on(const char *driver, const char *glslang, const char *seen)
{
    KnownBugsRequest request = {driver, glslang, .sightings = {"seen", seen}};
    KnownBugs known;
    assert_true(bugs_parse(&request.bugs, &arena, (ListFile){"bugs", records}, &error));
    assert_true(known_bugs_start(&known, &arena, &request, &error));
    return known;
}

static CaseResult result_of(const char *name, unsigned size, Status status, const char *symptom)
{
    Symptoms symptoms = symptom ? one_symptom(&arena, symptom) : (Symptoms){0};
    return (CaseResult){name,
                        {status, .symptoms = symptoms},
                        .sizes = {{size, status, .symptoms = symptoms}},
                        .size_count = 1};
}

static CaseResult marked(KnownBugs *known, const char *name, unsigned size, const char *symptom)
{
    CaseResult result = result_of(name, size, symptom ? STATUS_FAIL : STATUS_PASS, symptom);
    known_bugs_mark(known, NULL, &result);
    return result;
}

TEST(a_bug_excuses_only_its_own_rule_broken_in_its_own_way)
{
    KnownBugs known = known_on("radv-1.0-gfx10", "1", NULL);
    assert_string_equal(marked(&known, SEEN, 64, SYMPTOM).bugs.items[0].id, "inactive");
    assert_true(marked(&known, "pinned.r", 64, "amd.swizzle-masked wanted-zero").known);
    assert_false(marked(&known, SEEN, 64, "amd.swizzle idle-lanes").known);
    assert_false(marked(&known, SEEN, 64, "duplicate-ids wanted-zero").known);
    assert_false(marked(&known, "khr.add.reduce.u32.uniform.varying", 64, SYMPTOM).known);
    assert_false(marked(&known, SEEN, 32, "clobbered-result").known);
    static const Status others[] = {STATUS_ERROR, STATUS_FLAKE};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(
            known_bugs_excuse(&known, SEEN, result_of(SEEN, 64, others[i], SYMPTOM).sizes));
}

TEST(every_symptom_at_every_size_needs_a_bug)
{
    KnownBugs known = known_on("radv-1.0-gfx10", "1", NULL);
    const char *symptoms[] = {SYMPTOM, "clobbered-result", "stray-store"};
    CaseResult result = result_of(SEEN, 64, STATUS_FAIL, SYMPTOM);
    result.sizes[0].symptoms = (Symptoms){symptoms, 2};
    known_bugs_mark(&known, NULL, &result);
    assert_true(result.known && result.bugs.count == 2 && !result.resembles.count);
    result.sizes[0].symptoms.count = 3;
    known_bugs_mark(&known, NULL, &result);
    assert_true(!result.known && !result.bugs.count);
    assert_contains(result.resembles.items[0].why_not, "something else");
    result.sizes[0].symptoms.count = 1;
    result.sizes[result.size_count++] = result_of(SEEN, 32, STATUS_FAIL, "stray-store").sizes[0];
    known_bugs_mark(&known, NULL, &result);
    assert_false(result.known);
}

TEST(a_case_that_passed_is_never_excused_and_a_fixed_one_is_reported)
{
    KnownBugs known = known_on("radv-1.0-gfx10", "1", sightings);
    assert_true(marked(&known, SEEN, 64, SYMPTOM).known);
    assert_false(marked(&known, SEEN, 32, SYMPTOM).known);
    CaseResult spared = marked(&known, SPARED, 64, SYMPTOM);
    assert_false(spared.known);
    assert_contains(spared.resembles.items[0].why_not, "did not show in this case");
    /* Nothing was recorded for these. */
    assert_true(marked(&known, UNLISTED, 64, SYMPTOM).known);
    assert_true(marked(&known, SPARED, 16, SYMPTOM).known);
    assert_true(marked(&known, SPARED, 64, "clobbered-result").known);

    Text text = {0};
    marked(&known, SEEN, 32, NULL);
    marked(&known, SPARED, 64, NULL);
    known_bugs_describe(&known, &text);
    assert_int_equal(text.length, 0);
    marked(&known, SEEN, 64, NULL);
    known_bugs_describe(&known, &text);
    assert_contains(text_string(&text), "inactive, but now passes: " SEEN "\n");
    text_free(&text);
}

TEST(another_chip_or_glslang_goes_by_the_symptom)
{
    KnownBugs chip = known_on("radv-1.0-gfx9", "1", sightings);
    KnownBugs glslang = known_on("radv-1.0-gfx10", "2", sightings);
    assert_true(marked(&chip, SPARED, 64, SYMPTOM).known);
    assert_true(marked(&glslang, SPARED, 64, SYMPTOM).known);
}

TEST(an_unlisted_version_or_chip_only_resembles_the_bug)
{
    static const char *const drivers[] = {"radv-1.1-gfx10", "radv-1.0-git-gfx10",
                                          "radv-1.0-gfx10.3", "radv-llvm-1.0-gfx10"};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        KnownBugs known = known_on(drivers[i], "1", NULL);
        CaseResult result = marked(&known, SEEN, 64, SYMPTOM);
        assert_false(result.known);
        assert_int_equal(result.resembles.count, strstr(drivers[i], "llvm") == NULL);
    }
}

static bool is_built_in_bug(ExpectationFiles files, CaseResult result)
{
    Expectations expectations;
    DeviceCaps caps = {.id = "radv-22.3.6-gfx10", .emulated = true};
    assert_true(expectations_load(&expectations, files, &error));
    assert_true(expectations_add_built_in(&expectations, &caps, &error));
    expectations_mark(&expectations, &result);
    expectations_free(&expectations);
    return result.known;
}

TEST(the_built_in_cases_bind_only_the_standard_trials)
{
    if (strcmp(shader_glslang_version(), "12.0.0") != 0)
        skip();
    CaseResult seen = result_of(SEEN, 64, STATUS_FAIL, SYMPTOM);
    CaseResult spared = result_of(SPARED, 64, STATUS_FAIL, SYMPTOM);
    assert_true(is_built_in_bug((ExpectationFiles){0}, seen));
    assert_false(is_built_in_bug((ExpectationFiles){.strict = true}, seen));
    assert_false(is_built_in_bug((ExpectationFiles){0}, spared));
    assert_true(is_built_in_bug((ExpectationFiles){.other_trials = true}, spared));
    CaseResult in_a_batch =
        result_of("context.amd-swizzle.u32.from-sum", 64, STATUS_FLAKE, "shader.output");
    assert_true(is_built_in_bug((ExpectationFiles){0}, in_a_batch));
}

TEST(a_result_of_the_first_release_keeps_its_mark)
{
    CaseResult old = result_of(SEEN, 64, STATUS_FAIL, NULL);
    assert_false(is_built_in_bug((ExpectationFiles){0}, old));
    old.known = true;
    assert_true(is_built_in_bug((ExpectationFiles){0}, old));
    assert_false(is_built_in_bug((ExpectationFiles){.strict = true}, old));
}

TEST(written_sightings_read_back_exactly)
{
    enum { NAMES = 6 * 6 * 6 * 6 };
    Random random = {15};
    Sightings made = {"1"}, read = {0};
    BugSightings *seen = sightings_add_bug(&made, &arena, "b");
    assert_true(sightings_add_place(&made, &arena, "gfx9", 64, &seen->tried, &error));
    assert_true(sightings_add_place(&made, &arena, "gfx10", 32, &seen->tried, &error));
    const char *names[NAMES];
    for (unsigned i = 0; i < NAMES; i++) {
        names[i] = arena_printf(&arena, "f%u.o%u.m%u%.*s", i % 6, i / 6 % 6, i / 36 % 6,
                                (int)(i / 216 * 2), ".a.b.c.d.e");
        sightings_add(seen, &arena, names[i], random_bits(&random) % 4);
    }
    Text text = {0};
    sightings_write(&made, &text);
    assert_true(sightings_parse(&read, &arena, (ListFile){"seen", text.bytes}, &error));
    assert_non_null(strchr(text.bytes, '{'));
    for (unsigned i = 0; i < NAMES; i++) {
        PlaceSet before = places_seen(seen, names[i]), after = places_seen(read.bugs, names[i]);
        assert_int_equal(before & 1, (after & sightings_place(&read, "gfx9", 64)) != 0);
        assert_int_equal(before >> 1, (after & sightings_place(&read, "gfx10", 32)) != 0);
    }
    text_free(&text);
}

TEST(records_are_read_as_people_save_them_and_bad_ones_name_the_line)
{
    BugList bugs = {0};
    ListFile file = {"f", "# x\r\n\r\n BUG : A \r\nTitle: One #1\r\ntitle: two\r\ncomponent: c\r\n"
                          "found: X-1 y-2 # why\r\nreproducer: r\r\nsymptom:  crash   running "};
    assert_true(is_bug_file(file) && bugs_parse(&bugs, &arena, file, &error));
    assert_string_equal(bug_with_id(bugs, "a")->title, "One #1 two");
    assert_true(bug_was_found_in(bugs.items, driver_id(&arena, "x-1-gfx9")));
    assert_true(bug_has_symptom(bugs.items, 8, "crash running signal-6"));
    assert_false(is_bug_file((ListFile){"f", "# bug: a\nrule: r\n"}));
    static const char *const refusals[][2] = {
        {"title: t", "f:1: a record starts with"},
        {"bug: a b", "f:1: a bug's id is"},
        {"bug: a\nfail x", "f:2: expected 'KEY: VALUE'"},
        {"bug: a\ncolour: red", "f:2: 'colour' is not one of"},
        {"bug: a\nsize: 48", "f:2: a size is a power of two"},
        {"bug: a\ndepends: moon", "f:2: a bug depends on"},
        {"bug: a\ncases: {a", "f:2: a { needs its }"},
        {RECORD("a") "found: x-1", "f: the bug a has no 'symptom:' line"},
        {RECORD("a") "found: x-1\nsymptom: s\nbug: a", "f:7: there is a bug a already"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_false(bugs_parse(&(BugList){0}, &arena, (ListFile){"f", refusals[i][0]}, &error));
        assert_contains(error.text, refusals[i][1]);
    }
}

static void check_sightings(const EmbeddedFile *file, BugList bugs, const NameSet *standard)
{
    Sightings all = {0};
    if (!sightings_parse(&all, &arena, (ListFile){file->path, file->text}, &error))
        fail_msg("%s", error.text);
    for (size_t b = 0; b < all.bug_count; b++) {
        const BugSightings *seen = &all.bugs[b];
        const Bug *bug = bug_with_id(bugs, seen->bug);
        for (size_t i = 0; i < seen->names.count; i++)
            if (!bug || !name_set_has(standard, seen->items[i].name) ||
                !bug_reaches_case(bug, seen->items[i].name))
                fail_msg("%s is out of date: %s, %s", file->path, seen->bug, seen->items[i].name);
    }
}

TEST(built_in_reproducers_and_sightings_are_standard_cases)
{
    BugList bugs = {0};
    StringList names = {0};
    NameSet standard = {0};
    if (!bugs_load_built_in(&bugs, &arena, &error) || !standard_case_names(&arena, &names, &error))
        fail_msg("%s", error.text);
    for (size_t i = 0; i < names.count; i++)
        name_set_add(&arena, &standard, names.items[i]);
    assert_true(bugs.count > 40);
    for (size_t b = 0; b < bugs.count; b++)
        for (size_t i = 0; i < bugs.items[b].reproducers.count; i++)
            if (!name_set_has(&standard, bugs.items[b].reproducers.items[i]))
                fail_msg("there is no case %s", bugs.items[b].reproducers.items[i]);
    for (size_t i = 0; i < embedded_file_count; i++)
        if (starts_with(embedded_files[i].path, SIGHTINGS_FOLDER))
            check_sightings(&embedded_files[i], bugs, &standard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bug_excuses_only_its_own_rule_broken_in_its_own_way),
        cmocka_unit_test(every_symptom_at_every_size_needs_a_bug),
        cmocka_unit_test(a_case_that_passed_is_never_excused_and_a_fixed_one_is_reported),
        cmocka_unit_test(another_chip_or_glslang_goes_by_the_symptom),
        cmocka_unit_test(an_unlisted_version_or_chip_only_resembles_the_bug),
        cmocka_unit_test(the_built_in_cases_bind_only_the_standard_trials),
        cmocka_unit_test(a_result_of_the_first_release_keeps_its_mark),
        cmocka_unit_test(written_sightings_read_back_exactly),
        cmocka_unit_test(records_are_read_as_people_save_them_and_bad_ones_name_the_line),
        cmocka_unit_test(built_in_reproducers_and_sightings_are_standard_cases),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
