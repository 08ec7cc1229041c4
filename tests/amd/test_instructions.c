/* The interpreter's instructions, against literal answers. Those marked "example" are printed in
 * AMD's ISA documents; the rest are worked out by hand from the pseudocode there. */
#include "machine.h"

enum { OLD = 0x7777, SCALAR = -1, MEMORY_BYTES = 64 };

/* A wave starts with all lanes active, the lane's number in v0 and that plus 100 in v1. The answer
 * is in v2, or for SCALAR in s2, which start as OLD. Bits above 32 are in v3 or s3, at first 0.
 * s[8:11] describes a buffer at 0x1000, and there is more memory at 0x9000.
 * Byte i of it, and of LDS, holds 0x80 + i. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best
typedef struct {
    Generation generation;
    const char *code; /* as lines_of takes it */
    int lane;
    uint64_t answer;
} Example;

static uint64_t answer_of(const Example *example, unsigned wave_size)
{
    Arena arena = {0};
    Error error;
    MachineProgram program;
    ShaderConfig config = config_for(example->generation, wave_size);
    if (program_decode(&arena, lines_of(&arena, example->code), &config, &program, &error))
        fail_msg("%s", error.text);
    uint8_t memory[3][MEMORY_BYTES * WAVE_LANES];
    for (unsigned i = 0; i < MEMORY_BYTES; i++)
        memory[0][i] = memory[1][i] = (uint8_t)(0x80 + i);
    Wave *wave = ARENA_NEW(&arena, Wave, 1);
    Region regions[] = {{0x1000, memory[0], MEMORY_BYTES}, {0x9000, memory[2], sizeof memory[2]}};
    wave->space = &(AddressSpace){regions, COUNT_OF(regions)};
    wave->code_address = 0x5000;
    wave->float_mode = 0xc0; /* RADV's usual one, which flushes only singles */
    wave_set(wave, REGISTER_FLAT_SCRATCH, 2, 0x9000);
    wave->lds = (Region){0, memory[1], MEMORY_BYTES};
    wave->scratch = regions[1];
    for (unsigned lane = 0; lane < WAVE_LANES; lane++) {
        wave->vgprs[0][lane] = lane;
        wave->vgprs[1][lane] = lane + 100;
        wave->vgprs[2][lane] = OLD;
    }
    wave->sgprs[2] = OLD;
    wave->sgprs[8] = 0x1000;
    wave->sgprs[10] = MEMORY_BYTES;
    wave_set(wave, REGISTER_EXEC, 2, UINT64_MAX);
    wave_start(wave, &program);
    wave_run(wave, 1000);
    if (wave->state != WAVE_ENDED)
        fail_msg("%s: %s", example->code, wave->fault);
    int lane = example->lane;
    uint64_t answer = lane == SCALAR ? wave_pair(wave, 2)
                                     : (uint64_t)wave->vgprs[3][lane] << 32 | wave->vgprs[2][lane];
    arena_free(&arena);
    return answer;
}

static void check(const Example *examples, size_t count, unsigned wave_size)
{
    for (const Example *example = examples; example < examples + count; example++) {
        uint64_t answer = answer_of(example, wave_size);
        if (answer != example->answer)
            fail_msg("%s: lane %d has %#llx, not %#llx", example->code, example->lane,
                     (unsigned long long)answer, (unsigned long long)example->answer);
    }
}

