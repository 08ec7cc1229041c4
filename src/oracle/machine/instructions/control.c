/* Decodes branches, calls and phis (SPV 3.3.9, 3.3.17), and has the barriers (3.3.20). */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/flow.h"
#include "oracle/machine/run/ordering.h"
#include "oracle/machine/run/registers.h"

/* `number` is the memory semantics, and `flags` the Distance that its scope reaches. */
static void run_memory_barrier(SubgroupRun *sub, const MicroOp *op)
{
    order_fence(sub, (uint32_t)op->number, op->flags);
}

static void run_subgroup_barrier(SubgroupRun *sub, const MicroOp *op)
{
    RemarkId reliance = flow_reliance(sub, op);
    if (reliance)
        advise_everything(sub->state, reliance);
    order_fence(sub, (uint32_t)op->number, op->flags);
    order_subgroup_barrier(sub);
}

/* Every invocation of the workgroup must come to it (SPV, OpControlBarrier). */
static void run_workgroup_barrier(SubgroupRun *sub, const MicroOp *op)
{
    MachineState *state = sub->state;
    if (sub->unsure) {
        RemarkId doubt = sub->lanes[lanes_first(sub->unsure)].doubt;
        stop_run(state, remark(state, op->site, REMARK_UNDEFINED,
                               "is a barrier that some invocations may not reach, because %s",
                               state->remarks[doubt - 1].text));
    } else if (sub->active != sub->present) {
        stop_run(state, remark(state, op->site, REMARK_UNDEFINED,
                               "is a barrier that invocation %u doesn't reach with the others",
                               sub->lanes[lanes_first(sub->present & ~sub->active)].invocation));
    }
    order_fence(sub, (uint32_t)op->number, op->flags);
    sub->status = SUBGROUP_AT_BARRIER;
}

static void decode_barrier(Loader *loader, const SpirvOp *op)
{
    bool control = op->code == SpvOpControlBarrier;
    MicroOp micro = {run_memory_barrier, .number = constant_operand(loader, op, control ? 3 : 2)};
    uint64_t memory_scope = constant_operand(loader, op, control ? 2 : 1);
    micro.flags = reach_of_scope(memory_scope);
    /* A barrier's own fence reaches no further than the barrier, unless its scope is wider. */
    if (!control || (memory_scope != SpvScopeWorkgroup && memory_scope != SpvScopeSubgroup))
        note_semantics(loader, (uint32_t)micro.number);
    if (control && constant_operand(loader, op, 1) == SpvScopeSubgroup) {
        micro.run = run_subgroup_barrier;
        loader->machine->needs_rejoining = loader->machine->interface.uses_subgroups = true;
    } else if (control) {
        micro.run = run_workgroup_barrier;
    }
    emit(loader, micro);
}

static BasicBlock *own_block(Loader *loader, const SpirvOp *op)
{
    return block_named(loader, op->function, op->block->id);
}

static void decode_merge(Loader *loader, const SpirvOp *op)
{
    BasicBlock *block = own_block(loader, op);
    BasicBlock *merge = block_named(loader, op->function, spirv_word(op, 1));
    block->merge = merge;
    merge->header = merge->header ? merge->header : block;
    if (op->code == SpvOpLoopMerge) {
        BasicBlock *continue_target = block_named(loader, op->function, spirv_word(op, 2));
        block->continue_target = continue_target;
        continue_target->header = block;
    }
    emit(loader, (MicroOp){op->code == SpvOpLoopMerge ? run_loop_merge : run_selection_merge,
                           .detail = block});
}

/* Edges fill registers of their own, so that the phis of a block all change at once. */
static void decode_phi(Loader *loader, const SpirvOp *op)
{
    NewValue result = define_fresh_result(loader, op);
    uint32_t first = new_registers(loader, result.count);
    uint32_t *incoming = ARENA_NEW(&loader->scratch, uint32_t, result.count);
    for (uint32_t i = 0; i < result.count && !loader->failed; i++) {
        incoming[i] = first + i;
        emit_copy(loader, result.registers[i], incoming[i]);
    }
    id_info(loader, op->id)->incoming = incoming;
}

