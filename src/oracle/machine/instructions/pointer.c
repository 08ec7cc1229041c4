/* Access chains, and the length of an unsized array (SPV 3.3.8). */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/ceiling.h"
#include "oracle/machine/run/registers.h"
#include "oracle/machine/run/storage.h"

/* An index of in[1] steps of `number` from the pointer in[0]. in[2] is the count of elements, or 0
 * if only the end of the memory bounds them. Indices are signed (SPV, OpAccessChain). */
enum { INDEX_BY_ADDRESS = 1, INDEX_MAY_BE_NEGATIVE = 2, INDEX_OF_BUFFERS = 4 };

static inline uint64_t indexed(const MicroOp *op, uint64_t pointer, uint64_t bits, uint64_t count)
{
    int64_t index = scalar_to_signed(op->scalar, bits);
    uint64_t moved = pointer + (uint64_t)index * op->number;
    if (op->flags & INDEX_BY_ADDRESS)
        return moved;
    if (pointer & POINTER_OUT_OF_RANGE)
        return pointer;
    bool sane = index <= INT32_MAX && index >= (op->flags & INDEX_MAY_BE_NEGATIVE ? INT32_MIN : 0);
    bool same_variable = !((moved ^ pointer) >> POINTER_VARIABLE_SHIFT);
    if (sane && (count ? (uint64_t)index < count : same_variable))
        return moved;
    return POINTER_OUT_OF_RANGE | (pointer & ~(uint64_t)UINT32_MAX) | (uint32_t)index;
}

/* The furthest that an unspecified pointer can lead. Only a logical one has a ceiling. */
static void set_pointer_ceiling(SubgroupRun *sub, const MicroOp *op, unsigned lane, uint64_t count)
{
    uint64_t base = reg_ceiling(sub, reg(sub, op->in[0]), lane, SCALAR_U64);
    uint64_t index = reg_ceiling(sub, reg(sub, op->in[1]), lane, op->scalar);
    if (!op->flags)
        reg_set_ceiling(sub, reg(sub, op->out), lane, indexed(op, base, index, count));
}

/* VUID-RuntimeSpirv-StorageBufferArrayNonUniformIndexing-10136, and its like for uniform buffers.
 */
static void check_uniform_index(SubgroupRun *sub, const MicroOp *op, LaneMask lanes)
{
    const uint64_t *index = reg(sub, op->in[1])->bits;
    FOR_EACH_LANE (lane, lanes)
        if (index[lane] != index[lanes_first(lanes)])
            stop_run(sub->state, remark(sub->state, op->site, REMARK_UNDEFINED,
                                        "picks a buffer by an index that differs between lanes"));
}

/* An unspecified pointer keeps its variable, to say what a store through it may change. */
static void run_index(SubgroupRun *sub, const MicroOp *op)
{
    LaneMask lanes = reg_inherit_bits(sub, op, 2);
    const uint64_t *base = reg(sub, op->in[0])->bits, *index = reg(sub, op->in[1])->bits;
    uint64_t *out = reg(sub, op->out)->bits, count = reg(sub, op->in[2])->bits[0];
    FOR_EACH_LANE (lane, lanes)
        out[lane] = indexed(op, base[lane], index[lane], count);
    FOR_EACH_LANE (lane, sub->active & ~lanes) {
        out[lane] = base[lane];
        set_pointer_ceiling(sub, op, lane, count);
    }
    if (op->flags & INDEX_OF_BUFFERS)
        check_uniform_index(sub, op, lanes & ~sub->unsure);
}

typedef struct {
    uint32_t pointer;
    const ShaderType *target;
    bool in_registers, by_address;
    bool of_buffers; /* it points to an array of them */
} ChainEnd;

static void add_index(Loader *loader, ChainEnd *end, MicroOp op, uint32_t count)
{
    op.run = run_index;
    op.in[0] = end->pointer;
    op.flags |= (end->by_address ? INDEX_BY_ADDRESS : 0) | (end->of_buffers ? INDEX_OF_BUFFERS : 0);
    if (is_constant(loader, op.in[1]) && is_constant(loader, end->pointer)) {
        end->pointer = constant_register(loader, indexed(&op, constant_in(loader, end->pointer),
                                                         constant_in(loader, op.in[1]), count));
    } else if (op.in[1]) {
        op.in[2] = constant_register(loader, count);
        end->pointer = emit_value(loader, op);
    }
}

