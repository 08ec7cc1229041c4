/* Instructions that only choose among scalars (SPV 3.3.12). Most need no micro-operation: the
 * result is a list of its operands' registers. */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/registers.h"

void emit_copy(Loader *loader, uint32_t to, uint32_t from)
{
    emit(loader, (MicroOp){run_copy, to, {from}});
}

static void run_select(SubgroupRun *sub, const MicroOp *op)
{
    Reg *condition = reg(sub, op->in[0]), *out = reg(sub, op->out);
    Reg *yes = reg(sub, op->in[1]), *no = reg(sub, op->in[2]);
    LaneMask chosen = 0, doubtful = (condition->open | condition->advisory) & sub->active;
    COLLECT_LANES(chosen, lane, sub->active, condition->bits[lane])
    reg_copy(sub, out, yes, chosen);
    reg_copy(sub, out, no, sub->active & ~chosen);
    if (!doubtful)
        return;
    LaneMask same = 0, inexact = yes->open | yes->ranged | yes->advisory;
    inexact |= no->open | no->ranged | no->advisory;
    COLLECT_LANES(same, lane, doubtful & ~inexact, yes->bits[lane] == no->bits[lane])
    reg_taint(sub, out, condition, doubtful & ~same);
}

uint32_t emit_select(Loader *loader, uint32_t condition, uint32_t yes, uint32_t no)
{
    if (is_constant(loader, condition))
        return constant_in(loader, condition) ? yes : no;
    return emit_value(loader, (MicroOp){run_select, .in = {condition, yes, no}});
}

static void run_undefined_if(SubgroupRun *sub, const MicroOp *op)
{
    Reg *condition = reg(sub, op->in[0]), *out = reg(sub, op->out);
    LaneMask undefined = 0;
    reg_copy(sub, out, reg(sub, op->in[1]), sub->active);
    COLLECT_LANES(undefined, lane, sub->active & ~condition->open & ~out->open,
                  condition->bits[lane])
    if (undefined)
        reg_make_unspecified(
            sub, out, undefined,
            remark(sub->state, op->site, (RemarkKind)op->number, "%s", (const char *)op->detail));
    reg_taint(sub, out, condition, sub->active);
}

uint32_t emit_undefined_if(Loader *loader, uint32_t condition, uint32_t value, const char *text)
{
    if (is_constant(loader, condition) && !constant_in(loader, condition))
        return value;
    return emit_value(loader, (MicroOp){run_undefined_if, .in = {condition, value},
                                        .number = REMARK_OPERAND, .detail = text});
}

uint32_t emit_undefined(Loader *loader, const char *text)
{
    return emit_value(loader, (MicroOp){run_undefined_if, .in = {constant_register(loader, 1)},
                                        .number = REMARK_UNINITIALISED, .detail = text});
}

void decode_construct(Loader *loader, const SpirvOp *op)
{
    uint32_t count = 0;
    for (unsigned word = 3; word < op->count; word++)
        operand(loader, op, word);
    NewValue result = define_result(loader, op);
    for (unsigned word = 3; word < op->count; word++) {
        const IdInfo *part = operand(loader, op, word);
        for (uint32_t i = 0; i < scalars_in(part) && count < result.count; i++)
            result.registers[count++] = part->registers[i];
    }
    if (count != result.count)
        refuse_as_invalid(loader);
}

/* Where the part that the literal indices from `word` on name has its first scalar. */
static uint32_t find_part(Loader *loader, const SpirvOp *op, unsigned word, const ShaderType *type,
                          uint32_t scalar_count)
{
    uint32_t first = 0;
    for (; word < op->count && op->words[word] < type->count; word++) {
        uint32_t index = op->words[word];
        bool member = type->kind == SHADER_STRUCT;
        first += member ? type->members[index].first_scalar : index * type->element->scalar_count;
        type = member ? type->members[index].type : type->element;
    }
    if (word < op->count || type->scalar_count != scalar_count)
        refuse_as_invalid(loader);
    return first;
}

static void decode_extract(Loader *loader, const SpirvOp *op)
{
    const IdInfo *whole = operand(loader, op, 3);
    NewValue result = define_result(loader, op);
    uint32_t first = find_part(loader, op, 4, whole->type, result.count);
    if (!loader->failed)
        memcpy(result.registers, whole->registers + first, result.count * sizeof(uint32_t));
}

