/* Each rule on assembly that must warn, and on near-identical assembly that must not. */
#include "base/text.h"
#include "unit.h"

#include "cases/selection.h"
#include "isa_lint/inspect.h"
#include "isa_lint/rules.h"

#define FULL " row_mask:0xf bank_mask:0xf"
#define SHIFT "v_mov_b32_dpp v1, v0 row_shr:1" FULL " bound_ctrl:1\n"
#define SWAP "v_mov_b32_dpp v1, v0 quad_perm:[1,0,3,2]" FULL "\n"
#define PARTIAL(old)                                                                               \
    "v_mov_b32_e32 v1, " old "\nv_mov_b32_dpp v1, v0 row_bcast:15 row_mask:0xa bank_mask:0xf\n"
#define ADD "v_add_u32_e32 v2, v1, v2\n"
#define ON_GFX11 "; gfx11\n"

typedef struct {
    const char *warns, *quoted, *passes;
} Twins;

static Remark apply(Arena *arena, CodeRule *rule, const char *text, bool undefined)
{
    Error error;
    Listing listing = {arena, starts_with(text, ON_GFX11) ? GFX11 : GFX9,
                       .inactive_reads_undefined = undefined};
    if (!assembly_parse(arena, arena_printf(arena, "%ss_endpgm\n", text), &listing.code, &error))
        fail_msg("%s", error.text);
    return rule(&listing);
}

static void check_twins(CodeRule *rule, const Twins *twins, size_t count)
{
    Arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        Remark warned = apply(&arena, rule, twins[i].warns, false);
        if (warned.status != STATUS_WARN)
            fail_msg("no warning for:\n%s", twins[i].warns);
        assert_contains(warned.message, twins[i].quoted);
        if (apply(&arena, rule, twins[i].passes, false).status != STATUS_PASS)
            fail_msg("no pass for:\n%s", twins[i].passes);
    }
    arena_free(&arena);
}

TEST(a_move_fuses_with_each_operator_that_has_a_dpp_form)
{
    static const Twins twins[] = {
        {SHIFT ADD, "could be: v_add_u32_dpp v2, v0, v2 row_shr:1" FULL " bound_ctrl:1",
         "v_add_u32_dpp v2, v0, v2 row_shr:1" FULL " bound_ctrl:1\n"},
        {SHIFT "v_sub_u32_e32 v2, v1, v2\n", "v_sub_u32_dpp v2, v0, v2",
         SHIFT "v_sub_u32_dpp v2, v2, v1 row_shr:2" FULL "\n"},
        /* The hardware can't permute what an integer subtraction takes away. */
        {SHIFT "v_sub_f32_e32 v2, v2, v1\n", "v_subrev_f32_dpp v2, v0, v2",
         SHIFT "v_sub_u32_e32 v2, v2, v1\n"},
        {SHIFT "v_subrev_u32_e32 v2, v2, v1\n", "v_sub_u32_dpp v2, v0, v2",
         SHIFT "v_subrev_u32_e32 v2, v1, v2\n"},
        {SHIFT "v_xor_b32_e32 v2, v1, v2\n", "v_xor_b32_dpp", SHIFT "v_xad_u32 v2, v1, v2, v3\n"},
        {SHIFT "v_min_i32_e32 v2, v1, v2\n", "v_min_i32_dpp", SHIFT "v_min3_i32 v2, v1, v2, v3\n"},
        {SHIFT "v_max_f32_e32 v4, v1, v4\n", "v_max_f32_dpp",
         SHIFT "v_max_f64 v[4:5], v[1:2], v[4:5]\n"},
        {SHIFT "v_mul_u32_u24_e32 v2, v1, v2\n", "v_mul_u32_u24_dpp",
         SHIFT "v_mul_lo_u32 v2, v1, v2\n"},
        {SHIFT "v_add_f32_e64 v2, -v1, |v2|\n", "v_add_f32_dpp v2, -v0, |v2|",
         SHIFT "v_add_f32_e64 v2, -v1, |v2| clamp\n"},
        {ON_GFX11 SHIFT "v_add_nc_u16 v2, v1, v2\n", "v_add_nc_u16_dpp",
         SHIFT "v_add_nc_u16 v2, v1, v2\n"},
        {SHIFT "v_add_co_u32_e32 v2, vcc, v1, v2\n", "v_add_co_u32_dpp v2, vcc, v0, v2",
         SHIFT "v_add_co_u32_e32 v2, vcc, v1, v2\nv_addc_co_u32_e32 v3, vcc, v4, v3, vcc\n"},
    };
    check_twins(check_dpp_combining, twins, COUNT_OF(twins));
}