// clang-format off
#define SCC " / s_cselect_b32 s3, 1, 0"
static const Example scalar_examples[] = {
    {GFX9, "s_absdiff_i32 s2, 2, 5", SCALAR, 3},                          /* example */
    {GFX9, "s_absdiff_i32 s2, 0x80000000, 0", SCALAR, 0x80000000},        /* example */
    {GFX9, "s_absdiff_i32 s2, 0x80000000, 1", SCALAR, 0x7fffffff},        /* example */
    {GFX9, "s_bcnt0_i32_b32 s2, 0xcccccccc", SCALAR, 16},                 /* example */
    {GFX9, "s_ff0_i32_b32 s2, 0xfffeffff", SCALAR, 16},                   /* example */
    {GFX9, "s_ff1_i32_b32 s2, 0xaaaaaaaa", SCALAR, 1},                    /* example */
    {GFX9, "s_flbit_i32_b32 s2, 0xcccc", SCALAR, 16},                     /* example */
    {GFX9, "s_flbit_i32 s2, 0xffff3333", SCALAR, 16},                     /* example */
    {GFX11, "s_ctz_i32_b64 s2, 0", SCALAR, 0xffffffff},
    {GFX9, "s_add_u32 s2, -1, 2" SCC, SCALAR, 0x100000001},
    {GFX9, "s_add_i32 s2, -1, 2" SCC, SCALAR, 1},
    {GFX9, "s_add_i32 s2, 0x7fffffff, 1" SCC, SCALAR, 0x180000000},
    {GFX9, "s_sub_u32 s2, 0, 1 / s_subb_u32 s3, 5, 1", SCALAR, 0x3ffffffff},
    {GFX9, "s_min_i32 s2, -3, 2" SCC, SCALAR, 0x1fffffffd},
    {GFX9, "s_movk_i32 s2, 0x8000", SCALAR, 0xffff8000},
    {GFX9, "s_cmpk_lt_u32 s2, 0x8000" SCC, SCALAR, 0x100007777},
    {GFX9, "s_cmpk_lt_i32 s2, 0x8000" SCC, SCALAR, 0x7777},
    {GFX9, "s_bfe_i32 s2, 0xf80, 0x60006", SCALAR, 0xfffffffe},
    {GFX9, "s_bfm_b64 s[2:3], 8, 28", SCALAR, 0xff0000000},
    {GFX9, "s_mov_b64 s[2:3], 0x80000000", SCALAR, 0x80000000},
    {GFX9, "s_mov_b64 s[2:3], -16", SCALAR, 0xfffffffffffffff0},
    {GFX9, "s_bitreplicate_b64_b32 s[2:3], 0xff00ff01", SCALAR, 0xffff0000ffff0003},
    {GFX9, "s_mov_b64 exec, 6 / s_or_saveexec_b64 s[2:3], -1", SCALAR, 6},
    {GFX9, "s_mov_b64 exec, 6 / s_andn2_saveexec_b64 s[4:5], 15 / s_mov_b64 s[2:3], exec", SCALAR, 9},
    {GFX9, "s_mov_b32 s2, 0 / BB1: / s_add_u32 s2, s2, 3 / s_cmp_lt_u32 s2, 10 / s_cbranch_scc1 .LBB1", SCALAR, 12},
    {GFX9, "s_mov_b64 exec, 0 / s_cbranch_execz BB1 / s_mov_b32 s2, 0 / BB1:", SCALAR, OLD},
    {GFX9, "s_add_u32 flat_scratch_lo, s2, 1 / s_mov_b32 s2, flat_scratch_lo", SCALAR, OLD + 1},
    {GFX10, "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s2 / s_mov_b32 s3, flat_scratch_hi", SCALAR, 0x777700007777},
    {GFX9, "s_nop 0 ; bf800000 / ; 0 0 / s_getpc_b64 s[2:3] ; be821c00", SCALAR, 0x5010},
    {GFX9, "s_movk_i32 s4, 0x500c ; 0 / s_setpc_b64 s[4:5] ; 0 / s_mov_b32 s2, 0 ; 0 / s_nop 0 ; 0", SCALAR, OLD},
    {GFX12, "s_mov_b32 ttmp9, 5 / s_add_co_i32 s2, ttmp9, 1", SCALAR, 6},
    {GFX12, "s_sub_nc_u64 s[2:3], 0, s[2:3]", SCALAR, 0xffffffffffff8889},
    {GFX12, "s_mul_u64 s[2:3], s[2:3], 0x10000000", SCALAR, 0x77770000000},
    {GFX11_5, "s_add_f32 s2, 0.5, 2.0", SCALAR, 0x40200000},
    {GFX11_5, "s_mov_b32 s2, 1.0 / s_fmac_f32 s2, 2.0, 4.0", SCALAR, 0x41100000},
    {GFX11_5, "s_mul_f16 s2, 0.5, 0xc400", SCALAR, 0xc000},
    {GFX11_5, "s_cvt_hi_f32_f16 s2, 0x3c004000", SCALAR, 0x3f800000},
    {GFX11_5, "s_cvt_i32_f32 s2, -4.0", SCALAR, 0xfffffffc},
    {GFX11_5, "s_cmp_nge_f32 0x7fc00000, 1.0" SCC, SCALAR, 0x100007777},
    {GFX12, "s_min_num_f32 s2, 0x7fc00000, 1.0", SCALAR, 0x3f800000},
    {GFX12, "v_s_rcp_f32 s2, 4.0", SCALAR, 0x3e800000},
    {GFX9, "s_addk_i32 s2, 0x1 / (then repeated 2 times)", SCALAR, OLD + 3},
};