static void decode_insert(Loader *loader, const SpirvOp *op)
{
    const IdInfo *part = operand(loader, op, 3), *whole = operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    uint32_t first = find_part(loader, op, 5, result.type, scalars_in(part));
    for (uint32_t i = 0; i < result.count && !loader->failed; i++)
        result.registers[i] = i >= first && i - first < scalars_in(part)
                                  ? part->registers[i - first]
                                  : register_of(loader, whole, i);
}

static void decode_copy(Loader *loader, const SpirvOp *op)
{
    const IdInfo *value = operand(loader, op, 3);
    NewValue result = define_result(loader, op);
    for (uint32_t i = 0; i < result.count; i++)
        result.registers[i] = register_of(loader, value, i);
    IdInfo *copy = id_info(loader, op->id);
    if (result.type == value->type) {
        copy->target = value->target;
        copy->root = value->root;
        copy->coherent = value->coherent;
    }
}

static void decode_shuffle(Loader *loader, const SpirvOp *op)
{
    const IdInfo *a = operand(loader, op, 3), *b = operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    for (uint32_t i = 0; i < result.count && !loader->failed; i++) {
        uint32_t index = spirv_word(op, 5 + i);
        result.registers[i] = index == UINT32_MAX ? emit_undefined(loader, "names no component")
                              : index < scalars_in(a)
                                  ? a->registers[index]
                                  : register_of(loader, b, index - scalars_in(a));
    }
}

static void decode_select(Loader *loader, const SpirvOp *op)
{
    const IdInfo *condition = operand(loader, op, 3);
    const IdInfo *yes = operand(loader, op, 4), *no = operand(loader, op, 5);
    NewValue result = define_result(loader, op);
    for (uint32_t i = 0; i < result.count && !loader->failed; i++)
        result.registers[i] = emit_select(loader, register_of(loader, condition, i),
                                          register_of(loader, yes, i), register_of(loader, no, i));
}

static uint32_t compare_index(Loader *loader, SpvOp code, const IdInfo *index, uint32_t with)
{
    return emit_integer(loader, code, index->type->scalar, register_of(loader, index, 0),
                        constant_register(loader, with));
}

static void decode_dynamic(Loader *loader, const SpirvOp *op)
{
    static const char beyond[] = "names a component beyond the vector";
    bool inserts = op->code == SpvOpVectorInsertDynamic;
    const IdInfo *vector = operand(loader, op, 3), *part = operand(loader, op, 4);
    const IdInfo *index = inserts ? operand(loader, op, 5) : part;
    NewValue result = define_result(loader, op);
    uint32_t count = MIN(scalars_in(vector), (uint32_t)MAX_COMPONENTS);
    uint32_t outside = compare_index(loader, SpvOpUGreaterThanEqual, index, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t here = compare_index(loader, SpvOpIEqual, index, i);
        if (inserts)
            result.registers[i] =
                emit_select(loader, here, register_of(loader, part, 0), vector->registers[i]);
        else
            result.registers[0] =
                emit_select(loader, here, vector->registers[i], result.registers[0]);
    }
    for (uint32_t i = 0; i < (inserts ? count : 1); i++)
        result.registers[i] = emit_undefined_if(loader, outside, result.registers[i], beyond);
}

static void decode_undefined(Loader *loader, const SpirvOp *op)
{
    NewValue result = define_result(loader, op);
    uint32_t undefined = emit_undefined(loader, "is OpUndef, a value that was never set");
    for (uint32_t i = 0; i < result.count; i++)
        result.registers[i] = undefined;
}

bool decode_composite(Loader *loader, const SpirvOp *op)
{
    static const struct {
        SpvOp code;
        void (*decode)(Loader *, const SpirvOp *);
    } table[] = {
        {SpvOpCompositeConstruct, decode_construct},
        {SpvOpCompositeExtract, decode_extract},
        {SpvOpCompositeInsert, decode_insert},
        {SpvOpCopyObject, decode_copy},
        {SpvOpCopyLogical, decode_copy},
        {SpvOpVectorShuffle, decode_shuffle},
        {SpvOpSelect, decode_select},
        {SpvOpVectorExtractDynamic, decode_dynamic},
        {SpvOpVectorInsertDynamic, decode_dynamic},
        {SpvOpUndef, decode_undefined},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].code == op->code) {
            table[i].decode(loader, op);
            return true;
        }
    return false;
}