static void step_into(Loader *loader, const SpirvOp *op, unsigned word, ChainEnd *end)
{
    const ShaderType *type = end->target;
    const IdInfo *index = operand(loader, op, word);
    if (type->kind == SHADER_STRUCT && constant_operand(loader, op, word) < type->count) {
        const ShaderMember *member = &type->members[constant_operand(loader, op, word)];
        uint32_t offset = end->in_registers ? member->first_scalar : member->offset;
        add_index(loader, end,
                  (MicroOp){.in = {0, constant_register(loader, offset)}, SCALAR_U64, .number = 1},
                  0);
        end->target = member->type;
    } else if (type->kind >= SHADER_VECTOR && type->kind <= SHADER_ARRAY) {
        uint64_t stride = end->of_buffers     ? (uint64_t)1 << POINTER_VARIABLE_SHIFT
                          : end->in_registers ? type->element->scalar_count
                                              : type->stride;
        add_index(loader, end,
                  (MicroOp){.in = {0, register_of(loader, index, 0)},
                            index->type->scalar,
                            .number = stride},
                  type->count);
        end->target = type->element;
    } else {
        refuse_as_invalid(loader);
    }
    end->of_buffers = false;
}

static void decode_chain(Loader *loader, const SpirvOp *op, bool has_element)
{
    const IdInfo *base = operand(loader, op, 3);
    uint32_t storage = base->type->storage;
    ChainEnd end = {register_of(loader, base, 0), base->target, storage_is_registers(storage),
                    storage == SpvStorageClassPhysicalStorageBuffer};
    end.of_buffers =
        base->root && loader->variables[base->root - 1].element_count &&
        base->target ==
            id_info(loader, loader->variables[base->root - 1].declaration->id)->target &&
        base->target->kind == SHADER_ARRAY;
    if (has_element) {
        const IdInfo *element = operand(loader, op, 4);
        add_index(loader, &end,
                  (MicroOp){.in = {0, register_of(loader, element, 0)},
                            element->type->scalar,
                            .flags = INDEX_MAY_BE_NEGATIVE,
                            .number = base->type->stride ? base->type->stride : base->target->size},
                  0);
    }
    for (unsigned word = 4 + has_element; word < op->count && !loader->failed; word++)
        step_into(loader, op, word, &end);
    NewValue result = define_result(loader, op);
    if (result.type->kind != SHADER_POINTER || result.type->storage != storage)
        refuse_as_invalid(loader);
    result.registers[0] = end.pointer;
    IdInfo *info = id_info(loader, op->id);
    info->target = end.target;
    info->root = base->root;
    info->coherent =
        base->coherent ||
        id_info(loader, spirv_definition(loader->module, spirv_word(op, 3))->type)->coherent;
}

/* `number` is where the array starts, and in[1] its stride. */
static void run_array_length(SubgroupRun *sub, const MicroOp *op)
{
    FOR_EACH_LANE (lane, reg_inherit_bits(sub, op, 1)) {
        const Storage *storage = storage_of_variable(sub, reg(sub, op->in[0])->bits[lane]);
        uint64_t size = storage && storage->size > op->number ? storage->size - op->number : 0;
        reg(sub, op->out)->bits[lane] = (uint32_t)(size / reg(sub, op->in[1])->bits[lane]);
    }
}

static void decode_array_length(Loader *loader, const SpirvOp *op)
{
    const IdInfo *block = operand(loader, op, 3);
    const ShaderType *type = block->target;
    NewValue result = define_result(loader, op);
    uint32_t index = spirv_word(op, 4);
    if (type->kind != SHADER_STRUCT || index >= type->count ||
        type->members[index].type->kind != SHADER_ARRAY) {
        refuse_as_invalid(loader);
        return;
    }
    const ShaderMember *array = &type->members[index];
    uint32_t stride = constant_register(loader, array->type->stride);
    result.registers[0] = emit_value(
        loader, (MicroOp){run_array_length, .in = {register_of(loader, block, 0), stride},
                          .number = array->offset});
}

bool decode_pointer(Loader *loader, const SpirvOp *op)
{
    if (op->code == SpvOpAccessChain || op->code == SpvOpInBoundsAccessChain)
        decode_chain(loader, op, false);
    else if (op->code == SpvOpPtrAccessChain || op->code == SpvOpInBoundsPtrAccessChain)
        decode_chain(loader, op, true);
    else if (op->code == SpvOpArrayLength)
        decode_array_length(loader, op);
    else
        return false;
    return true;
}