static const Example vector_examples[] = {
    {GFX12, "v_add_nc_u16 v2.h, 1, v1.l", 0, 0x657777},
    {GFX12, "v_mov_b32 v3, 0x50006 / v_swap_b16 v2.l, v3.h", 0, 0x7777000600000005},
    {GFX12, "v_mov_b32 v4, 0x50006 / v_mov_b16 v2, v132/*Invalid register*/ ; 7e043984", 0, 5},
    {GFX9, "v_add_i32 v2, 0x7ffffff0, v1 clamp", 0, 0x7fffffff},
    {GFX9, "v_addc_co_u32 v2, vcc, -2, v1, vcc clamp", 0, 0xffffffff},
    {GFX12, "v_mov_b32 v2, lit(0x5)", 0, 5},
    {GFX11, "v_cvt_f32_u32 v3, v0 / v_interp_p2_f32 v2, v3, v3, v3 wait_exp:7", 5, 0x40a00000420c0000},
    {GFX12, "v_cvt_f32_u32 v3, v0 / v_fma_mix_f32_e64_dpp v2, v3, 1.0, 0 quad_perm:[1,0,3,0] "
            "row_mask:0xf bank_mask:0xf ; cc200002 0201e4fa ff00b103", 3, 0x4040000040000000},
    {GFX9, "v_sub_i16 v2, 0x8001, v1 clamp", 0, 0x8000},
    {GFX10_3, "v_dot4_i32_i8 v2, 0xff02, 0x0304, 1", 0, 6},
    {GFX11, "v_dot4_i32_iu8 v2, 0xff, 0xff, 0 neg_lo:[1,0,0]", 0, 0xffffff01},
    {GFX11, "v_dot4_i32_iu8 v2, 0xff, 0xff, 0 neg_lo:[1,1,0]", 0, 1},
    {GFX10_3, "v_dot2_u32_u16 v2, -1, -1, 0 clamp", 0, 0xffffffff},
    {GFX9, "v_msad_u8 v2, 0x0a0a, 0x0003, 1", 0, 8},
    {GFX9, "v_ffbh_u32_e32 v2, 0x100000ff", 0, 3},                        /* example */
    {GFX9, "v_ffbl_b32_e32 v2, 0xff000008", 0, 3},                        /* example */
    {GFX9, "v_ffbh_i32_e32 v2, 0xfffffffe", 0, 31},                       /* example */
    {GFX9, "s_mov_b64 exec, 1 / v_mov_b32_e32 v2, 5", 1, OLD},
    {GFX6, "v_add_i32_e64 v2, s[2:3], -2, v0", SCALAR, 0xfffffffffffffffc},
    {GFX8, "v_sub_u32_e32 v2, vcc, 0, v0 / v_subb_u32_e32 v3, vcc, 9, v0, vcc", 1, 0x7ffffffff},
    {GFX9, "v_add_u32_e64 v2, -2, v1 clamp", 0, 0xffffffff},
    {GFX9, "v_mul_i32_i24_e32 v2, 0x7ffffff, v1", 0, 0xffffff9c},
    {GFX9, "v_mad_u64_u32 v[2:3], s[4:5], -1, v1, 1", 0, 0x63ffffff9d},
    {GFX9, "v_bfe_i32 v2, v1, 4, 3", 0, 0xfffffffe},
    {GFX9, "v_perm_b32 v2, 0x11228344, v1, 0x0d0a0400", 0, 0xffff4464},
    {GFX9, "v_mbcnt_lo_u32_b32 v2, 0xf0, 0 / v_mbcnt_hi_u32_b32 v2, 5, v2", 34, 5},
    {GFX9, "s_mov_b64 exec, 12 / v_cmp_gt_u32_e64 s[2:3], 3, v0", SCALAR, 4},
    {GFX9, "v_cmpx_gt_u32_e64 s[2:3], 3, v0 / s_and_b64 s[2:3], s[2:3], exec", SCALAR, 7},
    {GFX10, "v_cmpx_gt_u32_e32 2, v0 / s_mov_b64 s[2:3], exec", SCALAR, 3},
    {GFX9, "v_cndmask_b32_e64 v2, v0, -v1, 2", 1, 0x80000065},
    {GFX9, "v_add_u16_e32 v2, -1, v0", 0, 0xffff},
    {GFX9, "v_mov_b32 v2, -1 / v_add_u16_e32 v2, 1, v0", 0, 1},
    {GFX10, "v_mov_b32 v2, -1 / v_add_nc_u16 v2, 1, v0", 0, 0xffff0001},
    {GFX9, "v_mad_u16 v2, 0x30002, v1, 1 op_sel:[1,0,0,1]", 0, 0x12d7777},
    {GFX10, "v_add_nc_u16 v2, 1, v1 ; d7034002 00020281", 0, 0x657777},
    {GFX9, "v_mov_b32_sdwa v2, v1 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_0", 0, 0x647777},
    {GFX9, "v_mov_b32_sdwa v2, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:DWORD", 28, 0xffff8000},
    {GFX9, "v_add_u32_sdwa v2, sext(v1), v2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_1", 28, 0xfffffff7},
    {GFX9, "v_pk_add_u16 v2, v2, v1 op_sel:[0,1] op_sel_hi:[0,0]", 0, 0x77db7777},
    {GFX11, "v_mov_b16_e32 v130, v1", 0, 0x647777},
    {GFX11, "v_swap_b16_e32 v130, v2", 0, 0x77770000},
};

