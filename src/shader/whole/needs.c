/* The rules are those of Vulkan's appendix, Vulkan Environment for SPIR-V. */
#include "shader/whole/module.h"

#include "base/spirv_module.h"
#include "base/text.h"
#include "ir/cells.h"
#include "shader/reflection.h"

/* Every device has these, or their instructions and modes say what is needed. */
static const SpvCapability covered_capabilities[] = {
    SpvCapabilityMatrix,
    SpvCapabilityShader,
    SpvCapabilityDeviceGroup,
    SpvCapabilityInt64Atomics,
    SpvCapabilityAtomicFloat16AddEXT,
    SpvCapabilityAtomicFloat32AddEXT,
    SpvCapabilityAtomicFloat64AddEXT,
    SpvCapabilityAtomicFloat16MinMaxEXT,
    SpvCapabilityAtomicFloat32MinMaxEXT,
    SpvCapabilityAtomicFloat64MinMaxEXT,
    SpvCapabilityDotProductInputAll,
    SpvCapabilityDotProductInput4x8Bit,
    SpvCapabilityDotProductInput4x8BitPacked,
    SpvCapabilityGroups,
};

static bool is_switched_on(uint32_t capability)
{
    for (size_t i = 0; i < COUNT_OF(covered_capabilities); i++)
        if (covered_capabilities[i] == capability)
            return true;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (feature_info[feature].capability == capability ||
            feature_info[feature].mode.capability == capability)
            return true;
    return false;
}

static bool refuse_capability(Arena *arena, uint32_t capability, Error *error)
{
    Spirv alone = SPIRV_WORDS(SpvMagicNumber, SPIRV_VERSION(1, 0), 0, 1, 0,
                              2 << SpvWordCountShift | SpvOpCapability, capability);
    const char *text = spirv_disassemble(arena, alone, error);
    const char *line = text ? strstr(text, "OpCapability") : NULL;
    return line && error_set(error, "it has %s, which wavects doesn't switch on",
                             trim(arena_strdup(arena, line)));
}

static FeatureSet mode_needs(const SpirvOp *op)
{
    if (spirv_word(op, 2) == SpvExecutionModeLocalSizeId)
        return NEEDS(LOCAL_SIZE_ID);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const ExecutionMode *mode = &feature_info[feature].mode;
        if (mode->name && mode->mode == spirv_word(op, 2) && mode->operand == spirv_word(op, 3))
            return (FeatureSet)1 << feature;
    }
    return 0;
}

static bool is_atomic(SpvOp code)
{
    return (code >= SpvOpAtomicLoad && code <= SpvOpAtomicXor) || code == SpvOpAtomicFAddEXT ||
           code == SpvOpAtomicFMinEXT || code == SpvOpAtomicFMaxEXT;
}

static FeatureSet atomic_needs(const SpirvModule *module, const SpirvOp *op)
{
    const SpirvOp *pointer =
        spirv_definition(module, spirv_word(op, op->code == SpvOpAtomicStore ? 1 : 3));
    const SpirvOp *pointer_type = spirv_definition(module, pointer->type);
    bool shared = spirv_word(pointer_type, 2) == SpvStorageClassWorkgroup;
    ValueType type;
    if (!spirv_value_type(module, spirv_word(pointer_type, 3), &type))
        return 0;
    Combiner combiner = op->code == SpvOpAtomicFAddEXT ? COMBINE_ADD
                        : op->code > SpvOpAtomicXor    ? COMBINE_MIN
                                                       : COMBINE_NONE;
    return cell_needs(type.scalar, combiner, shared ? MEMORY_SHARED : MEMORY_BUFFER);
}

static bool is_constant(const SpirvModule *module, uint32_t id)
{
    return !spirv_definition(module, id)->function;
}

static FeatureSet instruction_needs(const SpirvModule *module, const SpirvOp *op)
{
    switch (op->code) {
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return mode_needs(op);
    case SpvOpExtension:
        return strcmp(spirv_string(op, 1), "SPV_AMD_shader_ballot") == 0 ? NEEDS(AMD_BALLOT) : 0;
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupNonUniformQuadBroadcast:
        return is_constant(module, spirv_word(op, 5)) ? 0 : NEEDS(DYNAMIC_BROADCAST);
    case SpvOpGroupNonUniformRotateKHR:
        return spirv_word(op, 6) ? NEEDS(ROTATE_CLUSTERED) : 0;
    default:
        return is_atomic(op->code) ? atomic_needs(module, op) : 0;
    }
}

bool whole_module_needs(Arena *arena, const WholeModule *module, FeatureSet *needs, Error *error)
{
    const FeatureSet by_layout[LAYOUT_COUNT] = {[LAYOUT_STANDARD_UNIFORMS] =
                                                    NEEDS(STANDARD_UNIFORM_LAYOUT),
                                                [LAYOUT_SCALAR] = NEEDS(SCALAR_LAYOUT)};
    const SpirvModule *parsed = spirv_parse(arena, module->spirv, error);
    if (!parsed)
        return false;
    Reflection reflection = reflect_module(arena, module->spirv);
    *needs = reflection.needs | by_layout[module->layout];
    for (size_t i = 0; i < reflection.use_count; i++)
        if (reflection.uses[i].operand.width)
            *needs |= scalar_info[reflection.uses[i].operand.scalar].needs;
    FOR_EACH_OP (op, parsed) {
        if (op->code == SpvOpCapability && !is_switched_on(spirv_word(op, 1)))
            return refuse_capability(arena, spirv_word(op, 1), error);
        *needs |= instruction_needs(parsed, op);
    }
    return true;
}
