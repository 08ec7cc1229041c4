/* Branches, barriers, and the instructions that only pace the hardware. */
#include "target/amd/decoder.h"

/* Every instruction completes at once here, and there are no caches. */
static const char *const hints[] = {
    "s_waitcnt",          "s_nop",          "s_delay_alu",     "s_waitcnt_vscnt",
    "s_waitcnt_depctr",   "s_clause",       "s_inst_prefetch", "s_set_inst_prefetch_distance",
    "s_setprio",          "s_sleep",        "s_code_end",      "v_nop",
    "s_dcache_inv",       "s_dcache_wb",    "s_gl1_inv",       "buffer_wbinvl1",
    "buffer_wbinvl1_vol", "buffer_gl0_inv", "buffer_gl1_inv",
};

typedef struct {
    const char *name;
    unsigned sgpr;
    bool if_zero;
} Condition;

static const Condition conditions[] = {
    {"s_cbranch_scc0", REGISTER_SCC, true},   {"s_cbranch_scc1", REGISTER_SCC, false},
    {"s_cbranch_vccz", REGISTER_VCC, true},   {"s_cbranch_vccnz", REGISTER_VCC, false},
    {"s_cbranch_execz", REGISTER_EXEC, true}, {"s_cbranch_execnz", REGISTER_EXEC, false},
};

typedef struct {
    const Condition *condition; /* NULL always jumps */
    size_t target;
} Branch;

static void run_branch(Wave *wave, const void *detail)
{
    const Branch *branch = detail;
    const Condition *condition = branch->condition;
    if (!condition ||
        !(wave_pair(wave, condition->sgpr) & low_bits(wave->size)) == condition->if_zero)
        wave->next = branch->target;
}

static void run_change_state(Wave *wave, const void *detail)
{
    wave->state = *(const WaveState *)detail;
}

static bool decode_state_change(Decoder *decoder, Step *step, WaveState state)
{
    *(WaveState *)step_detail(decoder, step, run_change_state, sizeof state) = state;
    return true;
}

static bool is_hint(const Decoder *decoder)
{
    static const char *const messages[] = {"sendmsg(MSG_DEALLOC_VGPRS)"};
    /* Scratch memory is reached without its address. */
    static const char *const settings[] = {"hwreg(HW_REG_FLAT_SCR_LO)",
                                           "hwreg(HW_REG_FLAT_SCR_HI)"};
    return FIND_ROW(hints, decoder->name) ||
           (decoder_is(decoder, "s_setreg_b32") &&
            FIND_ROW(settings, peek_operand(decoder)->text)) ||
           (decoder_is(decoder, "s_sendmsg") && FIND_ROW(messages, peek_operand(decoder)->text));
}

bool decode_control(Decoder *decoder, Step *step)
{
    if (is_hint(decoder)) {
        decoder->operands_taken = MAX_OPERANDS;
        decoder->modifiers_taken = UINT32_MAX;
        return decode_state_change(decoder, step, WAVE_RUNNING);
    }
    if (decoder_is(decoder, "s_endpgm"))
        return decode_state_change(decoder, step, WAVE_ENDED);
    if (decoder_is(decoder, "s_barrier"))
        return decode_state_change(decoder, step, WAVE_AT_BARRIER);
    const Condition *condition = FIND_ROW(conditions, decoder->name);
    if (!condition && !decoder_is(decoder, "s_branch"))
        return false;
    const char *name = take_operand(decoder)->text;
    const Label *label = assembly_label(decoder->assembly, name);
    if (label)
        *(Branch *)step_detail(decoder, step, run_branch, sizeof(Branch)) =
            (Branch){condition, label->instruction};
    else
        decoder_fail(decoder, "unknown label %s", name);
    return true;
}
