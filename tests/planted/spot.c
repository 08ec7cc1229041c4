#include "spot.h"

#include "base/text.h"

#include <fnmatch.h>

static bool is_between(const SpirvOp *op, SpvOp first, SpvOp last)
{
    return op->code >= first && op->code <= last;
}

unsigned first_operand_word(const SpirvOp *op)
{
    if (spirv_has_group_operation(op->code) || op->code == SpvOpExtInst)
        return 5;
    if (is_between(op, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap) ||
        op->code == SpvOpGroupNonUniformRotateKHR)
        return 4;
    return is_between(op, SpvOpAtomicExchange, SpvOpAtomicXor) ? 6 : op->type ? 3 : op->count;
}

static const SpirvOp *operand_of(const SpirvModule *module, const SpirvOp *op, unsigned index)
{
    bool literals_follow = op->code == SpvOpCompositeExtract || op->code == SpvOpLoad;
    unsigned word = first_operand_word(op) + index;
    if (word >= op->count || (index > 0 && literals_follow) || !op->block ||
        (index > 1 && (op->code == SpvOpVectorShuffle || op->code == SpvOpCompositeInsert)))
        return NULL;
    return module->definitions[op->words[word]];
}

const SpirvOp *spot_operand(const Spot *spot, unsigned index)
{
    const SpirvOp *operand = operand_of(spot->module, spot->op, index);
    ValueType type;
    return operand && spirv_value_type(spot->module, operand->type, &type) ? operand : NULL;
}

const SpirvOp *loaded_variable(const SpirvModule *module, const SpirvOp *op)
{
    const SpirvOp *pointer = op->code == SpvOpLoad ? module->definitions[op->words[3]] : NULL;
    return pointer && pointer->code == SpvOpVariable ? pointer : NULL;
}

/* The last store to the variable that comes before the load in the text. */
static const SpirvOp *feeding_store(const SpirvModule *module, const SpirvOp *load,
                                    unsigned *store_count)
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

