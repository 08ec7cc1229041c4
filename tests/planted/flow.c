#include "flow.h"

enum { MOST_LEVELS_COMPARED = 6 };

unsigned first_operand_word(const SpirvOp *op)
{
    if (spirv_has_group_operation(op->code) || op->code == SpvOpExtInst)
        return 5;
    if (is_between(op, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap) ||
        op->code == SpvOpGroupNonUniformRotateKHR)
        return 4;
    return is_atomic(op) ? 6 : op->type ? 3 : op->count;
}

bool is_loop_phi(const SpirvOp *op)
{
    return op->code == SpvOpPhi && block_end(op->block)->code == SpvOpLoopMerge;
}

static unsigned phi_word(const SpirvModule *module, const SpirvOp *phi, unsigned index)
{
    bool swapped = is_loop_phi(phi) && module->definitions[phi->words[4]] >= phi->block;
    return 3 + 2 * (index < 2 ? index ^ swapped : index);
}

static unsigned unbounded_word(const SpirvModule *module, const SpirvOp *op, unsigned index)
{
    switch (op->code) {
    case SpvOpPhi:
        return phi_word(module, op, index);
    case SpvOpStore:
        return index == 0 ? 2 : 0;
    case SpvOpBranchConditional:
    case SpvOpSwitch:
        return index == 0 ? 1 : 0;
    case SpvOpCompositeExtract:
    case SpvOpLoad:
    case SpvOpArrayLength:
        return index == 0 ? 3 : 0;
    case SpvOpVectorShuffle:
    case SpvOpCompositeInsert:
        return index < 2 ? 3 + index : 0;
    case SpvOpVariable:
        return 0;
    default:
        return first_operand_word(op) + index;
    }
}

unsigned operand_word(const SpirvModule *module, const SpirvOp *op, unsigned index)
{
    unsigned word = op->block ? unbounded_word(module, op, index) : 0;
    return word < op->count ? word : 0;
}

SpirvOp *operand_of(const SpirvModule *module, const SpirvOp *op, unsigned index)
{
    unsigned word = operand_word(module, op, index);
    return word ? module->definitions[op->words[word]] : NULL;
}

static bool changes_only_signedness(const SpirvModule *module, const SpirvOp *op)
{
    ValueType from, to;
    return op->code == SpvOpBitcast && spirv_value_type(module, op->type, &to) &&
           spirv_value_type(module, module->definitions[op->words[3]]->type, &from) &&
           from.width == to.width && !scalar_is_float(from.scalar) && !scalar_is_float(to.scalar);
}

/* What was put in as that member, or NULL. */
static SpirvOp *member_of(const SpirvModule *module, SpirvOp *composite, uint32_t member)
{
    composite = producer_of(module, composite);
    if (composite->code == SpvOpCompositeInsert && composite->count == 6)
        return composite->words[5] == member
                   ? module->definitions[composite->words[3]]
                   : member_of(module, module->definitions[composite->words[4]], member);
    ValueType type;
    bool one_each =
        !spirv_value_type(module, composite->type, &type) || composite->count == 3 + type.width;
    return composite->code == SpvOpCompositeConstruct && one_each
               ? operand_of(module, composite, member)
               : NULL;
}

SpirvOp *producer_of(const SpirvModule *module, SpirvOp *value)
{
    SpirvOp *earlier = NULL;
    if (value->code == SpvOpCopyObject || changes_only_signedness(module, value))
        earlier = module->definitions[value->words[3]];
    else if (value->code == SpvOpCompositeExtract && value->count == 5)
        earlier = member_of(module, module->definitions[value->words[3]], value->words[4]);
    return earlier ? producer_of(module, earlier) : value;
}

bool is_arithmetic(const SpirvOp *op)
{
    return is_between(op, SpvOpVectorExtractDynamic, SpvOpTranspose) ||
           is_between(op, SpvOpConvertFToU, SpvOpBitCount) || op->code == SpvOpExtInst;
}

bool is_commutative(const SpirvOp *op)
{
    return is_between(op, SpvOpIAdd, SpvOpFAdd) || is_between(op, SpvOpIMul, SpvOpFMul) ||
           is_between(op, SpvOpLogicalEqual, SpvOpLogicalAnd) ||
           is_between(op, SpvOpIEqual, SpvOpINotEqual) ||
           is_between(op, SpvOpBitwiseOr, SpvOpBitwiseAnd);
}

/* Two loads of one address count as one, whatever lies between them. */
static bool are_alike(const SpirvModule *module, SpirvOp *left, SpirvOp *right, unsigned levels)
{
    left = producer_of(module, left);
    right = producer_of(module, right);
    bool repeatable = is_arithmetic(left) || left->code == SpvOpAccessChain ||
                      (left->code == SpvOpLoad && left->block == right->block) ||
                      (left->code == SpvOpLoad && left->words[3] == spirv_word(right, 3));
    if (left == right || !repeatable || !levels || left->words[0] != right->words[0] ||
        left->type != right->type)
        return left == right;
    unsigned index = 0;
    for (unsigned word = 3; word < left->count; word++) {
        bool is_operand = word == operand_word(module, left, index);
        if (left->words[word] != right->words[word] &&
            !(is_operand && are_alike(module, module->definitions[left->words[word]],
                                      module->definitions[right->words[word]], levels - 1)))
            return false;
        index += is_operand;
    }
    return true;
}

bool is_same_value(const SpirvModule *module, SpirvOp *left, SpirvOp *right)
{
    return left && right && are_alike(module, left, right, MOST_LEVELS_COMPARED);
}

const Uses *index_uses(const SpirvModule *module)
{
    Uses *index = ARENA_NEW(module->arena, Uses, module->bound);
    FOR_EACH_OP (op, module) {
        if (producer_of(module, op) != op)
            continue;
        SpirvOp *operand;
        for (unsigned i = 0; (operand = operand_of(module, op, i)); i++) {
            Uses *uses = &index[producer_of(module, operand)->id];
            *ARENA_PUSH(module->arena, uses->items, uses->count) = (Use){op, i};
        }
    }
    return index;
}
