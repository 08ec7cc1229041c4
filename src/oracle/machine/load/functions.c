/* Functions, their blocks and the edges between them. */
#include "oracle/machine/instructions/instructions.h"

static bool is_parameter_or_line(const SpirvOp *op)
{
    return op->code != SpvOpLabel && op->code != SpvOpFunctionEnd;
}

const SpirvOp *require_function(Loader *loader, uint32_t id)
{
    const SpirvOp *function = spirv_definition(loader->module, id);
    IdInfo *info = id_info(loader, id);
    if (function->code != SpvOpFunction) {
        refuse_as_invalid(loader);
        return NULL;
    }
    if (info->queued)
        return function;
    info->queued = true;
    define_fresh_result(loader, function);
    for (const SpirvOp *op = function + 1; is_parameter_or_line(op); op++)
        if (op->code == SpvOpFunctionParameter)
            define_fresh_result(loader, op);
    *ARENA_PUSH(&loader->scratch, loader->functions, loader->function_count) = function;
    return function;
}

BasicBlock *block_named(Loader *loader, const SpirvOp *function, uint32_t id)
{
    const SpirvOp *label = spirv_definition(loader->module, id);
    IdInfo *info = id_info(loader, id);
    if (label->code != SpvOpLabel || label->function != function)
        refuse_as_invalid(loader);
    if (!info->block)
        info->block = ARENA_NEW(loader->arena, BasicBlock, 1);
    return info->block;
}

BasicBlock *first_block(Loader *loader, const SpirvOp *function)
{
    const SpirvOp *op = function + 1;
    while (is_parameter_or_line(op))
        op++;
    return block_named(loader, function, op->id);
}

static void add_phi_moves(Loader *loader, const SpirvOp *phi, unsigned word)
{
    const IdInfo *result = id_info(loader, phi->id), *value = operand(loader, phi, word);
    const BasicBlock *from = block_named(loader, phi->function, phi->words[word + 1]);
    const BasicBlock *to = id_info(loader, phi->block->id)->block;
    for (size_t e = 0; e < from->edge_count && spend(loader, 1); e++) {
        BranchEdge *edge = &from->edges[e];
        for (uint32_t i = 0; edge->target == to && i < scalars_in(result) && spend(loader, 4); i++)
            *ARENA_PUSH(loader->arena, edge->moves, edge->move_count) =
                (RegisterMove){result->incoming[i], register_of(loader, value, i)};
    }
}

typedef struct {
    BasicBlock **blocks; /* room for all of the function's */
    uint32_t mark;
} BlockSearch;

/* Marks the blocks of the header's construct that `start` leads to. Returns whether any of them
 * leaves it other than by its merge block. */
static bool search_construct(Loader *loader, BlockSearch *search, const BasicBlock *header,
                             BasicBlock *start)
{
    size_t count = 0;
    bool escapes = false;
    start->mark = ++search->mark;
    search->blocks[count++] = start;
    while (count) {
        const BasicBlock *block = search->blocks[--count];
        escapes |= block->returns;
        for (size_t i = 0; i < block->edge_count && spend(loader, 1); i++) {
            BasicBlock *next = block->edges[i].target;
            if (next == header->merge || next->mark == search->mark)
                continue;
            if (next->header && next->header != next && next->header->mark != search->mark) {
                escapes = true;
            } else {
                next->mark = search->mark;
                search->blocks[count++] = next;
            }
        }
    }
    return escapes;
}

static bool falls_through(Loader *loader, BlockSearch *search, const BasicBlock *header)
{
    for (size_t i = 0; i < header->edge_count && spend(loader, header->edge_count); i++) {
        BasicBlock *start = header->edges[i].target;
        if (start->header)
            continue;
        search_construct(loader, search, header, start);
        for (size_t other = 0; other < header->edge_count; other++)
            if (header->edges[other].target != start &&
                header->edges[other].target->mark == search->mark)
                return true;
    }
    return false;
}

/* What needs the whole function to have been decoded. */
static void link_function(Loader *loader, const SpirvOp *function, size_t block_count)
{
    BlockSearch search = {ARENA_NEW(&loader->scratch, BasicBlock *, block_count)};
    for (const SpirvOp *op = function; op->code != SpvOpFunctionEnd && !loader->failed; op++) {
        loader->op = op;
        BasicBlock *block = op->block ? id_info(loader, op->block->id)->block : NULL;
        for (unsigned word = 3; op->code == SpvOpPhi && word + 1 < op->count; word += 2)
            add_phi_moves(loader, op, word);
        if (block && op->code == SpvOpSelectionMerge)
            block->escapes = search_construct(loader, &search, block, block);
        if (block && op->code == SpvOpSwitch)
            block->falls_through = falls_through(loader, &search, block);
    }
}

static bool is_line(const Loader *loader, const SpirvOp *op)
{
    return op->code == SpvOpLine || op->code == SpvOpNoLine || is_non_semantic(loader, op);
}

void decode_function(Loader *loader, const SpirvOp *function)
{
    bool in_block = false;
    size_t block_count = 0;
    const SpirvOp *op = function + 1;
    for (; op->code != SpvOpFunctionEnd && !loader->failed; op++) {
        loader->op = op;
        if (is_line(loader, op) || (op->code == SpvOpFunctionParameter && !block_count))
            continue;
        if (in_block == (op->code == SpvOpLabel)) {
            refuse_as_invalid(loader);
        } else if (op->code == SpvOpLabel) {
            block_named(loader, function, op->id)->first_op = (uint32_t)loader->machine->op_count;
            block_count++;
            in_block = true;
        } else if (decode_terminator(loader, op)) {
            in_block = false;
        } else if (!decode_instruction(loader, op)) {
            refuse_instruction(loader, op);
        }
    }
    if (in_block || !block_count)
        refuse_as_invalid(loader);
    link_function(loader, function, block_count);
}
