#include "amdgpu/emulator/program.h"

#include "amdgpu/emulator/families.h"
#include "amdgpu/isa/disassembler_fallback.h"

#include <string.h>

static bool (*const families[])(Decoder *) = {
    decode_cross_lane,    decode_vector,        decode_scalar, decode_wait,         decode_control,
    decode_vector_memory, decode_scalar_memory, decode_lds,    decode_scalar_float,
};

static ExecutionUnit unit_of(const char *name)
{
    if (starts_with(name, "s_load_") || starts_with(name, "s_buffer_load_"))
        return UNIT_SMEM;
    return starts_with(name, "v_")    ? UNIT_VALU
           : starts_with(name, "s_")  ? UNIT_SALU
           : starts_with(name, "ds_") ? UNIT_LDS
                                      : UNIT_VMEM;
}

static void refuse_leftovers(Decoder *decoder)
{
    const Instruction *instruction = decoder->instruction;
    if (decoder->operands_taken < instruction->operand_count)
        decoder_fail(decoder, "too many operands");
    for (unsigned i = 0; i < instruction->modifier_count; i++)
        if (!(decoder->modifiers_taken >> i & 1))
            decoder_fail(decoder, "unknown modifier %s", instruction->modifiers[i].name);
}

static void refuse_unknown(Decoder *decoder)
{
    const char *mnemonic = decoder->instruction->mnemonic;
    if (starts_with(mnemonic, "image_") || strstr(mnemonic, "_format_"))
        decoder_fail(decoder, "images and texel buffers are not emulated");
    else
        decoder_fail(decoder, "unknown instruction %s", mnemonic);
}

static void decode_instruction(Decoder *decoder, const Instruction *instruction, MachineStep *step)
{
    decoder->instruction = instruction;
    decoder->step = step;
    decoder->operands_taken = decoder->modifiers_taken = 0;
    canonical_name(instruction->mnemonic, decoder->config->generation, decoder->name);
    *step =
        (MachineStep){.instruction = instruction, .unit = unit_of(decoder->name), .wait_states = 1};
    memset(step->outstanding, NO_WAIT, sizeof step->outstanding);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i](decoder)) {
            refuse_leftovers(decoder);
            return;
        }
    }
    refuse_unknown(decoder);
}

/* RDNA4 ISA, "VOP2 Opcodes": add, multiply, minimum and maximum of doubles, and a left shift. */
static bool is_wide_vop2(uint32_t opcode, Generation generation)
{
    return generation >= GFX12 &&
           (opcode == 0x02 || opcode == 0x06 || opcode == 0x0d || opcode == 0x0e || opcode == 0x1f);
}

/* ISA, "Data Parallel Processing": before GFX11 only VOP1, VOP2 and VOPC take DPP. From then on
 * VOP3 and VOP3P do too, but not packed math, nor 64-bit operations. */
static bool has_forbidden_dpp(const uint32_t *words, Generation generation)
{
    enum { GCN_VOP3 = 0x34, RDNA_VOP3 = 0x35, RDNA_VOP3P = 0x33, DPP16 = 0xfa };
    enum {
        LAST_PACKED = 0x12,
        FIRST_WIDE_SHIFT = 0x33c,
        LAST_WIDE_SHIFT = 0x33e,
        VOP2_AS_VOP3 = 0x100
    };
    uint32_t prefix = words[0] >> 26, opcode = words[0] >> 16 & 0x3ff;
    if (is_wide_vop2(words[0] >> 25, generation))
        return (words[0] & 0x1ff) == DPP16;
    if ((words[1] & 0x1ff) != DPP16)
        return false;
    if (generation >= GFX11)
        return (prefix == RDNA_VOP3P && opcode <= LAST_PACKED) ||
               (prefix == RDNA_VOP3 && is_wide_vop2(opcode - VOP2_AS_VOP3, generation)) ||
               (prefix == RDNA_VOP3 && opcode >= FIRST_WIDE_SHIFT && opcode <= LAST_WIDE_SHIFT);
    return generation >= GFX10 ? prefix == RDNA_VOP3 || prefix == RDNA_VOP3P : prefix == GCN_VOP3;
}