/* Looks through variables that are stored once, and through changes of type. */
static const SpirvOp *source_of(const SpirvModule *module, const SpirvOp *op)
{
    unsigned stores;
    const SpirvOp *store = feeding_store(module, op, &stores);
    if (store && stores == 1)
        return source_of(module, module->definitions[store->words[2]]);
    bool converts = is_between(op, SpvOpConvertFToU, SpvOpFConvert) || op->code == SpvOpBitcast ||
                    op->code == SpvOpCompositeConstruct;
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

static const char *memory_name(const SpirvModule *module, const SpirvOp *pointer)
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

static const char *origin_name(const SpirvModule *module, const SpirvOp *op)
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

/* Whether a compiler can tell that all lanes have the same value. */
static bool is_uniform(const SpirvModule *module, const SpirvOp *op)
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

static const char *yes_or_no(bool truth)
{
    return truth ? "yes" : "no";
}

static const char *op_fact(const Spot *spot)
{
    static const char *const amd[] = {"", "SwizzleAMD", "SwizzleMaskedAMD", "WriteInvocationAMD",
                                      "MbcntAMD"};
    const SpirvOp *op = spot->op;
    const SpirvOp *set = op->code == SpvOpExtInst ? spot->module->definitions[op->words[3]] : NULL;
    return set && strcmp(spirv_string(set, 2), "SPV_AMD_shader_ballot") == 0
               ? amd[op->words[4]]
               : opcode_name(op->code);
}

static const char *mode_fact(const Spot *spot)
{
    static const char *const modes[] = {"reduce",
                                        "inclusive",
                                        "exclusive",
                                        "clustered",
                                        [SpvGroupOperationPartitionedReduceNV] =
                                            "partitioned-reduce",
                                        "partitioned-inclusive",
                                        "partitioned-exclusive"};
    return spirv_has_group_operation(spot->op->code)
               ? modes[spot->op->words[SPIRV_GROUP_OPERATION_WORD]]
               : "none";
}

static const char *type_fact(const Spot *spot)
{
    const SpirvOp *operand = spot_operand(spot, 0);
    ValueType type;
    if (!spirv_value_type(spot->module, operand ? operand->type : spot->op->type, &type))
        return "none";
    return type_name(type, arena_alloc(spot->module->arena, TYPE_NAME_SIZE, 1));
}

/* A literal argument gives its number. */
static const char *argument_origin(const Spot *spot, unsigned index)
{
    const SpirvOp *argument = spot_operand(spot, index);
    if (argument && argument->code == SpvOpConstant)
        return arena_printf(spot->module->arena, "%u", argument->words[3]);
    return origin_name(spot->module, argument);
}

static const char *uniformity(const Spot *spot, unsigned index)
{
    const SpirvOp *operand = spot_operand(spot, index);
    return yes_or_no(operand && is_uniform(spot->module, operand));
}

static const char *memory_fact(const Spot *spot)
{
    const SpirvOp *op = spot->op;
    bool accesses = op->code == SpvOpLoad || is_between(op, SpvOpAtomicExchange, SpvOpAtomicXor);
    return accesses ? memory_name(spot->module, spot->module->definitions[op->words[3]]) : "none";
}

/* What was last stored in the variable that a load reads, and where: "loop/if/SubgroupIAdd". */
static const char *holds_fact(const Spot *spot)
{
    unsigned stores;
    const SpirvOp *store = feeding_store(spot->module, spot->op, &stores);
    return store ? arena_printf(spot->module->arena, "%s%s", nesting_of(spot->module, store).within,
                                opcode_name(spot->module->definitions[store->words[2]]->code))
                 : "none";
}

/* Whether the spot could move to the end of its function's first block. */
static const char *movable_fact(const Spot *spot)
{
    const SpirvOp *operand = spot_operand(spot, 0), *entry = spot->op->function;
    while (entry->code != SpvOpLabel)
        entry++;
    unsigned stores;
    const SpirvOp *store = operand ? feeding_store(spot->module, operand, &stores) : NULL;
    if (store && stores == 1)
        operand = store;
    return yes_or_no(spot->op->block != entry &&
                     (!operand || !operand->block || operand->block == entry));
}

static const char *leaves_fact(const Spot *spot)
{
    const SpirvOp *end = block_end(spot->op),
                  *loop = nesting_of(spot->module, spot->op).innermost_loop;
    if (end->code == SpvOpReturn)
        return "return";
    if (loop && end->code == SpvOpBranch && end->words[1] == loop->words[1])
        return "break";
    return "no";
}

static const char *ballot_beside_fact(const Spot *spot)
{
    for (const SpirvOp *op = spot->op->block, *end = block_end(spot->op); op < end; op++)
        if (op != spot->op && op->code == SpvOpGroupNonUniformBallot)
            return "yes";
    return "no";
}

static const char *reads_size_fact(const Spot *spot)
{
    FOR_EACH_OP (op, spot->module)
        if (op->code == SpvOpDecorate && op->words[2] == SpvDecorationBuiltIn &&
            op->words[3] == SpvBuiltInSubgroupSize)
            return "yes";
    return "no";
}

static const char *variables_fact(const Spot *spot)
{
    unsigned count = 0;
    FOR_EACH_OP (op, spot->module)
        count += op->code == SpvOpVariable && op->block;
    return arena_printf(spot->module->arena, "%u", count);
}

static const char *shape_fact(const Spot *spot)
{
    const unsigned *size = spot->pipeline->local_size;
    return arena_printf(spot->module->arena, "%ux%ux%u", size[0], size[1], size[2]);
}

static const char *sizing_fact(const Spot *spot)
{
    const PipelineSpec *pipeline = spot->pipeline;
    if (pipeline->varying_size || !pipeline->required_size)
        return pipeline->varying_size ? "varying" : "default";
    return arena_printf(spot->module->arena, "%s%u", pipeline->full_subgroups ? "full" : "required",
                        pipeline->required_size);
}

#define FACT(name, text)                                                                           \
    static const char *name(const Spot *spot)                                                      \
    {                                                                                              \
        return text;                                                                               \
    }

FACT(x_fact, origin_name(spot->module, spot_operand(spot, 0)))
FACT(a_fact, argument_origin(spot, 1))
FACT(b_fact, argument_origin(spot, 2))
FACT(x_uniform_fact, uniformity(spot, 0))
FACT(a_uniform_fact, uniformity(spot, 1))
FACT(within_fact, nesting_of(spot->module, spot->op).within)
FACT(after_fact, nesting_of(spot->module, spot->op).after)
FACT(callee_fact,
     yes_or_no(spot->op->function->id != spirv_find(spot->module, SpvOpEntryPoint)->words[2]))

static const struct {
    const char *name;
    const char *(*fact)(const Spot *spot);
} facts[] = {
    {"op", op_fact},
    {"mode", mode_fact},
    {"type", type_fact},
    {"x", x_fact},
    {"a", a_fact},
    {"b", b_fact},
    {"x-uniform", x_uniform_fact},
    {"a-uniform", a_uniform_fact},
    {"memory", memory_fact},
    {"holds", holds_fact},
    {"within", within_fact},
    {"after", after_fact},
    {"leaves", leaves_fact},
    {"callee", callee_fact},
    {"movable", movable_fact},
    {"ballot-beside", ballot_beside_fact},
    {"reads-size", reads_size_fact},
    {"variables", variables_fact},
    {"shape", shape_fact},
    {"sizing", sizing_fact},
};

static bool clause_parse(Arena *arena, char *word, Clause *clause, Error *error)
{
    size_t length = strcspn(word, "!=");
    clause->negated = word[length] == '!';
    const char *globs = after_prefix(word + length + clause->negated, "=");
    if (!globs)
        return error_set(error, "'%s' is neither FACT=GLOB nor FACT!=GLOB", word);
    clause->glob = arena_printf(arena, "@(%s)", globs);
    word[length] = '\0';
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (strcmp(facts[i].name, word) == 0)
            clause->fact = facts[i].fact;
    return clause->fact || error_set(error, "there is no fact called '%s'", word);
}

bool trigger_parse(Arena *arena, const char *text, Trigger *trigger, Error *error)
{
    *trigger = (Trigger){0};
    if (!starts_with(text, "op="))
        return error_set(error, "a trigger starts with op=");
    for (char *rest = arena_strdup(arena, text), *word; (word = strsep(&rest, " "));)
        if (*word &&
            !clause_parse(arena, word, ARENA_PUSH(arena, trigger->clauses, trigger->count), error))
            return false;
    return true;
}

bool trigger_holds(const Trigger *trigger, const Spot *spot)
{
    if (!spot->op->block || spot->op->code == SpvOpPhi || spot->op->code == SpvOpVariable)
        return false;
    for (const Clause *c = trigger->clauses; c < trigger->clauses + trigger->count; c++)
        if ((fnmatch(c->glob, c->fact(spot), FNM_EXTMATCH | FNM_CASEFOLD) == 0) == c->negated)
            return false;
    return true;
}
