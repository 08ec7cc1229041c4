/* Names, the standard depth's coverage, and batches. */
#include "base/embedded.h"
#include "cases.h"

#include "base/text.h"
#include "cases/axes.h"
#include "cases/case_name.h"
#include "cases/matrix.h"
#include "cases/name_set.h"
#include "ir/families.h"
#include "ir/legal.h"
#include "ir/masking.h"

static Catalog builtin_catalog(void)
{
    Catalog catalog;
    Error error;
    assert_true(catalog_load(&arena, NULL, &catalog, &error));
    return catalog;
}

TEST(every_listed_case_is_legal_and_found_by_its_name)
{
    Catalog catalog = builtin_catalog();
    CaseList cases = cases_matching("*", DEPTH_STANDARD);
    for (size_t i = 0; i < cases.count; i++) {
        const Case *listed = cases.items[i];
        assert_true(!listed->step_count || !case_validation_error(listed));
        assert_int_equal(strspn(listed->name, "abcdefghijklmnopqrstuvwxyz0123456789.-"),
                         strlen(listed->name));
        Variant variant;
        Error error;
        if (family_named(
                arena_printf(&arena, "%.*s", (int)strcspn(listed->name, "."), listed->name)) &&
            !variant_parse(&catalog.flows, listed->name, &variant, &error))
            fail_msg("%s: %s", listed->name, error.text);
    }
}

static void add_traits(NameSet *traits, CaseList cases)
{
    for (size_t i = 0; i < cases.count; i++) {
        const Case *each = cases.items[i];
        const Step *step = each->steps;
        char type[TYPE_NAME_SIZE];
        if (each->context)
            name_set_intern(&arena, traits, strrchr(each->name, '.'));
        else if (starts_with(each->name, "pinned."))
            name_set_intern(&arena, traits, each->name);
        if (!step)
            continue;
        name_set_intern(&arena, traits, each->setting.flow->name);
        name_set_intern(&arena, traits, type_name(step->type, type));
        name_set_intern(&arena, traits,
                        arena_printf(&arena, "%s.%s", step->family->name, step->operation->name));
    }
}

TEST(the_quick_depth_has_each_operation_type_flow_context_and_reproducer)
{
    CaseList quick = cases_matching("*", DEPTH_QUICK);
    CaseList standard = cases_matching("*", DEPTH_STANDARD);
    NameSet few = {0}, all = {0}, names = {0};
    add_traits(&few, quick);
    add_traits(&all, standard);
    assert_int_equal(few.count, all.count);
    assert_true(quick.count < standard.count / 25);
    for (size_t i = 0; i < quick.count; i++)
        name_set_add(&arena, &names, quick.items[i]->name);
    char *rest = arena_strdup(&arena, embedded_text("cases/quick.txt"));
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line && *line != '#' && !name_set_has(&names, line))
            fail_msg("cases/quick.txt: %s is no standard case", line);
}

TEST(the_plain_matrix_is_whole)
{
    /* (4 operators on 11 numbers + 3 on 8 integers and bool) x 4 widths = 284, in 11 modes. */
    assert_int_equal(cases_matching("khr.*.branch.varying", DEPTH_STANDARD).count, 284 * 11);
    assert_int_equal(cases_matching("khr.*.uniform.varying", DEPTH_STANDARD).count, 284 * 11);
    assert_int_equal(cases_matching("amd.*-nonuniform.*.branch.varying", DEPTH_STANDARD).count,
                     3 * 3 * 44);
    assert_int_equal(cases_matching("amd.swizzle.*.u32.branch.varying", DEPTH_FULL).count, 256);
}

