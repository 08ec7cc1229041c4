/* Atomics (SPV 3.3.18). The pointer is in[0], the operand in[1] and the comparator in[2]. */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/atomic_cell.h"
#include "oracle/machine/run/ordering.h"
#include "oracle/machine/run/replay.h"

typedef struct AtomicInstruction {
    AtomicAction action;
    Combiner combiner;
    uint32_t id; /* 0 for a store */
    bool used;   /* its result is */
    Distance scope;
    uint32_t semantics;
} AtomicInstruction;

/* Where atomics order other accesses, a lane must not go on before the one whose value it found. */
static bool must_wait(SubgroupRun *sub, const AtomicCell *cell, const RecordedResult *recorded)
{
    if (!recorded || !sub->state->machine->fenced[cell->place.storage->class] ||
        atomic_cell_has_held(sub->state, cell, recorded->bits[0]))
        return false;
    bool forced = sub->forced;
    sub->forced = false;
    return !forced;
}

/* Returns false if it must wait. */
static bool run_lane(SubgroupRun *sub, const MicroOp *op, unsigned lane)
{
    const AtomicInstruction *atomic = op->detail;
    MachineState *state = sub->state;
    AtomicRequest request = {
        atomic->action,
        atomic->combiner,
        op->scalar,
        reg_get(sub, reg(sub, op->in[1]), lane),
        reg_get(sub, reg(sub, op->in[2]), lane),
        atomic->used,
        atomic->used && state->results ? replay_peek(sub, op, lane, atomic->id) : NULL,
    };
    Datum result;
    if (lanes_have(reg(sub, op->in[0])->open, lane)) {
        result = unspecified_datum(storage_wild_access(sub, op, lane, true));
    } else {
        StoragePlace place = storage_locate(sub, op, lane, true);
        AtomicCell *cell =
            place.storage ? atomic_cell_at(sub, op, lane, place, atomic->scope) : NULL;
        if (cell && must_wait(sub, cell, request.recorded))
            return false;
        result = cell ? atomic_cell_apply(sub, op, lane, cell, &request)
                      : unspecified_datum(state->stop);
    }
    reg_set(sub, reg(sub, op->out), lane, result);
    sub->lanes[lane].atomics += atomic->used;
    sub->lanes[lane].results_taken += atomic->used;
    return true;
}

static void run_atomic(SubgroupRun *sub, const MicroOp *op)
{
    const AtomicInstruction *atomic = op->detail;
    Reg *pointer = reg(sub, op->in[0]);
    if (pointer->advisory & sub->active)
        advise_everything(sub->state, pointer->advice);
    if (semantics_release(atomic->semantics) && !sub->atomic_done)
        order_fence(sub, atomic->semantics, atomic->scope);
    FOR_EACH_LANE (lane, sub->active & ~sub->atomic_done)
        if (!sub->state->stopped && run_lane(sub, op, lane))
            sub->atomic_done |= lane_bit(lane);
    if (sub->atomic_done != sub->active) {
        sub->status = SUBGROUP_AT_ATOMIC;
        sub->next = op;
        return;
    }
    sub->atomic_done = 0;
    sub->forced = false;
    if (semantics_acquire(atomic->semantics))
        order_fence(sub, atomic->semantics, atomic->scope);
}

typedef enum {
    TAKES_OPERAND,
    TAKES_NEGATED,
    TAKES_ONE,
    TAKES_MINUS_ONE,
    TAKES_NOTHING
} AtomicOperand;

static const struct AtomicOpcode {
    SpvOp code;
    AtomicAction action;
    Combiner combiner;
    ScalarKind kind; /* KIND_COUNT for that of the pointer's target */
    AtomicOperand takes;
} atomic_opcodes[] = {
    {SpvOpAtomicLoad, ATOMIC_LOAD, COMBINE_NONE, KIND_COUNT, TAKES_NOTHING},
    {SpvOpAtomicStore, ATOMIC_EXCHANGE, COMBINE_NONE, KIND_COUNT},
    {SpvOpAtomicExchange, ATOMIC_EXCHANGE, COMBINE_NONE, KIND_COUNT},
    {SpvOpAtomicCompareExchange, ATOMIC_COMPARE_EXCHANGE, COMBINE_NONE, KIND_UNSIGNED},
    {SpvOpAtomicIIncrement, ATOMIC_COMBINE, COMBINE_ADD, KIND_UNSIGNED, TAKES_ONE},
    {SpvOpAtomicIDecrement, ATOMIC_COMBINE, COMBINE_ADD, KIND_UNSIGNED, TAKES_MINUS_ONE},
    {SpvOpAtomicIAdd, ATOMIC_COMBINE, COMBINE_ADD, KIND_UNSIGNED},
    {SpvOpAtomicISub, ATOMIC_COMBINE, COMBINE_ADD, KIND_UNSIGNED, TAKES_NEGATED},
    {SpvOpAtomicSMin, ATOMIC_COMBINE, COMBINE_MIN, KIND_SIGNED},
    {SpvOpAtomicUMin, ATOMIC_COMBINE, COMBINE_MIN, KIND_UNSIGNED},
    {SpvOpAtomicSMax, ATOMIC_COMBINE, COMBINE_MAX, KIND_SIGNED},
    {SpvOpAtomicUMax, ATOMIC_COMBINE, COMBINE_MAX, KIND_UNSIGNED},
    {SpvOpAtomicAnd, ATOMIC_COMBINE, COMBINE_AND, KIND_UNSIGNED},
    {SpvOpAtomicOr, ATOMIC_COMBINE, COMBINE_OR, KIND_UNSIGNED},
    {SpvOpAtomicXor, ATOMIC_COMBINE, COMBINE_XOR, KIND_UNSIGNED},
    {SpvOpAtomicFAddEXT, ATOMIC_COMBINE, COMBINE_ADD, KIND_FLOAT},
    {SpvOpAtomicFMinEXT, ATOMIC_COMBINE, COMBINE_MIN, KIND_FLOAT},
    {SpvOpAtomicFMaxEXT, ATOMIC_COMBINE, COMBINE_MAX, KIND_FLOAT},
};

