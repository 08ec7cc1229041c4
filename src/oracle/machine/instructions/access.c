/* Loads and stores, a scalar at a time (SPV 3.3.8). The pointer is in[0], and what is stored in[1].
 */
#include "oracle/machine/datum.h"
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/load_store.h"
#include "oracle/machine/run/registers.h"

void run_forget(SubgroupRun *sub, const MicroOp *op)
{
    for (uint32_t i = 0; i < op->number; i++)
        reg_make_unspecified(sub, reg(sub, op->out + i), sub->active, 0);
    sub->workgroup->steps_left -= (int64_t)op->number;
}

static void read_register(SubgroupRun *sub, const MicroOp *op, Reg *from, LaneMask lanes,
                          const char *name)
{
    Reg *out = reg(sub, op->out);
    reg_copy(sub, out, from, lanes);
    FOR_EACH_LANE (lane, from->open & lanes)
        if (!reg_high(sub, out)[lane])
            reg_high(sub, out)[lane] = remark(sub->state, op->site, REMARK_UNINITIALISED,
                                              "reads %s before it has been given a value", name);
}

/* These two are for a place that is always the same. `detail` is the variable's name. */
static void run_load_register(SubgroupRun *sub, const MicroOp *op)
{
    read_register(sub, op, reg(sub, op->in[0]), sub->active, op->detail);
}

static void run_store_register(SubgroupRun *sub, const MicroOp *op)
{
    reg_assign(sub, reg(sub, op->out), reg(sub, op->in[1]), sub->active);
}

/* NULL if the pointer isn't into registers. */
static const MachineVariable *variable_of(const Machine *machine, uint64_t pointer)
{
    uint64_t number = (pointer & ~POINTER_OUT_OF_RANGE) >> POINTER_VARIABLE_SHIFT;
    return number < machine->variable_count && machine->variables[number].home == HOME_REGISTERS
               ? &machine->variables[number]
               : NULL;
}

/* 0 if it is out of range. */
static uint32_t register_at(const MachineVariable *variable, uint64_t pointer, uint64_t offset)
{
    offset += (uint32_t)pointer;
    return variable && !(pointer & POINTER_OUT_OF_RANGE) && offset < variable->size
               ? variable->index + (uint32_t)offset
               : 0;
}

static void access_wild_registers(SubgroupRun *sub, const MicroOp *op, unsigned lane, bool writes)
{
    RemarkId why = storage_wild_access(sub, op, lane, false);
    const MachineVariable *variable =
        variable_of(sub->state->machine, reg(sub, op->in[0])->bits[lane]);
    if (!writes)
        reg_make_unspecified(sub, reg(sub, op->out), lane_bit(lane), why);
    for (uint32_t i = 0; writes && variable && i < variable->size; i++) {
        Reg *r = reg(sub, variable->index + i);
        sub->doubts += !lanes_have(r->open, lane);
        sub->workgroup->steps_left--;
        reg_make_unspecified(sub, r, lane_bit(lane), why);
    }
}

/* Takes together the lanes that have one pointer. */
static void access_registers(SubgroupRun *sub, const MicroOp *op, bool writes)
{
    Reg *pointer = reg(sub, op->in[0]);
    LaneMask wild = pointer->open & sub->active;
    FOR_EACH_LANE (lane, wild)
        access_wild_registers(sub, op, lane, writes);
    for (LaneMask rest = sub->active & ~wild; rest;) {
        unsigned first = lanes_first(rest);
        LaneMask lanes = 0;
        COLLECT_LANES(lanes, lane, rest, pointer->bits[lane] == pointer->bits[first])
        rest &= ~lanes;
        const MachineVariable *variable = variable_of(sub->state->machine, pointer->bits[first]);
        uint32_t index = register_at(variable, pointer->bits[first], op->number);
        if (!index)
            stop_for_index(sub, op, first, variable ? variable->name : "a variable");
        else if (writes)
            reg_assign(sub, reg(sub, index), reg(sub, op->in[1]), lanes);
        else
            read_register(sub, op, reg(sub, index), lanes, variable->name);
    }
}