#define TINY_HALF "v_mov_b32 v4, 0x3f801800 / " /* 1 and three quarters of a half's last place */
static const Example float_examples[] = {
    {GFX9, "v_mul_f32 v2, 1.0, 5", 0, 0},
    {GFX10, "s_denorm_mode 15 / v_mul_f32 v2, 1.0, 5", 0, 5},
    {GFX9, "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), 0xf0 / v_mad_f32 v2, 1.0, 5, 0", 0, 0},
    {GFX10, "s_denorm_mode 0 / v_add_f16 v2, 0, 5", 0, 0},
    {GFX10, "s_denorm_mode 0 / v_add_f64 v[2:3], 0, 5", 0, 0},
    {GFX8, "v_max_f32 v2, 5, 0", 0, 5},
    {GFX9, "v_max_f32 v2, 5, 0", 0, 0},
    {GFX10, TINY_HALF "v_cvt_f16_f32 v2, v4", 0, 0x3c01},
    {GFX10, TINY_HALF "s_round_mode 0xc / v_cvt_f16_f32 v2, v4", 0, 0x3c00},
    {GFX10, TINY_HALF "s_round_mode 0x4 / v_cvt_f16_f32 v2, -v4", 0, 0xbc00},
    {GFX10, "s_round_mode 0x1 / v_add_f32 v2, 1.0, 0x30000000", 0, 0x3f800001},
    {GFX10, "s_round_mode 0x1 / v_rndne_f32 v2, 0.5", 0, 0},
    {GFX10, "s_round_mode 0x8 / v_add_f64 v[2:3], 1.0, -|0x30000000|", 0, 0x3fefffffffffffff},
    {GFX10, "s_denorm_mode 15 / v_add_f32 v2, 1.0, 1.0 mul:2", 0, 0x40000000},
    {GFX9, "v_exp_f32 v2, -2.0", 0, 0x3e800000},
    {GFX9, "v_log_f32 v2, 4.0", 0, 0x40000000},
    {GFX9, "v_rsq_f32 v2, 4.0", 0, 0x3f000000},
    {GFX9, "v_sin_f32 v2, 0x3e800000", 0, 0x3f800000},
    {GFX9, "v_cos_f32 v2, 0.5", 0, 0xbf800000},
    {GFX9, "v_fract_f32 v2, 0xa0000000", 0, 0x3f7fffff},
    {GFX9, "v_frexp_mant_f32 v2, -4.0 / v_frexp_exp_i32_f32 v3, -4.0", 0, 0x3bf000000},
    {GFX11, "v_mul_dx9_zero_f32 v2, 0, 0x7f800000", 0, 0},
    {GFX12, "v_maximum_f32 v2, 0x7fc00000, 1.0", 0, 0x7fc00000},
    {GFX9, "v_cvt_pknorm_i16_f32 v2, -2.0, 0.5", 0, 0x40008001},
    {GFX10_3, "v_dot2_f32_f16 v2, 0x40003c00, 0x44003800, 1.0", 0, 0x41180000},
    {GFX9, "v_add_f32_e64 v2, neg(2.0), |-0.5|", 0, 0xbfc00000},
    {GFX9, "v_mul_f32_e64 v2, 1.0, v1", 0, 0},
    {GFX9, "v_mul_f32_e64 v2, 0x00800000, 1.0 div:2", 0, 0},
    {GFX9, "v_mul_f32_e64 v2, 0.5, 0.5 mul:2", 0, 0x3f000000},
    {GFX9, "v_add_f32_e64 v2, 1.0, 4.0 clamp", 0, 0x3f800000},
    {GFX9, "v_min_f32_e32 v2, 0x7fc00000, 2.0", 0, 0x40000000},
    {GFX9, "v_min_f32_e32 v2, 0, 0x80000000", 0, 0x80000000},
    {GFX9, "v_add_f16_e32 v2, 0x6800, 1.0", 0, 0x6800},
    {GFX9, "v_add_f64 v[2:3], 0x40080000, 1.0", 0, 0x4010000000000000},
    {GFX9, "v_pk_mul_f16 v2, 2.0, 4.0 op_sel_hi:[0,0] neg_hi:[1,0]", 0, 0xc8004800},
    {GFX10, "v_fma_mix_f32 v2, 0x42000000, 2.0, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]", 0, 0x40e00000},
    {GFX9, "v_cvt_i32_f32_e32 v2, 0xff800000", 0, 0x80000000},
    {GFX9, "v_max_f32_e32 v2, 0x80000000, 0", 0, 0},
    {GFX9, "v_max_f32_e32 v2, -2.0, 0xffc00000", 0, 0xc0000000},
    {GFX9, "v_min_f32_e32 v2, -1.0, -2.0", 0, 0xc0000000},
    {GFX9, "v_max_f32_e32 v2, 0x007fffff, -1.0", 0, 0},
    {GFX9, "v_min_f16_e32 v2, 0x7e00, 0xfc00", 0, 0xfc00},
    {GFX9, "v_max_f16_e32 v2, 0x0001, 0xbc00", 0, 0x0001},
    {GFX11, "v_cvt_pk_u8_f32 v2, 0x43480000, 1, 0x11223344", 0, 0x1122c844},
    {GFX11, "v_cvt_pk_u8_f32 v2, 0x44000000, 3, 0x11223344", 0, 0xff223344},
    {GFX9, "v_cvt_pkrtz_f16_f32 v2, 0x3f803fff, 0x7f000000", 0, 0x7bff3c01},
    {GFX9, "v_cmp_neq_f32_e64 s[2:3], 0x7fc00000, v0", SCALAR, UINT64_MAX},
    {GFX9, "v_cmp_lg_f32_e64 s[2:3], 0x7fc00000, v0", SCALAR, 0},
    {GFX9, "v_cmp_class_f32_e64 s[2:3], v0, 64", SCALAR, 1},
    {GFX11, "v_lshlrev_b32 v4, 19, v0 / v_cmp_class_f16_e32 vcc, -1.0, v132 / s_mov_b32 s2, vcc_lo", SCALAR, 0xaaaaaaaa},
};

