#include "origin.h"

#include <fnmatch.h>

/* How many arithmetic instructions in a row a value is traced through. */
enum { MOST_STEPS = 4 };

const SpirvOp *loaded_variable(const SpirvModule *module, const SpirvOp *op)
{
    const SpirvOp *pointer = op->code == SpvOpLoad ? module->definitions[op->words[3]] : NULL;
    return pointer && pointer->code == SpvOpVariable ? pointer : NULL;
}

const SpirvOp *feeding_store(const SpirvModule *module, const SpirvOp *load, unsigned *store_count)
{
    const SpirvOp *variable = loaded_variable(module, load), *last = NULL;
    *store_count = 0;
    for (const SpirvOp *op = module->ops; variable && op < module->end; op++)
        if (op->code == SpvOpStore && op->words[1] == variable->id) {
            last = op < load || op->function != load->function ? op : last;
            ++*store_count;
        }
    return last;
}

/* Looks through variables that are stored once, and through copies and changes of type. */
static const SpirvOp *source_of(const SpirvModule *module, const SpirvOp *op)
{
    unsigned stores;
    const SpirvOp *store = feeding_store(module, op, &stores);
    if (store && stores == 1)
        return source_of(module, module->definitions[store->words[2]]);
    bool converts = is_between(op, SpvOpConvertFToU, SpvOpFConvert) || op->code == SpvOpBitcast ||
                    op->code == SpvOpCompositeConstruct || op->code == SpvOpCopyObject;
    return converts ? source_of(module, operand_of(module, op, 0)) : op;
}

static const char *builtin_name(const SpirvModule *module, const SpirvOp *variable)
{
    static const struct {
        SpvBuiltIn builtin;
        const char *name;
    } names[] = {
        {SpvBuiltInSubgroupSize, "size"},      {SpvBuiltInSubgroupLocalInvocationId, "lane"},
        {SpvBuiltInSubgroupId, "subgroup"},    {SpvBuiltInNumSubgroups, "subgroups"},
        {SpvBuiltInSubgroupEqMask, "eq-mask"}, {SpvBuiltInSubgroupGeMask, "ge-mask"},
        {SpvBuiltInSubgroupGtMask, "gt-mask"}, {SpvBuiltInSubgroupLeMask, "le-mask"},
        {SpvBuiltInSubgroupLtMask, "lt-mask"}, {SpvBuiltInWorkgroupId, "workgroup"},
    };
    for (const SpirvOp *op = module->ops; op < variable; op++)
        if (op->code == SpvOpDecorate && op->words[1] == variable->id &&
            op->words[2] == SpvDecorationBuiltIn)
            for (size_t i = 0; i < COUNT_OF(names); i++)
                if (names[i].builtin == op->words[3])
                    return names[i].name;
    return "input";
}

const char *memory_name(const SpirvModule *module, const SpirvOp *pointer)
{
    while (pointer->code == SpvOpAccessChain)
        pointer = module->definitions[pointer->words[3]];
    switch (module->definitions[pointer->type]->words[2]) {
    case SpvStorageClassInput:
        return builtin_name(module, pointer);
    case SpvStorageClassPushConstant:
        return "push";
    case SpvStorageClassWorkgroup:
        return "shared";
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        return "variable";
    default:
        return "buffer";
    }
}

const char *origin_name(const SpirvModule *module, const SpirvOp *op)
{
    if (!op)
        return "none";
    op = source_of(module, op);
    if (is_between(op, SpvOpConstantTrue, SpvOpConstantNull))
        return "literal";
    if (is_between(op, SpvOpSpecConstantTrue, SpvOpSpecConstantOp))
        return "spec";
    return op->code == SpvOpLoad ? memory_name(module, module->definitions[op->words[3]])
                                 : opcode_name(op->code);
}

bool is_uniform(const SpirvModule *module, const SpirvOp *op)
{
    op = source_of(module, op);
    if (op->code == SpvOpVariable)
        return fnmatch("@(push|buffer|workgroup|size|subgroup*)", memory_name(module, op),
                       FNM_EXTMATCH) == 0;
    if (spirv_has_group_operation(op->code))
        return op->words[SPIRV_GROUP_OPERATION_WORD] == SpvGroupOperationReduce;
    if (is_between(op, SpvOpGroupNonUniformAll, SpvOpGroupNonUniformBallot))
        return true;
    if (op->code == SpvOpPhi || op->code == SpvOpFunctionCall ||
        op->code == SpvOpFunctionParameter || op->code >= SpvOpAtomicLoad)
        return false;
    for (unsigned i = 0; operand_of(module, op, i); i++)
        if (!is_uniform(module, operand_of(module, op, i)))
            return false;
    return true;
}

static const char *phi_name(const SpirvOp *phi)
{
    return is_loop_phi(phi) ? "carried" : "merged";
}

static const char *trace_back(const SpirvModule *module, SpirvOp *value, unsigned steps)
{
    SpirvOp *op = producer_of(module, value), *operand;
    if (!is_arithmetic(op))
        return arena_printf(module->arena, "%s/",
                            op->code == SpvOpPhi ? phi_name(op) : origin_name(module, op));
    const char *text = arena_printf(module->arena, "%s/", instruction_name(module, op));
    for (unsigned i = 0; steps && (operand = operand_of(module, op, i)); i++)
        text = arena_printf(module->arena, "%s%s", text, trace_back(module, operand, steps - 1));
    return text;
}

const char *ancestry_of(const SpirvModule *module, SpirvOp *value)
{
    return trace_back(module, value, MOST_STEPS);
}

/* Whether one way leaves the innermost loop, at once or at the end of the next block. */
static bool is_loop_exit(const SpirvModule *module, const SpirvOp *branch)
{
    const SpirvOp *loop = nesting_of(module, branch).innermost_loop;
    for (unsigned word = 2; loop && word < 4; word++) {
        const SpirvOp *end = block_end(module->definitions[branch->words[word]]);
        if (branch->words[word] == loop->words[1] ||
            (end->code == SpvOpBranch && end->words[1] == loop->words[1]))
            return true;
    }
    return false;
}

/* NULL for an operand of plain arithmetic. */
static const char *role_name(const SpirvModule *module, Use use)
{
    const SpirvOp *user = use.user;
    switch (user->code) {
    case SpvOpAccessChain:
        return "address";
    case SpvOpBranchConditional:
        return is_loop_exit(module, user) ? "exit" : "branch";
    case SpvOpSwitch:
        return "switch";
    case SpvOpStore:
        return memory_name(module, module->definitions[user->words[1]]);
    case SpvOpPhi:
        return phi_name(user);
    case SpvOpSelect:
        return use.index == 0 ? "select" : NULL;
    default:
        if (is_arithmetic(user))
            return NULL;
        return is_atomic(user) ? "atomic" : use.index == 0 ? "operand" : "argument";
    }
}

static const char *trace_forward(const SpirvModule *module, const Uses *uses, Use use,
                                 unsigned steps)
{
    const char *role = role_name(module, use), *text = "";
    if (role)
        return arena_printf(module->arena, "%s/", role);
    const Uses *next = &uses[use.user->id];
    for (size_t i = 0; steps && i < next->count; i++) {
        const char *more = trace_forward(module, uses, next->items[i], steps - 1);
        if (!strstr(text, more))
            text = arena_printf(module->arena, "%s%s", text, more);
    }
    return text;
}

const char *roles_of(const SpirvModule *module, const Uses *uses, Use use)
{
    return trace_forward(module, uses, use, MOST_STEPS);
}
