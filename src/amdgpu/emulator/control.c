/* Branches, barriers, and the wave's own settings. */
#include "amdgpu/emulator/families.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    unsigned sgpr;
    bool if_zero;
} BranchCondition;

static const BranchCondition conditions[] = {
    {"s_cbranch_scc0", REGISTER_SCC, true},   {"s_cbranch_scc1", REGISTER_SCC, false},
    {"s_cbranch_vccz", REGISTER_VCC, true},   {"s_cbranch_vccnz", REGISTER_VCC, false},
    {"s_cbranch_execz", REGISTER_EXEC, true}, {"s_cbranch_execnz", REGISTER_EXEC, false},
};

typedef struct {
    const BranchCondition *condition; /* NULL always jumps */
    size_t target;
} BranchStep;

static void run_branch(Wave *wave, const void *detail)
{
    const BranchStep *branch = detail;
    const BranchCondition *condition = branch->condition;
    if (!condition ||
        !(wave_pair(wave, condition->sgpr) & low_bits(wave->size)) == condition->if_zero)
        wave->next = branch->target;
}

static bool decode_branch(Decoder *decoder)
{
    const BranchCondition *condition = FIND_ROW(conditions, decoder->name);
    if (!condition && !decoder_is(decoder, "s_branch"))
        return false;
    const char *name = take_operand(decoder)->text;
    const Label *label = assembly_label(decoder->assembly, name);
    if (!label) {
        decoder_fail(decoder, "unknown label %s", name);
        return true;
    }
    *(BranchStep *)step_detail(decoder, run_branch, sizeof(BranchStep)) =
        (BranchStep){condition, label->instruction};
    if (condition && condition->sgpr == REGISTER_VCC)
        note_use(decoder, REGISTER_VCC, data_words(decoder, DATA_MASK), ROLE_READ);
    decoder->step->target = label->instruction;
    decoder->step->traits |= STEP_JUMPS | (condition ? 0 : STEP_ENDS_FLOW);
    return true;
}

/* A shader finds its constants, and jumps far, by the address of its next instruction. */
static void run_get_address(Wave *wave, const void *detail)
{
    unsigned offset = wave->program->steps[wave->next - 1].instruction->offset;
    wave_set(wave, *(const unsigned *)detail, 2, wave->code_address + offset + 4);
}

static void run_jump_to_address(Wave *wave, const void *detail)
{
    const MachineProgram *program = wave->program;
    uint64_t offset = gpu_address(wave_pair(wave, *(const unsigned *)detail)) - wave->code_address;
    for (size_t i = 0; i < program->count; i++) {
        if (program->steps[i].instruction->offset == offset) {
            wave->next = i;
            return;
        }
    }
    wave_fault(wave, "the jump leaves the shader");
}

static bool decode_program_counter(Decoder *decoder)
{
    bool jumps = decoder_is(decoder, "s_setpc_b64");
    if (!jumps && !decoder_is(decoder, "s_getpc_b64"))
        return false;
    unsigned *pair =
        step_detail(decoder, jumps ? run_jump_to_address : run_get_address, sizeof *pair);
    *pair = take_sgprs(decoder, 2, jumps ? ROLE_READ : ROLE_WRITE);
    decoder->step->traits |= jumps ? STEP_ENDS_FLOW : 0;
    return true;
}

typedef struct {
    ScalarSource value;
    unsigned shift, bits; /* the part of MODE that it sets */
    unsigned sgpr;        /* or the register that holds the setting here */
} SettingStep;

static void run_set_mode(Wave *wave, const void *detail)
{
    const SettingStep *step = detail;
    unsigned mask = ((1u << step->bits) - 1) << step->shift;
    wave->float_mode ^=
        (wave->float_mode ^ (unsigned)wave_read(wave, &step->value) << step->shift) & mask;
}

static void run_set_register(Wave *wave, const void *detail)
{
    const SettingStep *step = detail;
    wave->sgprs[step->sgpr] = (uint32_t)wave_read(wave, &step->value);
}

/* "hwreg(HW_REG_MODE, 0, 8)". Of MODE only the byte for floats is kept. */
static SettingStep take_hardware_register(Decoder *decoder)
{
    const char *name = take_operand(decoder)->text, *half, *part = strstr(name, "_MODE,");
    if ((half = after_prefix(name, "hwreg(HW_REG_FLAT_SCR_")) && !strchr(half, ','))
        return (SettingStep){.sgpr = REGISTER_FLAT_SCRATCH + (*half == 'H')};
    char *end = NULL;
    unsigned long shift = part ? strtoul(part + strlen("_MODE,"), &end, 10) : 0;
    unsigned long bits = part && *end == ',' ? strtoul(end + 1, NULL, 10) : 0;
    if (bits && bits <= 8 && shift <= 8 - bits)
        return (SettingStep){.shift = (unsigned)shift, .bits = (unsigned)bits};
    decoder_fail(decoder, "unknown hardware register %s", name);
    return (SettingStep){0};
}

static bool decode_setting(Decoder *decoder)
{
    SettingStep setting = {.shift = decoder_is(decoder, "s_denorm_mode") ? 4 : 0, .bits = 4};
    if (starts_with(decoder->name, "s_setreg_"))
        setting = take_hardware_register(decoder);
    else if (!setting.shift && !decoder_is(decoder, "s_round_mode"))
        return false;
    setting.value = take_scalar(decoder, DATA_U32);
    *(SettingStep *)step_detail(decoder, setting.bits ? run_set_mode : run_set_register,
                                sizeof setting) = setting;
    return true;
}

static void run_change_state(Wave *wave, const void *detail)
{
    wave->state = *(const WaveState *)detail;
}

static bool decode_state_change(Decoder *decoder)
{
    bool ends = decoder_is(decoder, "s_endpgm");
    if (decoder_is(decoder, "s_barrier_wait"))
        take_operand(decoder); /* which barrier: GFX12 has only the workgroup's */
    else if (!ends && !decoder_is(decoder, "s_barrier"))
        return false;
    *(WaveState *)step_detail(decoder, run_change_state, sizeof(WaveState)) =
        ends ? WAVE_ENDED : WAVE_AT_BARRIER;
    decoder->step->traits |= ends ? STEP_ENDS_FLOW : 0;
    return true;
}

bool decode_control(Decoder *decoder)
{
    return decode_branch(decoder) || decode_state_change(decoder) ||
           decode_program_counter(decoder) || decode_setting(decoder);
}