#define MOVE(control) "v_mov_b32_dpp v2, v1 " control " row_mask:0xf bank_mask:0xf"
#define NOT_LANE_0 "s_mov_b64 exec, -2 / "
#define SWAPPED " quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf"
static const Example dpp_examples[] = {
    {GFX9, "v_sub_u32_dpp v2, v1, v0" SWAPPED, 0, 101},
    {GFX9, "v_subrev_u32_dpp v2, v0, v1" SWAPPED, 0, 101},
    {GFX8, "v_subbrev_u32_dpp v2, vcc, v0, v1, vcc" SWAPPED, 0, 101},
    {GFX10, "v_lshlrev_b32_dpp v2, v0, v1" SWAPPED, 0, 101},
    {GFX11, "v_lshlrev_b32_dpp v2, v0, v1" SWAPPED, 0, 200},
    {GFX9, "v_cvt_f32_u32 v4, v0 / v_cvt_f32_u32 v5, v1 / v_subrev_f32_dpp v2, v4, v5" SWAPPED, 0, 0x42c60000},
    {GFX8, MOVE("quad_perm:[3,2,0,1]"), 6, 104},
    {GFX8, MOVE("row_shl:3"), 17, 120},
    {GFX8, MOVE("row_shl:3"), 13, OLD},
    {GFX8, MOVE("row_shr:2"), 18, 116},
    {GFX8, MOVE("row_shr:2"), 17, OLD},
    {GFX8, MOVE("row_shr:2") " bound_ctrl:1", 17, 0},
    {GFX8, MOVE("row_ror:2"), 17, 131},
    {GFX8, MOVE("row_mirror"), 17, 130},
    {GFX8, MOVE("row_half_mirror"), 9, 114},
    {GFX8, MOVE("wave_shl:1"), 15, 116},
    {GFX8, MOVE("wave_shl:1"), 63, OLD},
    {GFX8, MOVE("wave_shr:1"), 32, 131},
    {GFX8, MOVE("wave_rol:1"), 63, 100},
    {GFX8, MOVE("wave_ror:1"), 0, 163},
    {GFX8, MOVE("row_bcast:15"), 50, 147},
    {GFX8, MOVE("row_bcast:31"), 50, 131},
    {GFX10, MOVE("row_share:5"), 33, 137},
    {GFX10, MOVE("row_xmask:6"), 33, 139},
    {GFX8, "v_mov_b32_dpp v2, v1 row_mirror row_mask:0xd bank_mask:0xf bound_ctrl:1", 17, OLD},
    {GFX8, "v_mov_b32_dpp v2, v1 row_mirror row_mask:0xf bank_mask:0xb", 25, OLD},
    {GFX8, "v_mov_b32_dpp v2, v1 row_mirror row_mask:0x2 bank_mask:0x4", 25, 122},
    {GFX8, NOT_LANE_0 MOVE("row_shr:1"), 1, OLD},
    {GFX8, NOT_LANE_0 MOVE("row_shr:1") " bound_ctrl:1", 1, 0},
    {GFX10, NOT_LANE_0 MOVE("row_shr:1") " fi:1", 1, 100},
    {GFX10, "v_sub_nc_u32_dpp v2, v1, v0 dpp8:[7,6,5,4,3,2,1,0]", 9, 105},
    {GFX10, NOT_LANE_0 "v_mov_b32_dpp v2, v1 dpp8:[0,0,0,0,0,0,0,0]", 1, 0},
    {GFX10, NOT_LANE_0 "v_mov_b32_dpp v2, v1 dpp8:[0,0,0,0,0,0,0,0] fi:1", 1, 100},
};

/* The ISA's example of four lanes, whose addresses are 0, 0, 12 and 4. */
#define PERMUTE(name, exec)                                                                        \
    "v_writelane_b32 v4, 12, 2 / v_writelane_b32 v4, 4, 3 / s_mov_b64 exec, " #exec " / " name " v2, v4, v1"
