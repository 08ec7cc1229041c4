/* OpBitcast, and GLSL.std.450's packing. */
#include "oracle/machine/datum.h"
#include "oracle/machine/instructions/float.h"
#include "oracle/machine/run/registers.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { REINTERPRET_PACKED = 1 };

/* Between a float and its bits, either way. A range stays one, so that it can be stored and
 * compared. SignedZeroInfNanPreserve doesn't list OpBitcast (Env), though it would be of little use
 * otherwise, so under it a NaN or an infinity is advisory. */
static void run_reinterpret(SubgroupRun *sub, const MicroOp *op)
{
    MachineState *state = sub->state;
    Reg *in = reg(sub, op->in[0]), *out = reg(sub, op->out);
    Scalar scalar = op->scalar;
    reg_copy(sub, out, in, sub->active);
    out->computed &= ~sub->active;
    FOR_EACH_LANE (lane, sub->active & ~in->open) {
        double value = float_to_double(scalar, in->bits[lane]);
        if (isfinite(value) && value != 0 && !lanes_have(in->ranged, lane))
            continue;
        /* An open sign would leave nothing to compare in the word that it is packed into. */
        if (op->flags & REINTERPRET_PACKED && value == 0 && !lanes_have(in->ranged, lane)) {
            reg_advise(
                out, lane_bit(lane),
                remark(state, op->site, REMARK_UNSETTLED, "packs a zero, whose sign is open"));
            continue;
        }
        bool advisory = !isfinite(value) && state->machine->floats[scalar].specials;
        Datum datum = datum_as_bits(state, op->site, scalar, advisory, reg_get(sub, in, lane));
        if (advisory && !datum.advice)
            datum.advice = remark_on_unlisted_special(state, op->site);
        reg_set(sub, out, lane, datum);
    }
}

static uint32_t reinterpret(Loader *loader, Scalar scalar, uint32_t in, bool packed)
{
    return scalar_is_float(scalar)
               ? emit_value(loader, (MicroOp){run_reinterpret, .in = {in}, scalar,
                                              .flags = packed ? REINTERPRET_PACKED : 0})
               : in;
}

/* The first components are the lowest bits (SPV, OpBitcast). */
void emit_bitcast(Loader *loader, Scalar from, const uint32_t *in, uint32_t count, Scalar to,
                  uint32_t *out)
{
    unsigned from_bits = scalar_info[from].bits, to_bits = scalar_info[to].bits;
    for (uint32_t o = 0; o < count * from_bits / to_bits; o++) {
        uint32_t first = o * to_bits / from_bits,
                 value = reinterpret(loader, from, in[first], to_bits > from_bits);
        if (to_bits < from_bits) {
            value = emit_integer(loader, SpvOpShiftRightLogical, from, value,
                                 constant_register(loader, o * to_bits % from_bits));
            value = emit_resize(loader, from, to, false, value);
        }
        for (uint32_t i = 1; i < to_bits / from_bits; i++) {
            uint32_t part = emit_integer(loader, SpvOpShiftLeftLogical, to,
                                         reinterpret(loader, from, in[first + i], true),
                                         constant_register(loader, (uint64_t)i * from_bits));
            value = emit_integer(loader, SpvOpBitwiseOr, to, value, part);
        }
        out[o] = reinterpret(loader, to, value, false);
    }
}

static void decode_same_bits(Loader *loader, const SpirvOp *op, unsigned word)
{
    const IdInfo *value = operand(loader, op, word);
    NewValue result = define_result(loader, op);
    Scalar from = value->type->scalar, to = result.type->scalar;
    if (result.count > MAX_COMPONENTS ||
        (uint64_t)scalars_in(value) * scalar_info[from].bits != result.count * scalar_info[to].bits)
        refuse_as_invalid(loader);
    else
        emit_bitcast(loader, from, value->registers, scalars_in(value), to, result.registers);
}

bool decode_bitcast(Loader *loader, const SpirvOp *op)
{
    if (op->code == SpvOpBitcast)
        decode_same_bits(loader, op, 3);
    return op->code == SpvOpBitcast;
}

typedef struct {
    uint32_t pack, unpack;
    Scalar part;
    double scale; /* 0 for halves */
} PackedFormat;

static const PackedFormat packed_formats[] = {
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, SCALAR_I8, 127},
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, SCALAR_U8, 255},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, SCALAR_I16, 32767},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, SCALAR_U16, 65535},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, SCALAR_F16},
};

static uint32_t pack_part(Formula *f, const PackedFormat *format, uint32_t x)
{
    bool is_signed = scalar_info[format->part].kind == KIND_SIGNED;
    if (format->scale == 0)
        return formula_convert(f, x, SCALAR_F32, SCALAR_F16);
    x = formula_apply(f, FLOAT_MAX, x, formula_constant(f, is_signed ? -1 : 0));
    x = formula_apply(f, FLOAT_MIN, x, formula_constant(f, 1));
    x = formula_apply(f, FLOAT_MULTIPLY, x, formula_constant(f, format->scale));
    return formula_convert(f, formula_apply(f, FLOAT_ROUND, x, 0), SCALAR_F32, format->part);
}

static uint32_t unpack_part(Formula *f, const PackedFormat *format, uint32_t x)
{
    x = formula_convert(f, x, format->part, SCALAR_F32);
    if (format->scale == 0)
        return x;
    x = formula_apply(f, FLOAT_DIVIDE, x, formula_constant(f, format->scale));
    return formula_apply(f, FLOAT_MAX, x, formula_constant(f, -1));
}

static void decode_packed(Loader *loader, const SpirvOp *op, const PackedFormat *format, bool packs)
{
    const IdInfo *value = operand(loader, op, EXTENDED_OPERANDS_WORD);
    NewValue result = define_result(loader, op);
    Formula f = {loader, SCALAR_F32};
    uint32_t count = 32 / scalar_info[format->part].bits, parts[MAX_COMPONENTS] = {0};
    if (!packs)
        emit_bitcast(loader, SCALAR_U32, &(uint32_t){register_of(loader, value, 0)}, 1,
                     format->part, parts);
    for (uint32_t i = 0; i < count; i++)
        if (packs)
            parts[i] = pack_part(&f, format, register_of(loader, value, i));
        else
            result.registers[i] = unpack_part(&f, format, parts[i]);
    if (packs)
        emit_bitcast(loader, format->part, parts, count, SCALAR_U32, result.registers);
}

bool decode_glsl_packing(Loader *loader, const SpirvOp *op)
{
    uint32_t code = spirv_word(op, EXTENDED_OPCODE_WORD);
    if (code == GLSLstd450PackDouble2x32 || code == GLSLstd450UnpackDouble2x32) {
        decode_same_bits(loader, op, EXTENDED_OPERANDS_WORD);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(packed_formats); i++)
        if (code == packed_formats[i].pack || code == packed_formats[i].unpack) {
            decode_packed(loader, op, &packed_formats[i], code == packed_formats[i].pack);
            return true;
        }
    return false;
}
