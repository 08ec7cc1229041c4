/* Constants, with specialization applied. */
#include "oracle/machine/instructions/instructions.h"

static uint64_t specialized(Loader *loader, const SpirvOp *op, Scalar scalar, uint64_t bits)
{
    ShaderConstant constant = {.name = id_info(loader, op->id)->name, scalar, bits};
    if (!find_decoration(loader, op->id, NO_MEMBER, SpvDecorationSpecId, &constant.id))
        return bits;
    for (size_t i = 0; i < loader->options.constant_count; i++) {
        const ShaderConstant *given = &loader->options.constants[i];
        if (given->id == constant.id)
            constant.bits =
                scalar == SCALAR_BOOL ? given->bits != 0 : given->bits & scalar_all_ones(scalar);
    }
    constant.name = constant.name ? constant.name : "";
    ShaderInterface *interface = &loader->machine->interface;
    *ARENA_PUSH(loader->arena, loader->constants, interface->constant_count) = constant;
    interface->constants = loader->constants;
    return constant.bits;
}

static void decode_scalar(Loader *loader, const SpirvOp *op, uint64_t bits)
{
    NewValue value = define_result(loader, op);
    Scalar scalar = value.type->scalar;
    bits = specialized(loader, op, scalar, bits & scalar_all_ones(scalar));
    value.registers[0] = constant_register(loader, bits);
}

/* It is decoded as the instruction that it names, which is folded if it is on integers. */
static void decode_operation(Loader *loader, const SpirvOp *op)
{
    if (op->count < 5) {
        refuse_as_invalid(loader);
        return;
    }
    uint32_t *words = arena_copy(&loader->scratch, op->words + 1, op->count - 1, sizeof *words);
    words[1] = op->type;
    words[2] = op->id;
    SpirvOp inner = {op->words[3] & SpvOpCodeMask, op->count - 1, words, op->type, op->id};
    if (!decode_integer(loader, &inner) && !decode_composite(loader, &inner) &&
        !decode_float(loader, &inner))
        refuse(loader, "specializes with opcode %u, which the oracle doesn't run", inner.code);
}

bool decode_constant(Loader *loader, const SpirvOp *op)
{
    const char *refusal = op->type ? id_info(loader, op->type)->refusal : NULL;
    if (refusal) {
        id_info(loader, op->id)->refusal = refusal;
        return true;
    }
    switch (op->code) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        decode_scalar(loader, op, 1);
        return true;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstant:
    case SpvOpSpecConstant:
        decode_scalar(loader, op, (uint64_t)spirv_word(op, 4) << 32 | spirv_word(op, 3));
        return true;
    case SpvOpConstantNull:
        define_result(loader, op);
        return true;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        decode_construct(loader, op);
        return true;
    case SpvOpSpecConstantOp:
        decode_operation(loader, op);
        return true;
    default:
        return op->code == SpvOpUndef && decode_composite(loader, op);
    }
}
