/* Each hazard rule, on code that breaks it and on the same code mended. */
#include "machine.h"

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best
typedef struct {
    Generation generation;
    const char *before, *remedy, *after;
    GpuOutcome outcome; /* without the remedy */
    const char *message;
} Hazard;

#define LOAD(to) "v_lshlrev_b32 v4, 2, v0 / buffer_load_dword " to ", v4, s[8:11], 0 offen"
#define LOAD_ZERO(to) "buffer_load_dword " to ", off, s[8:11], 0 offset:4000"
#define USE_V1 "v_xor_b32 v2, 1, v1" STORE_V2
#define USE_S2 "v_mov_b32 v2, s2" STORE_V2
#define SHIFTED " row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1"
#define HALF_OFF "s_mov_b32 exec_lo, 0 / "

// clang-format off
static const Hazard hazards[] = {
    {GFX9, LOAD("v1"), "s_waitcnt vmcnt(0)", USE_V1, GPU_HAZARD,
     "line 3 reads a register before its vector memory load was waited for"},
    {GFX9, LOAD("v1") " / s_waitcnt vmcnt(1) lgkmcnt(0)", "s_waitcnt vmcnt(0)", USE_V1, GPU_HAZARD,
     "v_xor_b32 v2, 1, v1, after line 2: buffer_load_dword v1"},
    {GFX9, LOAD("v1") " / " LOAD("v3"), "s_waitcnt vmcnt(1)", USE_V1, GPU_HAZARD, "vector memory"},
    /* Two equal values, which the same poison would leave equal. */
    {GFX9, LOAD("v1") " / " LOAD("v3"), "s_waitcnt vmcnt(0)", "v_xor_b32 v2, v1, v3" STORE_V2, GPU_HAZARD, "depends on it: v_xor_b32"},
    /* Two zeros, of which each hides the other's poison. */
    {GFX9, LOAD_ZERO("v1") " / " LOAD_ZERO("v3"), "s_waitcnt vmcnt(0)", "v_and_b32 v2, v1, v3" STORE_V2, GPU_HAZARD, "depends on it: v_and_b32"},
    /* A store counts on GFX9, and from GFX10 it doesn't. */
    {GFX9, LOAD("v1") " / buffer_store_dword v0, v4, s[8:11], 0 offen", "s_waitcnt vmcnt(1)", USE_V1, GPU_HAZARD, "vector memory"},
    {GFX10, LOAD("v1") " / buffer_store_dword v0, v4, s[8:11], 0 offen / s_waitcnt vmcnt(1)", "s_waitcnt_vmcnt null, 0", USE_V1, GPU_HAZARD, "vector memory"},
    {GFX12, LOAD("v1") " / s_wait_loadcnt_dscnt 0x100", "s_wait_loadcnt_dscnt 0x1", USE_V1, GPU_HAZARD, "vector memory"},
    {GFX9, "s_branch L1 / L2: / s_branch L3 / L1: / " LOAD("v1") " / s_branch L2 / L3:", "s_waitcnt vmcnt(0)", USE_V1, GPU_HAZARD, "vector memory"},
    {GFX9, "ds_swizzle_b32 v1, v0 offset:31 / s_waitcnt vmcnt(0)", "s_waitcnt lgkmcnt(0)", USE_V1, GPU_HAZARD, "its LDS instruction"},
    {GFX12, "ds_bpermute_b32 v1, v0, v0 / s_wait_kmcnt 0x0", "s_wait_dscnt 0x0", USE_V1, GPU_HAZARD, "its LDS instruction"},
    /* Scalar loads return in any order. */
    {GFX9, "s_load_dword s2, s[8:9], 0x0 / s_load_dword s3, s[8:9], 0x4 / s_waitcnt lgkmcnt(1)", "s_waitcnt lgkmcnt(0)", USE_S2, GPU_HAZARD, "its scalar load"},
    {GFX12, "s_load_b32 s2, s[8:9], 0x0 / s_wait_dscnt 0x0", "s_wait_kmcnt 0x0", USE_S2, GPU_HAZARD, "its scalar load"},
    /* The branch reads VCC without naming it. */
    {GFX9, "v_mov_b32 v2, 7 / s_buffer_load_dwordx2 vcc, s[8:11], 0xfa0", "s_waitcnt lgkmcnt(0)",
     "s_cbranch_vccz L1 / v_mov_b32 v2, 9 / L1: / s_nop 0" STORE_V2, GPU_HAZARD, "depends on it: s_cbranch_vccz"},
    {GFX9, "v_mov_b32 v1, v0 / s_nop 0", "s_nop 0", "v_mov_b32_dpp v2, v1" SHIFTED STORE_V2, GPU_HAZARD, "through DPP within 2 wait states"},
    {GFX8, "v_cmpx_gt_u32 vcc, 99, v0 / s_nop 3", "v_nop", "v_mov_b32_dpp v2, v0" SHIFTED STORE_V2, GPU_HAZARD, "DPP within 5 wait states"},
    {GFX6, "v_readfirstlane_b32 s3, v0 / s_nop 2", "s_nop 0", "v_readlane_b32 s2, v0, s3 / " USE_S2, GPU_HAZARD, "selects a lane"},
    {GFX9, "v_mov_b32 v2, 0 / v_readfirstlane_b32 s3, v0", "s_nop 3", "v_writelane_b32 v2, 7, s3" STORE_V2, GPU_HAZARD, "selects a lane"},
    {GFX9, "v_lshlrev_b32 v4, 2, v0 / v_mov_b32 v1, 0 / v_readfirstlane_b32 s3, v1 / s_nop 3", "s_nop 0",
     "buffer_store_dword v0, v4, s[8:11], s3 offen", GPU_HAZARD, "addresses memory by an SGPR"},
    {GFX6, "v_mov_b32 v1, 4 / v_readfirstlane_b32 s3, v1", "s_nop 3",
     "s_buffer_load_dword s2, s[8:11], s3 / s_waitcnt lgkmcnt(0) / " USE_S2, GPU_DOUBTFUL_HAZARD, "addresses scalar memory"},
    {GFX10, "v_cmpx_gt_u32 99, v0 / s_nop 7 / v_nop", "v_mov_b32 v1, v1", "v_permlane16_b32 v2, v0, 0, 0" STORE_V2, GPU_DOUBTFUL_HAZARD, "VcmpxPermlaneHazard"},
    {GFX11, "v_cmpx_gt_u32 99, v0 / s_nop 7", "v_nop", "v_permlanex16_b32 v2, v0, 0, 0" STORE_V2, GPU_DOUBTFUL_HAZARD, "VcmpxPermlaneHazard"},
    {GFX12, "v_cmpx_gt_u32 99, v0", "v_mov_b32 v1, v1", "v_permlane64_b32 v2, v0" STORE_V2, GPU_DOUBTFUL_HAZARD, "VcmpxPermlaneHazard"},
    {GFX11, "v_mov_b32 v1, v0 / " HALF_OFF LOAD("v1") " / s_not_b64 exec, exec", "s_waitcnt vmcnt(0)", USE_V1, GPU_DOUBTFUL_HAZARD, "the other lanes"},
    {GFX11, "v_mov_b32 v1, v0 / " HALF_OFF "ds_swizzle_b32 v1, v0 / s_not_b64 exec, exec", "s_waitcnt lgkmcnt(0)", USE_V1, GPU_DOUBTFUL_HAZARD, "the other lanes"},
};

