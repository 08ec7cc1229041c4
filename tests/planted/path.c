#include "path.h"

#include "origin.h"

#include <fnmatch.h>

bool is_path(const char *text)
{
    return fnmatch("@(x|a|b|user|other|twin|guard)*(.[xab])", text, FNM_EXTMATCH) == 0;
}

bool path_needs_use(const char *path)
{
    return fnmatch("@(user|other)*", path, FNM_EXTMATCH) == 0;
}

/* The latest earlier instruction of its block with the same opcode and first operand. */
static SpirvOp *twin_of(const Spot *spot)
{
    SpirvOp *operand = spot_operand(spot, 0);
    for (SpirvOp *op = spot->op - 1; op > spot->op->block; op--)
        if (op->code == spot->op->code && op->type == spot->op->type &&
            is_same_value(spot->module, operand_of(spot->module, op, 0), operand))
            return op;
    return NULL;
}

static SpirvOp *guard_of(const Spot *spot)
{
    const SpirvOp *merge = nesting_of(spot->module, spot->op).innermost;
    return merge && merge->code == SpvOpSelectionMerge ? operand_of(spot->module, merge + 1, 0)
                                                       : NULL;
}

/* Steps are told apart by their first letters. */
static SpirvOp *take_step(const Spot *spot, char letter)
{
    Use use = spot->use;
    switch (letter) {
    case 'u':
        return use.user;
    case 'o':
        return use.user && use.index < 2 ? operand_of(spot->module, use.user, !use.index) : NULL;
    case 't':
        return twin_of(spot);
    case 'g':
        return guard_of(spot);
    default:
        return operand_of(spot->module, spot->op,
                          spot_index(spot, letter == 'x'   ? 0
                                           : letter == 'a' ? 1
                                                           : 2));
    }
}

static int constancy(const SpirvModule *module, SpirvOp *value)
{
    return !producer_of(module, value)->block + is_uniform(module, value);
}

/* Compilers put the more constant operand second, so that patterns need only one order. */
static bool is_out_of_order(const SpirvModule *module, const SpirvOp *op)
{
    return is_commutative(op) && constancy(module, operand_of(module, op, 0)) >
                                     constancy(module, operand_of(module, op, 1));
}

static const SpirvOp *walk(const Spot *from, const char *path, Spot *to)
{
    SpirvOp *value = from->op;
    *to = *from;
    while (*path && (value = take_step(to, *path))) {
        to->op = producer_of(from->module, value);
        to->swapped = *path != 'u' && is_out_of_order(from->module, to->op);
        to->start = from;
        path += strcspn(path, ".");
        path += *path == '.';
    }
    return value;
}

bool path_follow(const Spot *from, const char *path, Spot *to)
{
    return walk(from, path, to) != NULL;
}

const SpirvOp *path_value(const Spot *from, const char *path)
{
    return walk(from, path, &(Spot){0});
}
