/* The numbers are from SPIR-V 1.6, section 3. */
#include "shader/reflection.h"

#include "base/text.h"

/* The header defines this variable, so a second C file can include it only under another name. */
#define kDefaultMaxIdBound reflect_default_id_bound // NOLINT(readability-identifier-naming)
#include <spirv-tools/libspirv.h>

enum {
    OP_ENTRY_POINT = 15,
    OP_CAPABILITY = 17,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_CONSTANT = 43,
    OP_DECORATE = 71,
    OP_QUAD_SWAP = 366,
    OP_PARTITION = 5296,
    MODEL_COMPUTE = 5,
    DECORATION_BUILT_IN = 11,
    DECORATION_BINDING = 33,
    DECORATION_SET = 34,
    BUILT_IN_SIZE = 36,
    BUILT_IN_LANE = 41,
    ID_BOUND_WORD = 3,
};

typedef struct {
    ValueType type; /* that the id is, or that its value has */
    uint32_t constant;
} Definition;

typedef struct {
    Arena *arena;
    Reflection reflection;
    Definition *ids;
    unsigned entry_points;
} Reflector;

static FeatureSet capability_needs(uint32_t capability)
{
    for (Feature feature = 0; capability && feature < FEATURE_COUNT; feature++)
        if (feature_info[feature].capability == capability)
            return (FeatureSet)1 << feature;
    return 0;
}

static ValueType scalar_type(ScalarKind kind, uint32_t bits)
{
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (scalar_info[scalar].kind == kind && scalar_info[scalar].bits == bits)
            return (ValueType){scalar, 1, false};
    return (ValueType){0};
}

static Definition definition(const Reflector *reflector,
                             const spv_parsed_instruction_t *instruction)
{
    const uint32_t *words = instruction->words;
    switch (instruction->opcode) {
    case OP_TYPE_BOOL:
        return (Definition){scalar_type(KIND_BOOL, 1)};
    case OP_TYPE_INT:
        return (Definition){scalar_type(KIND_UNSIGNED, words[2])};
    case OP_TYPE_FLOAT:
        return (Definition){scalar_type(KIND_FLOAT, words[2])};
    case OP_TYPE_VECTOR:
        return (Definition){{reflector->ids[words[2]].type.scalar, words[3], false}};
    default:
        return (Definition){reflector->ids[instruction->type_id].type,
                            instruction->opcode == OP_CONSTANT ? words[3] : UINT32_MAX};
    }
}

static void add_use(Reflector *reflector, GroupUse use)
{
    *ARENA_PUSH(reflector->arena, reflector->reflection.uses, reflector->reflection.use_count) =
        use;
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
    if (decoration == DECORATION_BUILT_IN && value == BUILT_IN_SIZE)
        note_built_in(reflector, "SubgroupSize");
    if (decoration == DECORATION_BUILT_IN && value == BUILT_IN_LANE)
        note_built_in(reflector, "SubgroupLocalInvocationId");
    if ((decoration == DECORATION_BINDING && value > 1) || (decoration == DECORATION_SET && value))
        reflector->reflection.foreign_bindings = true;
}

static const char *group_operation_name(uint32_t operation)
{
    static const char *const names[] = {"Reduce",
                                        "InclusiveScan",
                                        "ExclusiveScan",
                                        "ClusteredReduce",
                                        [6] = "PartitionedReduce",
                                        "PartitionedInclusiveScan",
                                        "PartitionedExclusiveScan"};
    return operation < COUNT_OF(names) && names[operation] ? names[operation] : "unknown";
}

static void note_group_instruction(Reflector *reflector,
                                   const spv_parsed_instruction_t *instruction, const char *name)
{
    /* Its suffix changed from NV to EXT. */
    GroupUse use = {instruction->opcode == OP_PARTITION ? "Partition" : name};
    for (unsigned i = 0; i < instruction->num_operands; i++) {
        const spv_parsed_operand_t *operand = &instruction->operands[i];
        uint32_t word = instruction->words[operand->offset];
        if (operand->type == SPV_OPERAND_TYPE_GROUP_OPERATION)
            use.name = arena_printf(reflector->arena, "%s %s", name, group_operation_name(word));
        else if (operand->type == SPV_OPERAND_TYPE_ID && !use.operand.width)
            use.operand = reflector->ids[word].type;
        else if (operand->type == SPV_OPERAND_TYPE_ID && instruction->opcode == OP_QUAD_SWAP)
            use.name = arena_printf(reflector->arena, "%s %u", name, reflector->ids[word].constant);
    }
    add_use(reflector, use);
}

static spv_result_t note_instruction(void *context, const spv_parsed_instruction_t *instruction)
{
    static const char prefix[] = "GroupNonUniform";
    Reflector *reflector = context;
    const uint32_t *words = instruction->words;
    const char *name = spvOpcodeString(instruction->opcode);
    if (instruction->result_id)
        reflector->ids[instruction->result_id] = definition(reflector, instruction);
    if (instruction->opcode == OP_CAPABILITY)
        reflector->reflection.needs |= capability_needs(words[1]);
    else if (instruction->opcode == OP_ENTRY_POINT)
        reflector->reflection.has_main = reflector->entry_points++ == 0 &&
                                         words[1] == MODEL_COMPUTE &&
                                         strcmp((const char *)&words[3], "main") == 0;
    else if (instruction->opcode == OP_DECORATE && instruction->num_words > 3)
        note_decoration(reflector, words[2], words[3]);
    else if (starts_with(name, prefix))
        note_group_instruction(reflector, instruction, name + strlen(prefix));
    return SPV_SUCCESS;
}

Reflection reflect_module(Arena *arena, Spirv spirv)
{
    Reflector reflector = {arena, .ids = ARENA_NEW(arena, Definition, spirv.words[ID_BOUND_WORD])};
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_5);
    spvBinaryParse(context, &reflector, spirv.words, spirv.count, NULL, note_instruction, NULL);
    spvContextDestroy(context);
    return reflector.reflection;
}