static const Example cross_lane_examples[] = {
    {GFX9, PERMUTE("ds_bpermute_b32", 15), 2, 103},                       /* example */
    {GFX9, PERMUTE("ds_bpermute_b32", 10), 1, 0},                         /* example */
    {GFX9, PERMUTE("ds_permute_b32", 15), 0, 101},                        /* example */
    {GFX9, PERMUTE("ds_permute_b32", 15), 2, 0},                          /* example */
    {GFX9, "ds_bpermute_b32 v2, v4, v1 offset:160", 0, 140},
    {GFX10, "ds_bpermute_b32 v2, v4, v1 offset:160", 0, 108},
    {GFX6, "ds_swizzle_b32 v2, v1 offset:swizzle(QUAD_PERM,3,2,0,1)", 38, 136},
    {GFX6, "ds_swizzle_b32 v2, v1 offset:swizzle(BITMASK_PERM,\"01pip\")", 52, 146},
    {GFX6, "ds_swizzle_b32 v2, v1 offset:swizzle(SWAP,16)", 33, 149},
    {GFX6, "ds_swizzle_b32 v2, v1 offset:swizzle(REVERSE,8)", 9, 114},
    {GFX6, "ds_swizzle_b32 v2, v1 offset:swizzle(BROADCAST,8,3)", 46, 143},
    {GFX6, NOT_LANE_0 "ds_swizzle_b32 v2, v1", 5, 0},
    {GFX9, "ds_swizzle_b32 v2, v1 offset:49184", 31, 100},
    {GFX9, "ds_swizzle_b32 v2, v1 offset:swizzle(ROTATE,0,5) ; d87ac0b8 02000001", 14, 111},
    {GFX10, "v_permlane16_b32 v2, v1, 0x76543290, -1", 17, 125},
    {GFX10, "v_permlanex16_b32 v2, v1, 0, 0x50", 41, 153},
    {GFX10, NOT_LANE_0 "v_permlanex16_b32 v2, v1, 0, 0", 16, OLD},
    {GFX10, NOT_LANE_0 "v_permlanex16_b32 v2, v1, 0, 0 op_sel:[1,0]", 16, 100},
    {GFX10, NOT_LANE_0 "v_permlanex16_b32 v2, v1, 0, 0 op_sel:[0,1]", 16, 0},
    {GFX11, "v_permlane64_b32 v2, v1", 3, 135},
    {GFX8, "ds_swizzle_b32 v2, v1 offset:49184", 31, 100},
    {GFX12, "v_permlanex16_var_b32 v2, v1, v1", 1, 121},
    {GFX12, "v_mov_b32 v4, 160 / ds_bpermute_b32 v2, v4, v1", 1, 140},
    {GFX10, "s_bfm_b64 exec, 32, 32 / v_mov_b32 v8, v1 / s_mov_b64 exec, -1 / v_mov_b32 v2, v8", 3, 135},
    {GFX9, "s_mov_b64 exec, 0 / v_readlane_b32 s2, v1, 0x45", SCALAR, 105},
    {GFX9, "s_mov_b64 exec, 24 / v_readfirstlane_b32 s2, v1", SCALAR, 103},
    {GFX9, "s_mov_b64 exec, 0 / v_writelane_b32 v2, 9, 40", 40, 9},
};