static void advise_on_load(SubgroupRun *sub, const MicroOp *op)
{
    Reg *pointer = reg(sub, op->in[0]);
    reg_advise(reg(sub, op->out), pointer->advisory & sub->active, pointer->advice);
}

static void advise_on_store(SubgroupRun *sub, const MicroOp *op)
{
    Reg *pointer = reg(sub, op->in[0]);
    if (pointer->advisory & sub->active)
        advise_everything(sub->state, pointer->advice);
}

static void run_load_indexed(SubgroupRun *sub, const MicroOp *op)
{
    access_registers(sub, op, false);
    advise_on_load(sub, op);
}

static void run_store_indexed(SubgroupRun *sub, const MicroOp *op)
{
    access_registers(sub, op, true);
    advise_on_store(sub, op);
}

static void run_load(SubgroupRun *sub, const MicroOp *op)
{
    Reg *pointer = reg(sub, op->in[0]), *out = reg(sub, op->out);
    reg_make_exact(out, sub->active);
    FOR_EACH_LANE (lane, sub->active & pointer->open)
        reg_make_unspecified(sub, out, lane_bit(lane), storage_wild_access(sub, op, lane, false));
    FOR_EACH_LANE (lane, sub->active & ~pointer->open) {
        StoragePlace place = storage_locate(sub, op, lane, false);
        Datum datum = place.storage ? storage_load(sub, op, lane, place)
                                    : unspecified_datum(sub->state->stop);
        out->bits[lane] = datum.bits;
        if (datum.certainty != VALUE_EXACT || datum.advice)
            reg_set(sub, out, lane, datum);
    }
    advise_on_load(sub, op);
}

static void run_store(SubgroupRun *sub, const MicroOp *op)
{
    Reg *pointer = reg(sub, op->in[0]), *value = reg(sub, op->in[1]);
    FOR_EACH_LANE (lane, sub->active & pointer->open)
        storage_wild_access(sub, op, lane, true);
    FOR_EACH_LANE (lane, sub->active & ~pointer->open) {
        StoragePlace place = storage_locate(sub, op, lane, true);
        if (place.storage)
            storage_store(
                sub, op, lane, place,
                datum_as_stored(sub->state, op->site, op->scalar, reg_get(sub, value, lane)));
    }
    advise_on_store(sub, op);
}

MicroOp access_through(Loader *loader, const IdInfo *pointer, Scalar scalar, bool writes)
{
    uint32_t storage = pointer->type->storage;
    MicroOp op = {.in = {register_of(loader, pointer, 0)}, scalar, scalar};
    if (pointer->type->kind != SHADER_POINTER)
        refuse_as_invalid(loader);
    if (storage_is_registers(storage))
        return op;
    note_memory_use(loader, pointer, (MemoryUse){true, writes, scalar_info[scalar].bytes});
    op.flags = (storage == SpvStorageClassPhysicalStorageBuffer ? ACCESS_BY_ADDRESS : 0) |
               (pointer->coherent ? ACCESS_COHERENT : 0);
    if (storage != SpvStorageClassWorkgroup && pointer->root &&
        !find_decoration(loader, loader->variables[pointer->root - 1].declaration->id, NO_MEMBER,
                         SpvDecorationAliased, NULL))
        loader->machine->views[loader->op - loader->module->ops] = pointer->root;
    if (storage == SpvStorageClassWorkgroup)
        op.flags |= ACCESS_SHARED;
    else if (!pointer->root || loader->variables[pointer->root - 1].element_count > 1)
        op.flags |= ACCESS_ANY_BUFFER;
    return op;
}

typedef struct {
    Loader *loader;
    const IdInfo *pointer;
    uint32_t memory_operands;
    const uint32_t *stored; /* NULL for a load */
    uint32_t *loaded, count, done;
} Transfer;

static void aim_at_registers(Loader *loader, MicroOp *op, bool writes)
{
    uint64_t pointer = constant_in(loader, op->in[0]);
    const MachineVariable *variable = variable_of(loader->machine, pointer);
    uint32_t index =
        is_constant(loader, op->in[0]) ? register_at(variable, pointer, op->number) : 0;
    if (!index) {
        op->run = writes ? run_store_indexed : run_load_indexed;
        return;
    }
    op->run = writes ? run_store_register : run_load_register;
    *(writes ? &op->out : &op->in[0]) = index;
    op->detail = variable->name;
}