TEST(a_move_must_reach_one_user_undisturbed)
{
    static const Twins twins[] = {
        {SHIFT ADD "v_mov_b32_e32 v1, v5\n", "line 1", SHIFT ADD "v_mov_b32_e32 v5, v1\n"},
        {SHIFT ADD, "line 1", SHIFT "v_add_u32_e32 v2, v1, v1\n"},
        {SHIFT ADD "ds_read_b32 v1, v5\n", "line 1", SHIFT ADD "ds_write_b32 v1, v5\n"},
        {SHIFT ADD "s_branch BB1\nv_mov_b32_e32 v5, v1\nBB1:\n", "line 1",
         SHIFT ADD "s_branch BB1\nv_mov_b32_e32 v1, v5\nBB1:\nv_mov_b32_e32 v5, v1\n"},
        {SHIFT ADD "v_mov_b32_e32 v1, 0\nv_mov_b32_e32 v5, v1\n", "line 1",
         SHIFT ADD "s_and_saveexec_b64 s[0:1], vcc\nv_mov_b32_e32 v1, 0\n"
                   "s_or_b64 exec, exec, s[0:1]\nv_mov_b32_e32 v5, v1\n"},
        {SHIFT "s_mov_b64 s[2:3], s[0:1]\n" ADD, "line 1", SHIFT "s_mov_b64 exec, s[0:1]\n" ADD},
        {SHIFT "v_mov_b32_e32 v5, 0\n" ADD, "line 1", SHIFT "v_mov_b32_e32 v0, 0\n" ADD},
    };
    check_twins(check_dpp_combining, twins, COUNT_OF(twins));
}

TEST(unwritten_lanes_need_the_identity)
{
    static const Twins twins[] = {
        {PARTIAL("0") ADD, "v_add_u32_dpp v2, v0, v2 row_bcast:15 row_mask:0xa", PARTIAL("1") ADD},
        {PARTIAL("0") ADD, "v_mov_b32_e32 v1, 0; ", PARTIAL("v7") ADD},
        {PARTIAL("-1") "v_min_u32_e32 v2, v1, v2\n", "v_min_u32_dpp",
         PARTIAL("-1") "v_min_i32_e32 v2, v1, v2\n"},
        {PARTIAL("0xff800000") "v_max_f32_e32 v2, v1, v2\n", "v_max_f32_dpp",
         PARTIAL("0") "v_max_f32_e32 v2, v1, v2\n"},
        {PARTIAL("0") "v_sub_f32_e32 v2, v2, v1\n", "v_subrev_f32_dpp",
         PARTIAL("0") "v_sub_f32_e32 v2, v1, v2\n"},
        {PARTIAL("0") "v_xor_b32_e32 v2, v1, v2\n", "v_xor_b32_dpp",
         PARTIAL("1") "v_mul_u32_u24_e32 v2, v1, v2\n"},
        {"v_bfrev_b32_e32 v1, 1\n" SWAP "v_max_i32_e32 v2, v1, v2\n", "v_max_i32_dpp",
         "v_bfrev_b32_e32 v1, 2\n" SWAP "v_max_i32_e32 v2, v1, v2\n"},
        {"v_mov_b32_e32 v1, 0\n" SWAP "v_min_u32_e32 v2, v1, v2\n", "bound_ctrl:1",
         "v_mov_b32_e32 v1, 0\ns_not_b64 exec, exec\n" SWAP "v_min_u32_e32 v2, v1, v2\n"},
        {"s_or_saveexec_b64 s[0:1], -1\n" SWAP ADD, "line 2", SWAP ADD},
    };
    check_twins(check_dpp_combining, twins, COUNT_OF(twins));
    Arena arena = {0};
    assert_int_equal(apply(&arena, check_dpp_combining, SWAP ADD, true).status, STATUS_WARN);
    arena_free(&arena);
}

TEST(a_uniform_operand_fuses_only_where_that_saves_an_instruction)
{
    static const Twins twins[] = {
        {"v_mov_b32_e32 v7, s3\n" SHIFT "v_add_u32_e32 v2, s3, v1\n", "v_add_u32_dpp v2, v0, v7",
         "v_mov_b32_e32 v7, s4\n" SHIFT "v_add_u32_e32 v2, s3, v1\n"},
        {PARTIAL("0") "v_add_u32_e32 v2, s3, v1\n", "v_mov_b32 v2, s3; v_add_u32_dpp v2, v0, v2",
         SHIFT "v_add_u32_e32 v2, s3, v1\n"},
    };
    check_twins(check_dpp_combining, twins, COUNT_OF(twins));
}