#define ODD_LANES_ELSEWHERE "v_and_b32 v4, 1, v0 / v_lshl_add_u32 v2, v4, 15, 0x1000 / "
static const Example memory_examples[] = {
    {GFX9, "global_load_ubyte v2, v0, s[8:9]", 5, 0x85},
    {GFX12, "v_mov_b32 v2, 0x1008 / global_load_b32 v2, v[2:3], off offset:-4 th:TH_LOAD_NT", 0, 0x87868584},
    {GFX8, ODD_LANES_ELSEWHERE "flat_store_dword v[2:3], v0 / flat_load_dword v2, v[2:3]", 0, 62},
    {GFX8, ODD_LANES_ELSEWHERE "flat_store_dword v[2:3], v0 / flat_load_dword v2, v[2:3]", 1, 63},
    {GFX12, "global_atomic_add_u32 v2, v4, v1, s[8:9] th:TH_ATOMIC_RETURN scope:SCOPE_DEV", 1, 0x838281e4},
    {GFX12, "tbuffer_load_format_xy v[2:3], off, s[8:11], null format:[BUF_FMT_32_32_UINT]", 0, 0x8786858483828180},
    {GFX12, "s_load_i8 s2, s[8:9], 0x3", SCALAR, 0xffffff83},
    {GFX12, "s_add_u32 s8, s8, 8 / s_load_b64 s[2:3], s[8:9], -0x4", SCALAR, 0x8b8a898887868584},
    {GFX9, "s_buffer_load_dwordx2 s[2:3], s[8:11], 0x3c", SCALAR, 0xbfbebdbc},
    {GFX11, "v_mov_b32 v2, 1.0 / buffer_atomic_add_f32 v2, off, s[8:11], 0 glc", 3, 0x40400000},
    {GFX10, "v_mov_b32 v2, -2.0 / buffer_atomic_fmin v2, off, s[8:11], 0 glc", 1, 0xc0000000},
    {GFX12, "v_mov_b32 v5, 2.0 / ds_max_num_rtn_f32 v2, v4, v5", 1, 0x40000000},
    {GFX9, "buffer_load_sbyte v2, v0, s[8:11], 2 offen offset:1", 4, 0xffffff87},
    {GFX11, "buffer_load_d16_hi_u8 v2, v0, s[8:11], 0 offen", 4, 0x847777},
    {GFX9, "buffer_load_dwordx2 v[2:3], off, s[8:11], 60", 0, 0xbfbebdbc},
    {GFX9, "buffer_store_byte v0, v0, s[8:11], 0 offen offset:2 / s_buffer_load_dword s2, s[8:11], 0x0", SCALAR, 0x01008180},
    {GFX6, "s_load_dword s2, s[8:9], 0x1", SCALAR, 0x87868584},
    {GFX8, "s_load_dword s2, s[8:9], 0x4", SCALAR, 0x87868584},
    {GFX9, "v_mov_b32 v2, 1 / buffer_atomic_add v2, off, s[8:11], 0 glc", 5, 0x83828185},
    {GFX9, "buffer_atomic_add v2, off, s[8:11], 0", 5, OLD},
    {GFX11, "v_mov_b32 v2, 5 / buffer_atomic_max_i32 v2, off, s[8:11], 0 glc", 1, 5},
    {GFX9, "v_mov_b32 v3, 0x83828180 / buffer_atomic_cmpswap v[2:3], off, s[8:11], 0 glc", 1, 0x8382818000007777},
    {GFX9, "ds_read2_b32 v[2:3], v3 offset0:2 offset1:1", 0, 0x878685848b8a8988},
    {GFX8, "s_mov_b32 m0, 4 / ds_read_u8 v2, v0", 4, 0},
    {GFX9, "s_mov_b32 m0, 0x10004 / ds_read_addtid_b32 v2 offset:8", 1, 0x93929190},
    {GFX12, "s_mov_b32 m0, 4 / ds_store_addtid_b32 v1 / ds_load_b32 v2, v3 offset:12", 0, 102},
    {GFX9, "ds_write_b32 v4, v4 / ds_cmpst_rtn_b32 v2, v4, v4, v1", 1, 100},
    {GFX11, "ds_store_b32 v4, v4 / ds_cmpstore_rtn_b32 v2, v4, v1, v4", 1, 100},
    {GFX9, "ds_append v2 offset:4", 5, 0x87868584},
    {GFX9, "s_mov_b64 exec, 7 / ds_append v4 / ds_append v2", 2, 0x83828183},
    {GFX9, "s_mov_b64 exec, 7 / ds_consume v4 / ds_consume v2", 2, 0x8382817d},
    {GFX9, "s_mov_b64 exec, 7 / ds_append v2", 3, OLD},
    {GFX9, "ds_min_rtn_u64 v[2:3], v4, v[0:1]", 2, 0x6400000000},
    {GFX11, "s_mov_b32 s4, 4104 / scratch_store_b32 off, v1, s4 offset:-4096 / scratch_load_b32 v2, v4, 8", 7, 107},
    {GFX11, "scratch_store_b32 off, v1, off offset:8 / scratch_load_b32 v2, v4, 8", 7, 107},
};

static const Example wave32_examples[] = {
    {GFX10, "v_cmp_le_u32_e64 s2, 30, v0", SCALAR, 0xc0000000},
    {GFX10, "v_readlane_b32 s2, v1, 33", SCALAR, 101},
    {GFX11, "v_permlane64_b32 v2, v1", 3, OLD},
    {GFX11, "v_dual_add_nc_u32 v2, 1, v2 :: v_dual_add_nc_u32 v3, 2, v3 / (then repeated 2 times)", 0, 0x60000777a},
    {GFX11, "v_dual_mov_b32 v1, v2 :: v_dual_add_nc_u32 v2, 1, v1", 0, 101},
    {GFX11, "s_mov_b32 vcc_lo, 2 / v_dual_cndmask_b32 v2, v0, v1 :: v_dual_mov_b32 v3, v2", 1, 0x777700000065},
};
// clang-format on