static void transfer_scalar(void *context, const ShaderType *leaf, size_t offset)
{
    Transfer *transfer = context;
    Loader *loader = transfer->loader;
    bool writes = transfer->stored != NULL;
    uint32_t index = transfer->done++;
    if (index >= transfer->count || loader->failed)
        return;
    MicroOp op = access_through(loader, transfer->pointer, leaf->scalar, writes);
    if (storage_is_registers(transfer->pointer->type->storage)) {
        op.number = index;
        aim_at_registers(loader, &op, writes);
    } else {
        op.number = offset;
        op.run = writes ? run_store : run_load;
        if (transfer->memory_operands & SpvMemoryAccessNonPrivatePointerMask)
            op.flags |= ACCESS_COHERENT;
    }
    if (writes) {
        op.in[1] = transfer->stored[index];
        emit(loader, op);
    } else {
        transfer->loaded[index] = emit_value(loader, op);
    }
}

static void emit_transfer(Transfer transfer)
{
    const ShaderType *type = transfer.pointer->target;
    if (type->scalar_count != transfer.count || !transfer.count)
        refuse_as_invalid(transfer.loader);
    if (spend(transfer.loader, type->size))
        shader_type_visit(type, type->size, transfer_scalar, &transfer);
}

void emit_store(Loader *loader, const IdInfo *pointer, const uint32_t *registers, uint32_t count,
                uint32_t memory_operands)
{
    emit_transfer((Transfer){loader, pointer, memory_operands, registers, .count = count});
}

static void decode_copy_memory(Loader *loader, const SpirvOp *op)
{
    const IdInfo *to = operand(loader, op, 1), *from = operand(loader, op, 2);
    uint32_t count = from->target->scalar_count;
    if (!spend(loader, count))
        return;
    uint32_t *registers = ARENA_NEW(&loader->scratch, uint32_t, count);
    emit_transfer((Transfer){loader, from, spirv_word(op, 3), .loaded = registers, .count = count});
    emit_store(loader, to, registers, count, spirv_word(op, 3));
}

/* `number` is the alignment that the instruction claims (SPV, Memory Operands, Aligned). */
static void run_alignment_check(SubgroupRun *sub, const MicroOp *op)
{
    Reg *pointer = reg(sub, op->in[0]);
    FOR_EACH_LANE (lane, sub->active & ~pointer->open & ~sub->unsure)
        if (pointer->bits[lane] % op->number)
            stop_run(sub->state,
                     remark(sub->state, op->site, REMARK_UNDEFINED,
                            "uses an address that is not aligned to the %u bytes that it claims",
                            (unsigned)op->number));
}

/* `word` is that of the memory operands, whose first literal is the alignment. */
static void check_alignment(Loader *loader, const SpirvOp *op, const IdInfo *pointer, unsigned word)
{
    if (pointer->type->storage == SpvStorageClassPhysicalStorageBuffer &&
        spirv_word(op, word) & SpvMemoryAccessAlignedMask && spirv_word(op, word + 1))
        emit(loader, (MicroOp){run_alignment_check, .in = {register_of(loader, pointer, 0)},
                               .number = spirv_word(op, word + 1)});
}

bool decode_access(Loader *loader, const SpirvOp *op)
{
    if (op->code == SpvOpLoad) {
        const IdInfo *pointer = operand(loader, op, 3);
        check_alignment(loader, op, pointer, 4);
        NewValue result = define_result(loader, op);
        emit_transfer((Transfer){loader, pointer, spirv_word(op, 4), .loaded = result.registers,
                                 .count = result.count});
    } else if (op->code == SpvOpStore) {
        const IdInfo *pointer = operand(loader, op, 1), *value = operand(loader, op, 2);
        check_alignment(loader, op, pointer, 3);
        emit_store(loader, pointer, value->registers, scalars_in(value), spirv_word(op, 3));
    } else if (op->code == SpvOpCopyMemory) {
        decode_copy_memory(loader, op);
    } else {
        return false;
    }
    return true;
}