TEST(undefined_behaviour_has_no_name)
{
    static const char *const table[][2] = {
        {"amd.add.reduce.i32.branch.varying", "whole subgroups"},
        {"amd.add.reduce.i32.uniform.varying.shape-splus1", "whole subgroups"},
        {"khr.add.reduce.i32.while.varying.record-bare", "promised"},
        {"khr.add.clustered3.i32.uniform.varying", "no mode 'clustered3'"},
        {"khr.and.reduce.f32.uniform.varying", "doesn't take that type"},
        {"quad.broadcast.const4.u32.uniform.varying", "no such mode"},
        {"khr.add.reduce.i32.uniform.varying.shape-3x5.live-kept", "spelled"},
        {"khr.add.reduce.i32.brnch.varying", "nearest name is khr.add.reduce.i32.branch.varying"},
        {"khr.add", "end it with *"},
        {"hlsl.sum.u8.uniform.varying", "doesn't take that type"},
        {"hlsl.sum.u32.uniform.push", "push constants"},
        {"hlsl.sum.u32.fallthrough.varying", "fall through"},
        {"hlsl.sum.u32.uniform.varying.consumer-scan", "inclusive scan"},
        {"hlsl.sum.u32.uniform.varying.reconverge-maximal", "reconvergence"},
        {"khr.add.reduce.f32x2x2.uniform.varying", "components"},
        {"codegen.speed.khr-add.reduce.i32", "the topics are"},
        {"codegen.cost.add", "a family and an operation"},
        {"codegen.cost", "end it with *"},
        {"codegen.subtract.khr-add.reduce.i32.branch.varying", "topic doesn't apply"},
        {"codegen.append.queue-append-atomic.keys", "topic doesn't apply"},
        {"codegen.dpp.hlsl-sum.i32.branch.varying", "topic doesn't apply"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Error error;
        assert_null(find_case(&arena, NULL, table[i][0], &error));
        assert_contains(error.text, table[i][1]);
    }
}

TEST(the_last_matching_pattern_decides)
{
    const char *patterns[] = {"KHR.add.reduce.[fiu]3?.uniform.varying ", "!*.[iu]32.*",
                              "khr.add.reduce.u32.uniform.varying"};
    CaseList cases;
    Error error;
    assert_true(select_cases(&arena, &(Selection){patterns, 3}, &cases, &error));
    assert_int_equal(cases.count, 2);
    assert_string_equal(cases.items[0]->name, "khr.add.reduce.u32.uniform.varying");
    assert_string_equal(cases.items[1]->name, "khr.add.reduce.f32.uniform.varying");
}

static void random_value(Random *random, const Catalog *catalog, Axis axis, Variant *variant)
{
    char buffer[AXIS_VALUE_SIZE];
    const Family *family = variant->step.family;
    uint32_t count = 0;
    /* The swizzle patterns, which come last among the modes, belong to the full depth. */
    while (axis_listed(&catalog->flows, family, axis, count, buffer) &&
           (axis != AXIS_MODE || count < 13))
        count++;
    uint32_t index =
        axis >= FIRST_KEYED_AXIS && random_one_in(random, 2) ? 0 : random_below(random, count);
    assert_true(axis_parse(&catalog->flows, axis,
                           axis_listed(&catalog->flows, family, axis, index, buffer), variant));
}

enum { PAIR_SLOTS = 1 << 24 };

/* Marks the pairs that matter in the variant by their hashes, and says whether any was new. */
static bool add_pairs(bool *pairs, const Variant *variant)
{
    char buffer[AXIS_VALUE_SIZE];
    uint64_t hashes[AXIS_COUNT];
    bool fresh = false;
    for (Axis a = 0; a < AXIS_COUNT; a++) {
        hashes[a] = random_stream(a, axis_format(a, variant, buffer)).state;
        for (Axis b = 0; b < a; b++) {
            if (!pair_matters(variant, a, b, ALL_AXES))
                continue;
            bool *seen = &pairs[(hashes[a] + hashes[b]) % PAIR_SLOTS];
            fresh |= !*seen;
            *seen = true;
        }
    }
    return fresh;
}

static void check_pairs(const char *family)
{
    Catalog catalog = builtin_catalog();
    CaseList cases = cases_matching(arena_printf(&arena, "%s.*", family), DEPTH_STANDARD);
    bool *pairs = ARENA_NEW(&arena, bool, PAIR_SLOTS);
    for (size_t i = 0; i < cases.count; i++)
        add_pairs(pairs, &(Variant){cases.items[i]->setting, cases.items[i]->steps[0]});
    Random random = {3};
    for (unsigned tried = 0; tried < 1500;) {
        Variant variant = plain_variant(family_named(family));
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            random_value(&random, &catalog, axis, &variant);
        if (variant_validation_error(&variant, ALL_AXES, ALL_AXES))
            continue;
        tried++;
        if (add_pairs(pairs, &variant))
            fail_msg("%s has a pair that no standard case has", variant_name(&arena, &variant));
    }
}

TEST(the_standard_depth_covers_every_legal_pair)
{
    check_pairs("khr");
    check_pairs("amd");
}

TEST(a_pair_is_covered_where_it_can_matter)
{
    /* No flow diverges in a workgroup of one, and a cluster of one combines nothing. */
    static const char *const pairs[] = {"khr.*.while.*.opt-on*", "khr.*.break-block.*.opt-on*",
                                        "amd.*.nested-loops.*.live-pressure*",
                                        "khr.*.keys.*.consumer-rshift*"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        CaseList cases = cases_matching(pairs[i], DEPTH_STANDARD);
        size_t telling = 0;
        for (size_t c = 0; c < cases.count; c++)
            telling += !strstr(cases.items[c]->name, ".shape-1") &&
                       !strstr(cases.items[c]->name, ".clustered1.");
        assert_true(telling > 0);
    }
}

static bool collect_name(void *names, const Variant *variant)
{
    text_printf(names, "%s ", variant_name(&arena, variant));
    return true;
}

static const char *names_of_set(const char *set, Error *error)
{
    Catalog catalog = builtin_catalog();
    Text names = {0};
    if (!catalog_add_file(&arena, &catalog, "own.yaml", arena_printf(&arena, "sets: [%s]", set),
                          error))
        return NULL;
    set_cover_pairs(&catalog.sets[catalog.set_count - 1], collect_name, &names);
    return text_finish(&names, &arena);
}

TEST(then_adds_only_the_pairs_of_its_own_values)
{
    Error error;
    assert_string_equal(names_of_set("{family: khr, pairs: {op: add, mode: reduce, scalar: [i8, "
                                     "u8], width: 1, flow: branch},"
                                     " then: {scalar: [u8, f32]}}",
                                     &error),
                        "khr.add.reduce.i8.branch.varying khr.add.reduce.u8.branch.varying "
                        "khr.add.reduce.f32.branch.varying ");
    assert_null(names_of_set("{family: khr, cross: {}, then: {opt: on}}", &error));
    assert_non_null(strstr(error.text, "own.yaml:1"));
    assert_non_null(strstr(error.text, "`then` goes only with `pairs`"));
}

TEST(a_masked_pair_gets_a_case_of_its_own)
{
    Error error;
    const char *names =
        names_of_set("{family: khr, pairs: {op: add, mode: reduce, scalar: u32, width: 1, "
                     "flow: [branch, while], opt: all, shape: [1, s]}}",
                     &error);
    assert_contains(names, "branch.varying.shape-s ");
    assert_contains(names, "branch.varying.opt-on.shape-s ");
    assert_contains(names, "while.varying.shape-s ");
    assert_contains(names, "while.varying.opt-on.shape-s ");
}

TEST(batches_hold_each_case_once_and_can_be_planned_again)
{
    CaseList cases = cases_matching("*", DEPTH_STANDARD);
    BatchList batches = plan_batches(&arena, cases, false);
    NameSet seen = {0};
    for (size_t b = 0; b < batches.count; b++) {
        Batch batch = batches.items[b];
        BatchList again = plan_batches(&arena, batch, false);
        assert_int_equal(again.count, 1);
        assert_memory_equal(again.items[0].items, batch.items, batch.count * sizeof batch.items[0]);
        for (size_t i = 0; i < batch.count; i++) {
            assert_true(name_set_add(&arena, &seen, batch.items[i]->name));
            if (strstr(batch.items[i]->name, ".consumer-") || batch.items[i]->setting.bare)
                assert_int_equal(batch.count, 1);
        }
    }
    assert_int_equal(seen.count, cases.count);
    assert_in_range(batches.count, 1, cases.count / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_case_is_legal_and_found_by_its_name),
        cmocka_unit_test(the_quick_depth_has_each_operation_type_flow_context_and_reproducer),
        cmocka_unit_test(the_plain_matrix_is_whole),
        cmocka_unit_test(undefined_behaviour_has_no_name),
        cmocka_unit_test(the_last_matching_pattern_decides),
        cmocka_unit_test(the_standard_depth_covers_every_legal_pair),
        cmocka_unit_test(a_pair_is_covered_where_it_can_matter),
        cmocka_unit_test(a_masked_pair_gets_a_case_of_its_own),
        cmocka_unit_test(then_adds_only_the_pairs_of_its_own_values),
        cmocka_unit_test(batches_hold_each_case_once_and_can_be_planned_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
