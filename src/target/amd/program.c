#include "target/amd/program.h"

#include "target/amd/names.h"

#include <string.h>

static bool (*const families[])(Decoder *, Step *) = {
    decode_cross_lane, decode_vector, decode_control, decode_scalar, decode_buffer, decode_lds,
};

static void refuse_leftovers(Decoder *decoder)
{
    const Instruction *instruction = decoder->instruction;
    if (decoder->operands_taken < instruction->operand_count)
        decoder_fail(decoder, "too many operands");
    for (unsigned i = 0; i < instruction->modifier_count; i++)
        if (!(decoder->modifiers_taken >> i & 1))
            decoder_fail(decoder, "unknown modifier %s", instruction->modifiers[i].name);
}

static void decode_instruction(Decoder *decoder, const Instruction *instruction, Step *step)
{
    decoder->instruction = step->instruction = instruction;
    decoder->operands_taken = decoder->modifiers_taken = 0;
    canonical_name(instruction->mnemonic, decoder->config->generation, decoder->name);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i](decoder, step)) {
            refuse_leftovers(decoder);
            return;
        }
    }
    decoder_fail(decoder, "unknown instruction %s", instruction->mnemonic);
}

typedef struct {
    Step first, second;
    unsigned first_result;
} Dual;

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
    const Dual *dual = detail;
    uint32_t *result = wave->vgprs[dual->first_result];
    Vgpr other;
    memcpy(other, result, sizeof other);
    dual->first.run(wave, dual->first.detail);
    swap_registers(result, other);
    dual->second.run(wave, dual->second.detail);
    memcpy(result, other, sizeof other);
    wave->next++;
}

static void join_dual(Decoder *decoder, Step *steps)
{
    const Operand *result = &steps[0].instruction->operands[0];
    Dual halves = {steps[0], steps[1], result->index};
    if (result->kind != OPERAND_VGPR || steps[1].instruction->dual)
        decoder_fail(decoder, "malformed dual instruction");
    *(Dual *)step_detail(decoder, steps, run_dual, sizeof halves) = halves;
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

TargetResult program_decode(Arena *arena, const char *text, const ShaderConfig *config,
                            Program *program, Error *error)
{
    Assembly assembly;
    if (!assembly_parse(arena, text, &assembly, error))
        return TARGET_UNABLE;
    *program = (Program){*config, ARENA_NEW(arena, Step, assembly.count), assembly.count,
                         count_vgprs(&assembly)};
    Decoder decoder = {.arena = arena, .config = config, .assembly = &assembly, .error = error};
    for (size_t i = 0; i < assembly.count && decoder.result == TARGET_OK; i++) {
        decode_instruction(&decoder, &assembly.instructions[i], &program->steps[i]);
        if (i > 0 && assembly.instructions[i - 1].dual)
            join_dual(&decoder, &program->steps[i - 1]);
    }
    return decoder.result;
}