static void copy_value(Loader *loader, const IdInfo *to, const IdInfo *from, MicroFunction *run)
{
    for (uint32_t i = 0; !loader->failed && i < scalars_in(to); i++)
        emit(loader, (MicroOp){run, to->registers[i], {register_of(loader, from, i)}});
}

static void decode_call(Loader *loader, const SpirvOp *op)
{
    const SpirvOp *function = require_function(loader, spirv_word(op, 3));
    if (!function)
        return;
    unsigned word = 4;
    for (const SpirvOp *next = function + 1; !next->block && next->code != SpvOpFunctionEnd; next++)
        if (next->code == SpvOpFunctionParameter)
            copy_value(loader, id_info(loader, next->id), operand(loader, op, word++), run_copy);
    emit(loader, (MicroOp){run_call, .detail = first_block(loader, function)});
    define_fresh_result(loader, op);
    copy_value(loader, id_info(loader, op->id), id_info(loader, function->id), run_copy);
}

bool decode_flow(Loader *loader, const SpirvOp *op)
{
    if (op->code == SpvOpSelectionMerge || op->code == SpvOpLoopMerge)
        decode_merge(loader, op);
    else if (op->code == SpvOpPhi)
        decode_phi(loader, op);
    else if (op->code == SpvOpFunctionCall)
        decode_call(loader, op);
    else if (op->code == SpvOpControlBarrier || op->code == SpvOpMemoryBarrier)
        decode_barrier(loader, op);
    else
        return false;
    return true;
}

static void add_edge(Loader *loader, const SpirvOp *op, unsigned word, uint64_t literal)
{
    BasicBlock *block = own_block(loader, op);
    *ARENA_PUSH(loader->arena, block->edges, block->edge_count) =
        (BranchEdge){block_named(loader, op->function, spirv_word(op, word)), literal};
}

static void decode_choice(Loader *loader, const SpirvOp *op)
{
    const IdInfo *choice = operand(loader, op, 1);
    bool wide = scalar_info[choice->type->scalar].bits == 64, is_switch = op->code == SpvOpSwitch;
    add_edge(loader, op, 2, 0);
    if (!is_switch)
        add_edge(loader, op, 3, 0);
    for (unsigned word = 3; is_switch && word + wide + 1 < op->count; word += 2 + wide) {
        uint64_t literal = op->words[word] | (wide ? (uint64_t)op->words[word + 1] << 32 : 0);
        add_edge(loader, op, word + wide + 1, literal & scalar_all_ones(choice->type->scalar));
    }
    emit(loader,
         (MicroOp){is_switch ? run_switch : run_conditional_branch,
                   .in = {register_of(loader, choice, 0)}, .detail = own_block(loader, op)});
}

/* A lane that became unsure in the function may return more than once. */
static void run_return_value(SubgroupRun *sub, const MicroOp *op)
{
    size_t depth = sub->depth - 1;
    while (sub->constructs[depth].kind != CONSTRUCT_CALL)
        depth--;
    LaneMask again = sub->constructs[depth].merging.lanes & sub->active;
    Reg *out = reg(sub, op->out), *value = reg(sub, op->in[0]);
    reg_copy(sub, out, value, sub->active & ~again);
    reg_assign(sub, out, value, again);
}

bool decode_terminator(Loader *loader, const SpirvOp *op)
{
    if (op->code == SpvOpBranch) {
        add_edge(loader, op, 1, 0);
        emit(loader, (MicroOp){run_branch, .detail = own_block(loader, op)});
    } else if (op->code == SpvOpBranchConditional || op->code == SpvOpSwitch) {
        decode_choice(loader, op);
    } else if (op->code == SpvOpReturn || op->code == SpvOpReturnValue) {
        if (op->code == SpvOpReturnValue)
            copy_value(loader, id_info(loader, op->function->id), operand(loader, op, 1),
                       run_return_value);
        own_block(loader, op)->returns = true;
        emit(loader, (MicroOp){run_return});
    } else if (op->code == SpvOpUnreachable) {
        emit(loader, (MicroOp){run_unreachable});
    } else {
        return false;
    }
    return true;
}
