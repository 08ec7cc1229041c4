#include "amdgpu/isa/names.h"

#include <stdio.h>
#include <string.h>

/* In order, each row replaces a part of the name, in the generations from `first` to `last`. */
static const struct {
    Generation first, last;
    const char *part, *replacement;
} spellings[] = {
    /* Before GFX9, every 32-bit vector addition writes a carry. */
    {GFX6, GFX7, "v_add_i32", "v_add_u32"},
    {GFX6, GFX7, "v_sub_i32", "v_sub_u32"},
    {GFX6, GFX7, "v_subrev_i32", "v_subrev_u32"},
    {GFX6, GFX8, "v_add_u32", "v_add_co_u32"},
    {GFX6, GFX8, "v_sub_u32", "v_sub_co_u32"},
    {GFX6, GFX8, "v_subrev_u32", "v_subrev_co_u32"},
    {GFX6, GFX8, "v_addc_u32", "v_addc_co_u32"},
    {GFX6, GFX8, "v_subb_u32", "v_subb_co_u32"},
    {GFX6, GFX8, "v_subbrev_u32", "v_subbrev_co_u32"},
    {GFX10, GFX12, "_nc_", "_"},
    {GFX10, GFX12, "v_add_co_ci_", "v_addc_co_"},
    {GFX10, GFX12, "v_sub_co_ci_", "v_subb_co_"},
    {GFX10, GFX12, "v_subrev_co_ci_", "v_subbrev_co_"},
    {GFX11, GFX12, "v_dual_", "v_"},
    {GFX11, GFX12, "_and_not1_", "_andn2_"},
    {GFX11, GFX12, "_or_not1_", "_orn2_"},
    {GFX11, GFX12, "_and_not0_", "_andn1_"},
    {GFX11, GFX12, "_or_not0_", "_orn1_"},
    {GFX11, GFX12, "s_ctz_", "s_ff1_"},
    {GFX11, GFX12, "s_clz_i32_u", "s_flbit_i32_b"},
    {GFX11, GFX12, "s_cls_", "s_flbit_"},
    {GFX11, GFX12, "v_ctz_i32_b32", "v_ffbl_b32"},
    {GFX11, GFX12, "v_clz_i32_u32", "v_ffbh_u32"},
    {GFX11, GFX12, "v_cls_i32", "v_ffbh_i32"},
    {GFX11, GFX12, "v_cvt_pk_rtz_", "v_cvt_pkrtz_"},
    {GFX11, GFX12, "ds_load_2addr_stride64", "ds_read2st64"},
    {GFX11, GFX12, "ds_store_2addr_stride64", "ds_write2st64"},
    {GFX11, GFX12, "ds_load_2addr", "ds_read2"},
    {GFX11, GFX12, "ds_store_2addr", "ds_write2"},
    {GFX11, GFX12, "ds_storexchg", "ds_wrxchg"},
    {GFX11, GFX12, "ds_load", "ds_read"},
    {GFX11, GFX12, "ds_store", "ds_write"},
    {GFX11, GFX12, "_dx9_zero_", "_legacy_"},
    {GFX11, GFX12, "_pk_norm_", "_pknorm_"},
    {GFX11, GFX12, "v_dot2acc_", "v_dot2c_"},
    {GFX11_5, GFX12, "s_cvt_pk_rtz_", "s_cvt_pkrtz_"},
    {GFX12, GFX12, "_num_", "_"},
    {GFX12, GFX12, "s_add_co_ci_", "s_addc_"},
    {GFX12, GFX12, "s_sub_co_ci_", "s_subb_"},
    {GFX12, GFX12, "s_add_co_", "s_add_"},
    {GFX12, GFX12, "s_sub_co_", "s_sub_"},
    {GFX12, GFX12, "s_addk_co_", "s_addk_"},
    {GFX12, GFX12, "v_mad_co_", "v_mad_"},
};

void canonical_name(const char *mnemonic, Generation generation, char name[MAX_NAME])
{
    snprintf(name, MAX_NAME, "%s", mnemonic);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        bool applies = generation >= spellings[i].first && generation <= spellings[i].last;
        char *part = applies ? strstr(name, spellings[i].part) : NULL;
        if (!part)
            continue;
        char rest[MAX_NAME];
        snprintf(rest, sizeof rest, "%s", part + strlen(spellings[i].part));
        snprintf(part, MAX_NAME - (size_t)(part - name), "%s%s", spellings[i].replacement, rest);
    }
}