#define CHECK_TABLE(name, wave_size)                                                               \
    TEST(name##_instructions)                                                                      \
    {                                                                                              \
        check(name##_examples, COUNT_OF(name##_examples), wave_size);                              \
    }
CHECK_TABLE(scalar, 64)
CHECK_TABLE(vector, 64)
CHECK_TABLE(float, 64)
CHECK_TABLE(dpp, 64)
CHECK_TABLE(cross_lane, 64)
CHECK_TABLE(memory, 64)
CHECK_TABLE(wave32, 32)

TEST(a_barrier_lets_waves_see_each_other)
{
    uint32_t output[128] = {0};
    Error error;
    const char *code =
        "v_lshlrev_b32 v4, 2, v0 / ds_write_b32 v4, v0 / s_barrier / "
        "v_xor_b32 v4, 0x100, v4 / ds_read_b32 v2, v4 / s_waitcnt lgkmcnt(0)" STORE_V2;
    assert_int_equal(launch_code(GFX9, code, output, &error), GPU_OK);
    for (unsigned i = 0; i < COUNT_OF(output); i++)
        assert_int_equal(output[i], i ^ 64);
}

TEST(a_wave_can_spin_until_another_has_written)
{
    uint32_t output[128] = {0};
    Error error;
    const char *code =
        "v_readfirstlane_b32 s2, v0 / s_cmp_eq_u32 s2, 0 / s_cbranch_scc0 L2 / L1: / "
        "s_buffer_load_dword s3, s[8:11], 0x100 / s_waitcnt lgkmcnt(0) / "
        "s_cmp_eq_u32 s3, 0 / s_cbranch_scc1 L1 / L2: / v_mov_b32 v2, 7" STORE_V2;
    assert_int_equal(launch_code(GFX9, code, output, &error), GPU_OK);
    assert_int_equal(output[0], 7);
}

TEST(dpp_on_packed_math_is_illegal_from_gfx11)
{
    uint32_t output[128];
    Error error;
    const char *code = "v_pk_fmac_f16_dpp v2, v0, v0" SWAPPED;
    assert_int_equal(launch_code(GFX10_3, code, output, &error), GPU_OK);
    assert_int_equal(launch_code(GFX11, code, output, &error), GPU_ILLEGAL);
}

TEST(registers_and_lds_start_as_garbage)
{
    static const char *const reads[] = {
        "v_mov_b32 v2, v5" STORE_V2, "v_mov_b32 v2, s20" STORE_V2,
        "v_lshlrev_b32 v4, 2, v0 / ds_read_b32 v2, v4 / s_waitcnt lgkmcnt(0)" STORE_V2};
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        uint32_t output[128] = {0};
        Error error;
        assert_int_equal(launch_code(GFX9, reads[i], output, &error), GPU_OK);
        assert_true(output[0] && output[64] && output[0] != output[64]);
    }
}

TEST(trouble_is_named_and_blamed_on_the_right_party)
{
    static const struct {
        const char *code;
        GpuOutcome result;
        const char *message;
    } rows[] = {
        {"v_frobnicate_b32 v0, v1", GPU_UNABLE, "line 1: unknown instruction v_frobnicate_b32"},
        {"v_mov_b32 v0, v1 wobble:1", GPU_UNABLE, "unknown modifier wobble"},
        {"v_and_b32 v0, v1, v2 clamp", GPU_UNABLE, "unknown modifier clamp"},
        {MOVE("row_share:1"), GPU_UNABLE, "unknown DPP control"},
        {MOVE("row_bcast:16"), GPU_UNABLE, "unknown value in row_bcast:16"},
        {MOVE("row_shr:1") " fi:1", GPU_UNABLE, "unknown modifier fi"},
        {"s_mov_b32 s0, tba_lo", GPU_UNABLE, "unknown operand 'tba_lo'"},
        {"v_mov_b32 v256, 0", GPU_UNABLE, "malformed operand v256"},
        {"v_add_f64 v0, v[0:1], 0", GPU_UNABLE, "expected 2 vector registers"},
        {"v_add_u32 v0, v1", GPU_UNABLE, "too few operands"},
        {"s_branch BB9", GPU_UNABLE, "unknown label BB9"},
        {"s_load_dword s0, s[20:21], 0x0", GPU_UNABLE, "nothing is mapped"},
        {"s_add_u32 s10, s10, 4"
         " / buffer_store_dword v2, off, s[8:11], 0 offset:512",
         GPU_UNABLE, "nothing is mapped"},
        {"scratch_load_dword v0, off, s20", GPU_UNABLE, "outside the lane's scratch memory"},
        {"global_store_dword v0, v0, s[8:9] offset:400", GPU_UNABLE, "nothing is mapped"},
        {"s_setpc_b64 s[8:9]", GPU_UNABLE, "the jump leaves the shader"},
        {"s_setreg_b32 hwreg(HW_REG_MODE, 23, 1), s0", GPU_UNABLE, "unknown hardware register"},
        {"image_load v0, v0, s[0:7] dmask:0x1", GPU_UNABLE,
         "images and texel buffers are not emulated"},
        {"v_writelane_b32 v0, v1, 0", GPU_ILLEGAL, "illegal instruction"},
        {"BB1: / s_branch BB1", GPU_HUNG, "step bound"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint32_t output[128] = {0};
        Error error;
        assert_int_equal(launch_code(GFX9, rows[i].code, output, &error), rows[i].result);
        assert_contains(error.text, rows[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalar_instructions),
        cmocka_unit_test(vector_instructions),
        cmocka_unit_test(float_instructions),
        cmocka_unit_test(dpp_instructions),
        cmocka_unit_test(cross_lane_instructions),
        cmocka_unit_test(memory_instructions),
        cmocka_unit_test(wave32_instructions),
        cmocka_unit_test(a_barrier_lets_waves_see_each_other),
        cmocka_unit_test(a_wave_can_spin_until_another_has_written),
        cmocka_unit_test(dpp_on_packed_math_is_illegal_from_gfx11),
        cmocka_unit_test(registers_and_lds_start_as_garbage),
        cmocka_unit_test(trouble_is_named_and_blamed_on_the_right_party),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