#define NEGATE "v_sub_u32_e32 v1, 0, v1\n"
#define BUFFER(operation) "buffer_atomic_" operation " v1, v0, s[0:3], 0 offen glc\n"

TEST(a_negation_must_not_feed_an_atomic_add)
{
    static const Twins twins[] = {
        {NEGATE BUFFER("add"), "could be: buffer_atomic_sub v1, v0", BUFFER("sub")},
        {NEGATE "ds_add_rtn_u32 v2, v0, v1\n", "could be: ds_sub_rtn_u32 v2, v0, v1",
         NEGATE "ds_add_rtn_u32 v2, v1, v0\n"},
        {NEGATE "ds_add_u32 v0, v1\n", "line 1: v_sub_u32_e32 v1, 0, v1",
         "v_sub_u32_e32 v1, 4, v1\nds_add_u32 v0, v1\n"},
        {NEGATE "v_readlane_b32 s2, v1, 63\nv_mov_b32_e32 v1, s2\n" BUFFER("add_u32"), "line 4",
         NEGATE "v_readlane_b32 s2, v1, 63\nv_mov_b32_e32 v1, -5\n" BUFFER("add_u32")},
    };
    check_twins(check_atomic_subtract, twins, COUNT_OF(twins));
}

TEST(a_counter_must_not_take_an_atomic_from_each_lane)
{
    static const Twins twins[] = {
        {"v_mov_b32_e32 v1, 1\nds_add_rtn_u32 v2, v0, v1\n", "line 2: ds_add_rtn_u32 v2, v0, v1",
         "s_bcnt1_i32_b64 s0, exec\nv_mov_b32_e32 v1, s0\nds_add_rtn_u32 v2, v0, v1\n"},
        {"v_mov_b32_e32 v1, -1\nds_add_u32 v0, v1\n", "ds_consume",
         "v_mov_b32_e32 v1, -1\nds_consume v0\n"},
        {"ds_inc_rtn_u32 v2, v0, v1\n", "ds_append", "ds_append v2\n"},
    };
    check_twins(check_append, twins, COUNT_OF(twins));
}

static Verdict inspect(Arena *arena, const char *name, const char *assembly, Status judged)
{
    Error error;
    const Case *subject = find_case(arena, NULL, name, &error);
    if (!subject)
        fail_msg("%s", error.text);
    Verdict verdict = {judged, .lanes = 1000};
    inspect_machine_code(arena, subject, &(MachineCode){assembly, GFX9}, &verdict);
    return verdict;
}

TEST(only_right_code_is_counted_and_padding_is_not)
{
    static const char name[] = "codegen.cost.khr-add.reduce.i32";
    static const char code[] =
        SHIFT "s_mov_b64 s[4:5], exec\n" ADD "s_endpgm\ns_code_end\ns_nop 0\n";
    Arena arena = {0};
    Verdict verdict = inspect(&arena, name, code, STATUS_PASS);
    assert_int_equal(verdict.status, STATUS_PASS);
    assert_int_equal(verdict.lanes, 4);
    assert_memory_equal(&verdict.cost, (&(CodeCost){4, 3, 2}), sizeof verdict.cost);
    verdict = inspect(&arena, name, code, STATUS_FAIL);
    assert_int_equal(verdict.status, STATUS_FAIL);
    assert_int_equal(verdict.cost.instructions, 0);
    arena_free(&arena);
}

TEST(code_that_shows_nothing_is_an_error)
{
    Arena arena = {0};
    assert_int_equal(inspect(&arena, "codegen.cost.khr-add.reduce.i32", "", STATUS_PASS).status,
                     STATUS_ERROR);
    assert_int_equal(apply(&arena, check_append, ADD, false).status, STATUS_ERROR);
    assert_int_equal(apply(&arena, check_atomic_subtract, NEGATE, false).status, STATUS_ERROR);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_fuses_with_each_operator_that_has_a_dpp_form),
        cmocka_unit_test(a_move_must_reach_one_user_undisturbed),
        cmocka_unit_test(unwritten_lanes_need_the_identity),
        cmocka_unit_test(a_uniform_operand_fuses_only_where_that_saves_an_instruction),
        cmocka_unit_test(a_negation_must_not_feed_an_atomic_add),
        cmocka_unit_test(a_counter_must_not_take_an_atomic_from_each_lane),
        cmocka_unit_test(only_right_code_is_counted_and_padding_is_not),
        cmocka_unit_test(code_that_shows_nothing_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