/* The text stops at such an instruction, so it is the cause of any other complaint. It is the
 * compiler's fault only where the words show that; LLVM may just not know it. */
static GpuOutcome check_readable(const Instruction *last, Generation generation, Error *error)
{
    if (strcmp(last->mnemonic, INVALID_INSTRUCTION) != 0)
        return GPU_OK;
    bool forbidden = has_forbidden_dpp(last->words, generation);
    error_set(error, "machine code line %u: %s: %08x %08x", last->line,
              forbidden ? "the compiler gave DPP to an instruction for which the ISA forbids it"
                        : "LLVM can't read the instruction",
              last->words[0], last->words[1]);
    return forbidden ? GPU_ILLEGAL : GPU_UNABLE;
}

typedef struct {
    MachineStep first, second;
    unsigned first_result;
} DualIssue;

static void swap_registers(uint32_t *restrict a, uint32_t *restrict b)
{
    Vgpr kept;
    memcpy(kept, a, sizeof kept);
    memcpy(a, b, sizeof kept);
    memcpy(b, kept, sizeof kept);
}

/* RDNA3 ISA, "Dual Issue VALU": both halves read before either writes. */
static void run_dual(Wave *wave, const void *detail)
{
    const DualIssue *dual = detail;
    uint32_t *result = wave->vgprs[dual->first_result];
    Vgpr other;
    memcpy(other, result, sizeof other);
    dual->first.run(wave, dual->first.detail);
    swap_registers(result, other);
    dual->second.run(wave, dual->second.detail);
    memcpy(result, other, sizeof other);
    wave->next++;
}

/* The first step then stands for both, and the second for nothing. */
static void join_dual(Decoder *decoder, MachineStep *steps)
{
    const Operand *result = &steps[0].instruction->operands[0];
    DualIssue halves = {steps[0], steps[1], result->index};
    if (result->kind != OPERAND_VGPR || steps[1].instruction->dual)
        decoder_fail(decoder, "malformed dual instruction");
    decoder->step = steps;
    *(DualIssue *)step_detail(decoder, run_dual, sizeof halves) = halves;
    for (const RegisterUse *use = steps[1].uses; use < steps[1].uses + steps[1].use_count; use++)
        note_use(decoder, use->first, use->count, use->role);
    steps[1].use_count = steps[1].wait_states = 0;
}

static unsigned count_vgprs(const Assembly *assembly)
{
    unsigned count = 0;
    for (size_t i = 0; i < assembly->count; i++) {
        for (unsigned j = 0; j < assembly->instructions[i].operand_count; j++) {
            const Operand *operand = &assembly->instructions[i].operands[j];
            if (operand->kind == OPERAND_VGPR)
                count = MAX(count, operand->index + operand->count);
        }
    }
    return count;
}

static void run_past_end(Wave *wave, const void *detail)
{
    (void)detail;
    wave_fault(wave, "the wave ran past the last instruction");
}

GpuOutcome program_decode(Arena *arena, const char *text, const ShaderConfig *config,
                          MachineProgram *program, Error *error)
{
    Assembly assembly;
    if (!assembly_parse(arena, text, &assembly, error))
        return GPU_UNABLE;
    const Instruction *last = &assembly.instructions[assembly.count - 1];
    *program = (MachineProgram){*config, ARENA_NEW(arena, MachineStep, assembly.count + 1),
                                assembly.count, count_vgprs(&assembly)};
    program->steps[assembly.count] =
        (MachineStep){run_past_end, .instruction = last, .traits = STEP_ENDS_FLOW};
    Decoder decoder = {.arena = arena, .config = config, .assembly = &assembly, .error = error};
    decoder.result = check_readable(last, config->generation, error);
    for (size_t i = 0; i < assembly.count && decoder.result == GPU_OK; i++) {
        decode_instruction(&decoder, &assembly.instructions[i], &program->steps[i]);
        if (i > 0 && assembly.instructions[i - 1].dual)
            join_dual(&decoder, &program->steps[i - 1]);
    }
    return decoder.result;
}
