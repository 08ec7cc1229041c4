#include "shader/reflection.h"

#include "base/text.h"

/* The header defines this variable, so a second C file can include it only under another name. */
#define kDefaultMaxIdBound reflect_default_id_bound // NOLINT(readability-identifier-naming)
#include <spirv-tools/libspirv.h>

typedef struct {
    const SpirvModule *module;
    Reflection reflection;
    unsigned entry_points;
} Reflector;

static FeatureSet capability_needs(uint32_t capability)
{
    for (Feature feature = 0; capability && feature < FEATURE_COUNT; feature++)
        if (feature_info[feature].capability == capability)
            return (FeatureSet)1 << feature;
    return 0;
}

static void add_use(Reflector *reflector, GroupUse use)
{
    Reflection *reflection = &reflector->reflection;
    *ARENA_PUSH(reflector->module->arena, reflection->uses, reflection->use_count) = use;
}

static void note_built_in(Reflector *reflector, const char *name)
{
    Reflection *reflection = &reflector->reflection;
    for (size_t i = 0; i < reflection->use_count; i++)
        reflection->repeats_built_in |= strcmp(reflection->uses[i].name, name) == 0;
    add_use(reflector, (GroupUse){name});
}

static void note_decoration(Reflector *reflector, uint32_t decoration, uint32_t value)
{
    if (decoration == SpvDecorationBuiltIn && value == SpvBuiltInSubgroupSize)
        note_built_in(reflector, "SubgroupSize");
    if (decoration == SpvDecorationBuiltIn && value == SpvBuiltInSubgroupLocalInvocationId)
        note_built_in(reflector, "SubgroupLocalInvocationId");
    if ((decoration == SpvDecorationBinding && value > 1) ||
        (decoration == SpvDecorationDescriptorSet && value))
        reflector->reflection.foreign_bindings = true;
}

static const char *group_operation_name(uint32_t operation)
{
    static const char *const names[] = {
        [SpvGroupOperationReduce] = "Reduce",
        [SpvGroupOperationInclusiveScan] = "InclusiveScan",
        [SpvGroupOperationExclusiveScan] = "ExclusiveScan",
        [SpvGroupOperationClusteredReduce] = "ClusteredReduce",
        [SpvGroupOperationPartitionedReduceNV] = "PartitionedReduce",
        [SpvGroupOperationPartitionedInclusiveScanNV] = "PartitionedInclusiveScan",
        [SpvGroupOperationPartitionedExclusiveScanNV] = "PartitionedExclusiveScan",
    };
    return operation < COUNT_OF(names) && names[operation] ? names[operation] : "unknown";
}

static void note_group_instruction(Reflector *reflector, const SpirvOp *op, const char *name)
{
    const SpirvModule *module = reflector->module;
    GroupUse use = {name};
    unsigned operand_word = 4; /* after the type, the result and the scope */
    if (spirv_has_group_operation(op->code)) {
        use.name = arena_printf(module->arena, "%s %s", name,
                                group_operation_name(spirv_word(op, SPIRV_GROUP_OPERATION_WORD)));
        operand_word++;
    } else if (op->code == SpvOpGroupNonUniformPartitionNV) {
        use.name = "Partition"; /* its suffix changed from NV to EXT */
        operand_word--;         /* and it has no scope */
    } else if (op->code == SpvOpGroupNonUniformQuadSwap) {
        const SpirvOp *direction = spirv_definition(module, spirv_word(op, operand_word + 1));
        use.name =
            arena_printf(module->arena, "%s %u", name,
                         direction->code == SpvOpConstant ? spirv_word(direction, 3) : UINT32_MAX);
    }
    const SpirvOp *operand = spirv_definition(module, spirv_word(op, operand_word));
    if (spirv_value_type(module, operand->type, &use.operand))
        use.operand.scalar = scalar_without_sign(use.operand.scalar);
    add_use(reflector, use);
}

static void note_instruction(Reflector *reflector, const SpirvOp *op)
{
    const char *group_name = after_prefix(spvOpcodeString(op->code), "GroupNonUniform");
    if (op->code == SpvOpCapability)
        reflector->reflection.needs |= capability_needs(spirv_word(op, 1));
    else if (op->code == SpvOpEntryPoint)
        reflector->reflection.has_main = reflector->entry_points++ == 0 &&
                                         spirv_word(op, 1) == SpvExecutionModelGLCompute &&
                                         strcmp(spirv_string(op, 3), "main") == 0;
    else if (op->code == SpvOpDecorate)
        note_decoration(reflector, spirv_word(op, 2), spirv_word(op, 3));
    else if (group_name)
        note_group_instruction(reflector, op, group_name);
}

Reflection reflect_module(Arena *arena, Spirv spirv)
{
    Error error;
    Reflector reflector = {spirv_parse(arena, spirv, &error)};
    if (reflector.module)
        FOR_EACH_OP (op, reflector.module)
            note_instruction(&reflector, op);
    return reflector.reflection;
}
