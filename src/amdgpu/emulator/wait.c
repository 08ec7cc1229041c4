/* The instructions that only pace the hardware. Every instruction completes at once here, and there
 * are no caches, so they do nothing but tell the hazard rules what was waited for. */
#include "amdgpu/emulator/families.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const hints[] = {
    "s_delay_alu",
    "s_waitcnt_vscnt",
    "s_waitcnt_expcnt",
    "s_waitcnt_depctr",
    "s_wait_alu",
    "s_wait_storecnt",
    "s_wait_expcnt",
    "s_wait_samplecnt",
    "s_wait_bvhcnt",
    "s_clause",
    "s_inst_prefetch",
    "s_set_inst_prefetch_distance",
    "s_setprio",
    "s_sleep",
    "s_code_end",
    "v_nop",
    "s_dcache_inv",
    "s_dcache_wb",
    "s_gl1_inv",
    "buffer_wbinvl1",
    "buffer_wbinvl1_vol",
    "buffer_gl0_inv",
    "buffer_gl1_inv",
    "global_inv",
    "global_wb",
    "global_wbinv",
    /* GFX12's barrier is in two parts, and here a wave arrives when it waits. */
    "s_barrier_signal",
};

enum { LDS_AND_SMEM = 1 << UNIT_LDS | 1 << UNIT_SMEM };

/* The waits that take a number: where each counter lies in it, and the units that it counts. */
static const struct {
    const char *name;
    unsigned shift, units;
} counters[] = {
    {"s_waitcnt_vmcnt", 0, 1 << UNIT_VMEM},
    {"s_waitcnt_lgkmcnt", 0, LDS_AND_SMEM},
    {"s_wait_loadcnt", 0, 1 << UNIT_VMEM},
    {"s_wait_dscnt", 0, 1 << UNIT_LDS},
    {"s_wait_kmcnt", 0, 1 << UNIT_SMEM},
    {"s_wait_loadcnt_dscnt", 8, 1 << UNIT_VMEM},
    {"s_wait_loadcnt_dscnt", 0, 1 << UNIT_LDS},
    {"s_wait_storecnt_dscnt", 0, 1 << UNIT_LDS},
    {"s_wait_idle", 0, 1 << UNIT_VMEM | LDS_AND_SMEM},
};

static void run_nothing(Wave *wave, const void *detail)
{
    (void)wave, (void)detail;
}

static void wait_for(MachineStep *step, unsigned units, uint64_t count)
{
    for (ExecutionUnit unit = 0; unit < UNIT_COUNT; unit++)
        if (units >> unit & 1)
            step->outstanding[unit] = count & 63;
}

/* "s_waitcnt vmcnt(1) lgkmcnt(0)" */
static void wait_for_named(MachineStep *step, const char *counter, unsigned units)
{
    const char *found = strstr(step->instruction->text, counter);
    if (found)
        wait_for(step, units, strtoul(found + strlen(counter), NULL, 10));
}

static bool note_waits(Decoder *decoder)
{
    const Instruction *instruction = decoder->instruction;
    MachineStep *step = decoder->step;
    uint64_t number =
        instruction->operand_count ? instruction->operands[instruction->operand_count - 1].bits : 0;
    if (decoder_is(decoder, "s_nop")) {
        step->wait_states = (number & 15) + 1;
        return true;
    }
    if (decoder_is(decoder, "s_waitcnt")) {
        wait_for_named(step, "vmcnt(", 1 << UNIT_VMEM);
        wait_for_named(step, "lgkmcnt(", LDS_AND_SMEM);
        return true;
    }
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        if (decoder_is(decoder, counters[i].name)) {
            wait_for(step, counters[i].units, number >> counters[i].shift);
            found = true;
        }
    }
    return found;
}

bool decode_wait(Decoder *decoder)
{
    bool frees_registers = decoder_is(decoder, "s_sendmsg") &&
                           strcmp(peek_operand(decoder)->text, "sendmsg(MSG_DEALLOC_VGPRS)") == 0;
    if (!frees_registers && !note_waits(decoder) && !FIND_ROW(hints, decoder->name))
        return false;
    decoder->operands_taken = MAX_OPERANDS;
    decoder->modifiers_taken = UINT32_MAX;
    decoder->step->run = run_nothing;
    return true;
}
