#include "oracle/machine/instructions/instructions.h"

#include "base/text.h"

bool is_non_semantic(const Loader *loader, const SpirvOp *op)
{
    return op->code == SpvOpExtInst && starts_with(instruction_set(loader, op), "NonSemantic.");
}

static bool decode_extended(Loader *loader, const SpirvOp *op)
{
    const char *set = op->code == SpvOpExtInst ? instruction_set(loader, op) : "";
    if (same_text(set, "GLSL.std.450"))
        return decode_glsl_integer(loader, op) || decode_glsl_float(loader, op) ||
               decode_glsl_packing(loader, op);
    return same_text(set, "SPV_AMD_shader_ballot") && decode_amd_ballot(loader, op);
}

bool decode_instruction(Loader *loader, const SpirvOp *op)
{
    static InstructionDecoder *const decoders[] = {
        decode_access,   decode_pointer, decode_integer, decode_composite,
        decode_float,    decode_bitcast, decode_matrix,  decode_flow,
        decode_variable, decode_atomic,  decode_group,   decode_extended,
    };
    for (size_t i = 0; i < COUNT_OF(decoders); i++)
        if (decoders[i](loader, op)) {
            relax_precision(loader, op);
            return true;
        }
    return op->code == SpvOpNop;
}

/* The numbers are of opcodes newer than Debian 12's spirv.h. */
static const struct {
    uint32_t first, last;
    const char *name;
} foreign_opcodes[] = {
    {SpvOpImageTexelPointer, SpvOpImageTexelPointer, "an image"},
    {SpvOpSampledImage, SpvOpImageQuerySamples, "an image"},
    {SpvOpDPdx, SpvOpFwidthCoarse, "a derivative"},
    {SpvOpDecorationGroup, SpvOpGroupMemberDecorate, "a decoration group"},
    {SpvOpReadClockKHR, SpvOpReadClockKHR, "the clock"},
    {SpvOpTypeCooperativeMatrixNV, SpvOpCooperativeMatrixLengthNV, "a cooperative matrix"},
    {SpvOpSDotAccSat, SpvOpSUDotAccSat, "a saturating dot product"},
    {4456, 4460, "a cooperative matrix"},
    {5288, 5293, "a cooperative vector"},
    {5366, 5390, "a cooperative matrix or tensor"},
    {4417, 4426, "an untyped pointer"},
};

void refuse_instruction(Loader *loader, const SpirvOp *op)
{
    const char *name =
        op->code == SpvOpExtInst
            ? arena_printf(&loader->scratch, "instruction %u of %s",
                           spirv_word(op, EXTENDED_OPCODE_WORD), instruction_set(loader, op))
            : arena_printf(&loader->scratch, "opcode %u", op->code);
    for (size_t i = 0; i < COUNT_OF(foreign_opcodes); i++)
        if (op->code >= foreign_opcodes[i].first && op->code <= foreign_opcodes[i].last)
            name = foreign_opcodes[i].name;
    refuse(loader, "uses %s, which the oracle doesn't run", name);
}
