/* Real cases on RADV's real output, which must fail once one detail of it is altered. */
#include "../unit/unit.h"
#include "base/text.h"
#include "cases/selection.h"
#include "execute/execute.h"
#include "target/emulated.h"
#include "target/open.h"

/* RADV keeps an LLVM compiler for each thread, and never frees the main thread's. Those
 * allocations' stacks end inside LLVM, so only its whole library can be named. That is done here
 * and not in lsan.supp, where it would also hide a leak of the emulator's disassembler. */
// NOLINTBEGIN(bugprone-reserved-identifier): LeakSanitizer looks for this name
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libLLVM-15.so\n";
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct {
    const char *selector, *name, *before, *after;
    bool everywhere;
} Alteration;

#define SCAN "amd.add-nonuniform.inclusive.u32.branch.varying"
#define LEAST "amd.min-nonuniform.exclusive.i32.branch.varying"

/* Replaces the first match, or with `everywhere` each one. */
static const char *alter(void *context, Arena *arena, const char *assembly)
{
    const Alteration *alteration = context;
    if (!strstr(assembly, alteration->before))
        fail_msg("'%s' is not in:\n%s", alteration->before, assembly);
    Text text = {0};
    for (const char *found; (found = strstr(assembly, alteration->before)) &&
                            (!text.length || alteration->everywhere);) {
        text_printf(&text, "%.*s%s", (int)(found - assembly), assembly, alteration->after);
        assembly = found + strlen(alteration->before);
    }
    text_add(&text, assembly);
    return text_finish(&text, arena);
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

/* With no `message`, it is the values that must be wrong. */
static void expect_verdict(Alteration alteration, Status status, const char *message)
{
    Arena arena = {0};
    Target *target = open_target(alteration.selector);
    assert_int_equal(verdict_of(target, &arena, alteration.name).status, STATUS_PASS);
    emulated_set_rewriter(target, alter, &alteration);
    Verdict verdict = verdict_of(target, &arena, alteration.name);
    assert_int_equal(verdict.status, status);
    assert_int_equal(verdict.via, VIA_EMULATED);
    if (message)
        assert_contains(verdict.message, message);
    else
        assert_true(verdict.wrong_lanes > 0);
    target->methods->close(target);
    arena_free(&arena);
}

static void expect_failure(Alteration alteration)
{
    expect_verdict(alteration, STATUS_FAIL, NULL);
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

TEST(a_dropped_wait_for_a_load_fails)
{
    expect_verdict((Alteration){"radv:gfx9", SCAN, "vmcnt(", "expcnt(", true}, STATUS_FAIL,
                   "before its vector memory load");
    expect_verdict((Alteration){"radv:gfx11", SCAN, "lgkmcnt(", "expcnt(", true}, STATUS_FAIL,
                   "before its scalar load");
    expect_verdict((Alteration){"radv-llvm:gfx6", SCAN, "s_waitcnt lgkmcnt(0)", "s_nop 0", true},
                   STATUS_FAIL, "was waited for");
}

TEST(a_dropped_wait_state_fails)
{
    expect_verdict((Alteration){"radv:gfx9", SCAN, "s_nop 1", "s_nop 0", true}, STATUS_FAIL,
                   "through DPP within 2 wait states");
}

TEST(a_register_beyond_the_allocation_fails)
{
    expect_verdict((Alteration){"radv:gfx10.3", SCAN, "\tv_permlanex16_b32",
                                "v_swap_b32 v200, v0\nv_swap_b32 v0, v200\nv_permlanex16_b32"},
                   STATUS_FAIL, "beyond those allocated");
}

TEST(a_rule_that_is_not_certain_warns)
{
    expect_verdict((Alteration){"radv:gfx10", SCAN, "\tv_permlanex16_b32",
                                "v_cmpx_eq_u32 0, 0\nv_permlanex16_b32"},
                   STATUS_WARN, "VcmpxPermlaneHazard");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_altered_dpp_control_fails),
        cmocka_unit_test(an_altered_row_mask_fails),
        cmocka_unit_test(an_altered_identity_fails),
        cmocka_unit_test(a_dropped_wait_for_a_load_fails),
        cmocka_unit_test(a_dropped_wait_state_fails),
        cmocka_unit_test(a_register_beyond_the_allocation_fails),
        cmocka_unit_test(a_rule_that_is_not_certain_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