/* Breaches that no wait mends. */
static const Hazard outright[] = {
    {GFX9, "v_mov_b32 v8, v0 / v_mov_b32 v2, v8" STORE_V2, .outcome = GPU_HAZARD, .message = "line 2 reads a register beyond"},
    {GFX9, "s_mov_b32 s32, 5 / v_mov_b32 v2, s32" STORE_V2, .outcome = GPU_HAZARD, .message = "beyond those allocated"},
    {GFX10, "v_mov_b32 v16, v0 / v_mov_b32 v2, v16" STORE_V2, .outcome = GPU_HAZARD, .message = "beyond those allocated"},
    {GFX11, "v_mov_b32 v1, 1 / v_lshlrev_b32_dpp v2, v0, v1" SHIFTED STORE_V2, .outcome = GPU_DOUBTFUL_HAZARD, .message = "reversed shift"},
};

/* Each breaks a rule, or seems to, where no output can tell. */
static const Hazard harmless[] = {
    {GFX9, LOAD("v1") " / v_and_b32 v2, 0, v1" STORE_V2},
    {GFX9, LOAD("v1") " / v_mov_b32 v3, v1 / s_waitcnt vmcnt(0) / " USE_V1},
    {GFX9, "v_mov_b32 v1, v0 / " HALF_OFF LOAD("v1") " / s_not_b64 exec, exec / " USE_V1},
    {GFX9, "v_mov_b32 v1, v0 / buffer_load_short_d16_hi v1, off, s[8:11], 0 / v_and_b32 v2, 0xffff, v1" STORE_V2},
    {GFX9, LOAD("v1") " / s_cmp_eq_u32 0, 0 / s_cbranch_scc1 L1 / " USE_V1 " / L1:"},
    {GFX8, LOAD("v1") " / buffer_load_dword v3, off, s[8:11], 0 / (then repeated 14 times) / " USE_V1},
    {GFX9, "v_mov_b32 v1, v0 / v_add_u32_dpp v2, v0, v1" SHIFTED STORE_V2},
    {GFX10, "v_mov_b32 v1, v0 / v_mov_b32_dpp v2, v1" SHIFTED STORE_V2},
    {GFX10_3, "v_cmpx_gt_u32 99, v0 / v_permlane16_b32 v2, v0, 0, 0" STORE_V2},
    {GFX10, "v_mov_b32 v15, 3 / v_mov_b32 v2, v15" STORE_V2},
    {GFX9, "v_mov_b32 v3, v8 / v_mov_b32 v2, v0" STORE_V2},
};
// clang-format on

