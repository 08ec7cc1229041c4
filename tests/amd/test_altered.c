/* Real cases on RADV's real output, which must fail once one detail of it is altered. */
#include "../unit/unit.h"
#include "cases/selection.h"
#include "execute/execute.h"
#include "target/amd/amd.h"
#include "target/amd/probe.h"

typedef struct {
    const char *selector, *name, *before, *after;
} Alteration;

#define SCAN "amd.add-nonuniform.inclusive.u32.branch.varying"
#define LEAST "amd.min-nonuniform.exclusive.i32.branch.varying"

static const char *alter(void *context, Arena *arena, const char *assembly)
{
    const Alteration *alteration = context;
    const char *found = strstr(assembly, alteration->before);
    if (!found)
        fail_msg("'%s' is not in:\n%s", alteration->before, assembly);
    return arena_printf(arena, "%.*s%s%s", (int)(found - assembly), assembly, alteration->after,
                        found + strlen(alteration->before));
}

static Target *open_target(const char *selector)
{
    Error error;
    Target *target = target_open(&(TargetOptions){.selector = selector}, &error);
    if (!target)
        fail_msg("%s", error.text);
    return target;
}

static Verdict verdict_of(Target *target, Arena *arena, const char *name)
{
    Error error;
    const Case *subject = find_case(arena, NULL, name, &error);
    assert_non_null(subject);
    Verdict verdict;
    assert_true(
        execute_batch(&(Executor){.target = target}, arena, (Batch){&subject, 1}, 64, &verdict));
    return verdict;
}

static void expect_failure(Alteration alteration)
{
    Arena arena = {0};
    Target *target = open_target(alteration.selector);
    assert_int_equal(verdict_of(target, &arena, alteration.name).status, STATUS_PASS);
    amd_set_rewriter(target, alter, &alteration);
    Verdict verdict = verdict_of(target, &arena, alteration.name);
    assert_int_equal(verdict.status, STATUS_FAIL);
    assert_int_equal(verdict.via, VIA_EMULATED);
    assert_true(verdict.wrong_lanes > 0);
    target->methods->close(target);
    arena_free(&arena);
}

TEST(an_altered_dpp_control_fails)
{
    expect_failure((Alteration){"radv:gfx9", SCAN, "row_shr:2", "row_shr:3"});
    expect_failure((Alteration){"radv-llvm:gfx9", SCAN, "row_bcast:31", "row_bcast:15"});
}

TEST(an_altered_row_mask_fails)
{
    expect_failure((Alteration){"radv:gfx8", SCAN, "row_mask:0xa", "row_mask:0x2"});
    expect_failure((Alteration){"radv-llvm:gfx9", SCAN, "row_mask:0xc", "row_mask:0x4"});
}

TEST(an_altered_identity_fails)
{
    expect_failure((Alteration){"radv:gfx9", LEAST, "0x7fffffff", "0x7ffffffe"});
    expect_failure((Alteration){"radv-llvm:gfx6", LEAST, ", -2 ", ", -4 "});
}

TEST(the_probe_notices_a_moved_register)
{
    Target *target = open_target("radv:gfx9");
    Error error;
    amd_set_rewriter(target, alter, &(Alteration){.before = "BB0:", .after = "s_mov_b32 s4, s5"});
    assert_false(probe_conventions(target, &error));
    assert_contains(error.text, "unknown register convention");
    target->methods->close(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_altered_dpp_control_fails),
        cmocka_unit_test(an_altered_row_mask_fails),
        cmocka_unit_test(an_altered_identity_fails),
        cmocka_unit_test(the_probe_notices_a_moved_register),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