void note_semantics(Loader *loader, uint32_t semantics)
{
    for (MemoryClass class = 0; class < MEMORY_CLASSES; class ++)
        loader->machine->fenced[class] |=
            semantics_cover(semantics, class) &&
            (semantics_release(semantics) || semantics_acquire(semantics));
}

static uint32_t operand_register(Loader *loader, const SpirvOp *op, unsigned word,
                                 AtomicOperand takes, Scalar scalar)
{
    if (takes >= TAKES_ONE)
        return constant_register(loader, takes == TAKES_MINUS_ONE ? scalar_all_ones(scalar) : 1);
    uint32_t value = register_of(loader, operand(loader, op, word), 0);
    return takes == TAKES_NEGATED ? emit_integer(loader, SpvOpSNegate, scalar, value, 0) : value;
}

static void decode_opcode(Loader *loader, const SpirvOp *op, const struct AtomicOpcode *opcode)
{
    unsigned word = op->code == SpvOpAtomicStore ? 1 : 3;
    bool compares = opcode->action == ATOMIC_COMPARE_EXCHANGE;
    const IdInfo *pointer = operand(loader, op, word);
    Scalar scalar = pointer->target->scalar;
    if (opcode->kind != KIND_COUNT)
        scalar = scalar_of(opcode->kind, scalar_info[scalar].bits);
    if (pointer->target->kind != SHADER_SCALAR || scalar == SCALAR_COUNT ||
        storage_is_registers(pointer->type->storage)) {
        refuse(loader, "has an atomic on what is not a scalar in a buffer or in shared memory");
        return;
    }
    uint64_t scope = constant_operand(loader, op, word + 1);
    AtomicInstruction *atomic = ARENA_NEW(loader->arena, AtomicInstruction, 1);
    *atomic = (AtomicInstruction){opcode->action, opcode->combiner, op->id,
                                  .scope = reach_of_scope(scope),
                                  .semantics = (uint32_t)constant_operand(loader, op, word + 2)};
    note_semantics(loader, atomic->semantics);
    *ARENA_PUSH(&loader->scratch, loader->atomics, loader->atomic_count) = atomic;

    MicroOp micro = access_through(loader, pointer, scalar, true);
    micro.run = run_atomic;
    micro.flags |= ACCESS_COHERENT;
    micro.detail = atomic;
    micro.in[1] = operand_register(loader, op, word + 3 + compares, opcode->takes, scalar);
    micro.in[2] = compares ? register_of(loader, operand(loader, op, word + 5), 0) : 0;
    uint32_t result = emit_value(loader, micro);
    if (op->id)
        define_result(loader, op).registers[0] = result;
}

bool decode_atomic(Loader *loader, const SpirvOp *op)
{
    for (size_t i = 0; i < COUNT_OF(atomic_opcodes); i++)
        if (atomic_opcodes[i].code == op->code) {
            decode_opcode(loader, op, &atomic_opcodes[i]);
            return true;
        }
    return false;
}

void finish_atomics(Loader *loader)
{
    ShaderInterface *interface = &loader->machine->interface;
    uint32_t *ids = ARENA_NEW(loader->arena, uint32_t, loader->atomic_count);
    for (size_t i = 0; i < loader->atomic_count; i++) {
        AtomicInstruction *atomic = loader->atomics[i];
        atomic->used = atomic->id && id_info(loader, atomic->id)->used;
        if (atomic->used)
            ids[interface->recorded_atomic_count++] = atomic->id;
    }
    interface->recorded_atomics = ids;
    /* Without an atomic whose result is used, nothing can learn of a release. */
    if (!interface->recorded_atomic_count)
        memset(loader->machine->fenced, 0, sizeof loader->machine->fenced);
}
