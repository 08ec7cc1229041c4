#include "spot.h"

#include "origin.h"

static const char *const operand_names[] = {"x", "a", "b"};

unsigned spot_index(const Spot *spot, unsigned index)
{
    return index < 2 ? index ^ spot->swapped : index;
}

SpirvOp *spot_operand(const Spot *spot, unsigned index)
{
    SpirvOp *operand = operand_of(spot->module, spot->op, spot_index(spot, index));
    ValueType type;
    return operand && spirv_value_type(spot->module, operand->type, &type) ? operand : NULL;
}

static const char *yes_or_no(bool truth)
{
    return truth ? "yes" : "no";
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

static const char *type_of(const SpirvModule *module, const SpirvOp *op)
{
    ValueType type;
    if (!spirv_value_type(module, op->type, &type))
        return "none";
    return type_name(type, arena_alloc(module->arena, TYPE_NAME_SIZE, 1));
}

static const char *type_fact(const Spot *spot)
{
    const SpirvOp *operand = spot_operand(spot, 0);
    return type_of(spot->module, operand ? operand : spot->op);
}

/* Which operand of the path's start it is. */
static const char *is_fact(const Spot *spot)
{
    for (unsigned i = 0; spot->start && i < COUNT_OF(operand_names); i++)
        if (is_same_value(spot->module, spot->op, spot_operand(spot->start, i)))
            return operand_names[i];
    return "none";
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
    bool accesses = op->code == SpvOpLoad || is_atomic(op);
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

/* The barriers and atomics before it in its block. */
static const char *follows_fact(const Spot *spot)
{
    const char *text = "";
    for (const SpirvOp *op = spot->op->block; op < spot->op; op++)
        if ((is_between(op, SpvOpControlBarrier, SpvOpMemoryBarrier) || is_atomic(op)) &&
            !strstr(text, opcode_name(op->code)))
            text = arena_printf(spot->module->arena, "%s%s/", text, opcode_name(op->code));
    return text;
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

FACT(op_fact, instruction_name(spot->module, spot->op))
FACT(result_fact, type_of(spot->module, spot->op))
FACT(from_fact, ancestry_of(spot->module, spot->op))
FACT(feeds_fact, roles_of(spot->module, spot->uses, spot->use))
FACT(side_fact, spot->use.index < COUNT_OF(operand_names) ? operand_names[spot->use.index] : "none")
FACT(beside_fact, yes_or_no(spot->start && spot->start->op->block == spot->op->block))
FACT(loop_part_fact, loop_part(spot->module, spot->op))
FACT(copies_fact,
     arena_printf(spot->module->arena, "%u", inlined_copies(spot->module, spot->op->function)))
FACT(x_fact, origin_name(spot->module, spot_operand(spot, 0)))
FACT(a_fact, argument_origin(spot, 1))
FACT(b_fact, argument_origin(spot, 2))
FACT(x_uniform_fact, uniformity(spot, 0))
FACT(a_uniform_fact, uniformity(spot, 1))
FACT(within_fact, nesting_of(spot->module, spot->op).within)
FACT(after_fact, nesting_of(spot->module, spot->op).after)
FACT(callee_fact,
     yes_or_no(spot->op->function->id != spirv_find(spot->module, SpvOpEntryPoint)->words[2]))

static const Fact facts[] = {
    {"op", op_fact},
    {"mode", mode_fact},
    {"type", type_fact},
    {"result", result_fact},
    {"x", x_fact},
    {"a", a_fact},
    {"b", b_fact},
    {"x-uniform", x_uniform_fact},
    {"a-uniform", a_uniform_fact},
    {"from", from_fact},
    {"is", is_fact},
    {"beside", beside_fact},
    {"memory", memory_fact},
    {"holds", holds_fact, OF_CODE},
    {"within", within_fact, OF_CODE},
    {"after", after_fact, OF_CODE},
    {"loop-part", loop_part_fact, OF_CODE},
    {"follows", follows_fact, OF_CODE},
    {"leaves", leaves_fact, OF_CODE},
    {"callee", callee_fact, OF_CODE},
    {"copies", copies_fact, OF_CODE},
    {"movable", movable_fact, OF_CODE},
    {"ballot-beside", ballot_beside_fact, OF_CODE},
    {"feeds", feeds_fact, OF_USE},
    {"side", side_fact, OF_USE},
    {"reads-size", reads_size_fact},
    {"variables", variables_fact},
    {"shape", shape_fact},
    {"sizing", sizing_fact},
};

const Fact *fact_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (strcmp(facts[i].name, name) == 0)
            return &facts[i];
    return NULL;
}