static void expect_outcome(const Hazard *hazard, const char *code, GpuOutcome wanted,
                           uint32_t buffer[BUFFER_WORDS])
{
    for (uint32_t i = 0; i < BUFFER_WORDS; i++)
        buffer[i] = 1000 + i;
    Error error = {""};
    GpuOutcome outcome = launch_code(hazard->generation, code, buffer, &error);
    if (outcome != wanted)
        fail_msg("%s: outcome %d, not %d: %s", code, outcome, wanted, error.text);
    if (wanted != GPU_OK)
        assert_contains(error.text, hazard->message);
}

TEST(a_breach_is_named_and_its_remedy_accepted)
{
    Arena arena = {0};
    for (const Hazard *each = hazards; each < hazards + COUNT_OF(hazards); each++) {
        uint32_t broken[BUFFER_WORDS], mended[BUFFER_WORDS];
        expect_outcome(each, arena_printf(&arena, "%s / %s", each->before, each->after),
                       each->outcome, broken);
        expect_outcome(
            each, arena_printf(&arena, "%s / %s / %s", each->before, each->remedy, each->after),
            GPU_OK, mended);
        assert_memory_equal(broken, mended, sizeof broken); /* no poison is left behind */
    }
    arena_free(&arena);
}

TEST(an_unallocated_register_and_a_disputed_shift_are_named)
{
    uint32_t buffer[BUFFER_WORDS];
    for (const Hazard *each = outright; each < outright + COUNT_OF(outright); each++)
        expect_outcome(each, each->before, each->outcome, buffer);
}

TEST(a_breach_that_reaches_no_output_passes)
{
    uint32_t buffer[BUFFER_WORDS];
    for (const Hazard *each = harmless; each < harmless + COUNT_OF(harmless); each++)
        expect_outcome(each, each->before, GPU_OK, buffer);
}

TEST(the_harmful_breach_is_picked_from_among_harmless_ones)
{
    uint32_t buffer[BUFFER_WORDS];
    Hazard hazard = {GFX9, .message = "depends on it: v_xor_b32"};
    expect_outcome(&hazard, LOAD("v1") " / v_mov_b32 v3, v1 / " USE_V1 " / v_mov_b32 v5, v1",
                   GPU_HAZARD, buffer);
}

TEST(replays_do_not_repeat_an_atomic)
{
    uint32_t buffer[BUFFER_WORDS];
    expect_outcome(&(Hazard){GFX9},
                   "v_mov_b32 v1, 1 / buffer_atomic_add v1, off, s[8:11], 0 glc / v_mov_b32 v3, v1",
                   GPU_OK, buffer);
    assert_int_equal(buffer[0], 1000 + BUFFER_WORDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_breach_is_named_and_its_remedy_accepted),
        cmocka_unit_test(an_unallocated_register_and_a_disputed_shift_are_named),
        cmocka_unit_test(a_breach_that_reaches_no_output_passes),
        cmocka_unit_test(the_harmful_breach_is_picked_from_among_harmless_ones),
        cmocka_unit_test(replays_do_not_repeat_an_atomic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
