/* The feature table: how each feature is found on a device, switched on there, and asked for by a
 * shader, a C reproducer and an Amber script. Only target/vulkan/physical.c turns the Vulkan names
 * here into code; for the rest they are text. */
#pragma once

#include "base/lanes.h"

/* The structs that hold features. Each row: the name here; the type and sType, less their prefixes;
 * the minor version of Vulkan 1 that took it into the core, and the one whose own struct replaces
 * it; and FeatureStructInfo's fields.
 *
 * subgroupBroadcastDynamicId exists only in the struct of Vulkan 1.2, and a chain that has that one
 * must not have those that it replaced (VUID-VkDeviceCreateInfo-pNext-02830). */
#define FEATURE_STRUCT_TABLE(ROW)                                                                  \
    ROW(core12, Vulkan12Features, VULKAN_1_2_FEATURES, 2, NEVER, .repro_variable = "v12")          \
    ROW(storage16, 16BitStorageFeatures, 16BIT_STORAGE_FEATURES, 1, NEVER,                         \
        .repro_variable = "v11", .amber = "Storage16BitFeatures.")                                 \
    ROW(storage8, 8BitStorageFeatures, 8BIT_STORAGE_FEATURES, NEVER, 2, "VK_KHR_8bit_storage",     \
        .repro_variable = "v12", .amber = "Storage8BitFeatures.")                                  \
    ROW(narrow, ShaderFloat16Int8Features, SHADER_FLOAT16_INT8_FEATURES, NEVER, 2,                 \
        "VK_KHR_shader_float16_int8", .repro_variable = "v12", .amber = "Float16Int8Features.")    \
    ROW(extended, ShaderSubgroupExtendedTypesFeatures, SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES,    \
        NEVER, 2, "VK_KHR_shader_subgroup_extended_types", .repro_variable = "v12",                \
        .amber = "ShaderSubgroupExtendedTypesFeatures.")                                           \
    ROW(atomic64, ShaderAtomicInt64Features, SHADER_ATOMIC_INT64_FEATURES, NEVER, 2,               \
        "VK_KHR_shader_atomic_int64", .repro_variable = "v12")                                     \
    ROW(size, SubgroupSizeControlFeatures, SUBGROUP_SIZE_CONTROL_FEATURES, 3, NEVER,               \
        "VK_EXT_subgroup_size_control", .repro_type = 1000225002, .amber = "SubgroupSizeControl.") \
    ROW(uniform, ShaderSubgroupUniformControlFlowFeaturesKHR,                                      \
        SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR, NEVER, NEVER,                           \
        "VK_KHR_shader_subgroup_uniform_control_flow", .repro_type = 1000323000)                   \
    ROW(rotate, ShaderSubgroupRotateFeaturesKHR, SHADER_SUBGROUP_ROTATE_FEATURES_KHR, 4, NEVER,    \
        "VK_KHR_shader_subgroup_rotate", .repro_type = 1000416000)                                 \
    ROW(maximal, ShaderMaximalReconvergenceFeaturesKHR, SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR, \
        NEVER, NEVER, "VK_KHR_shader_maximal_reconvergence", .repro_type = 1000434000)             \
    ROW(maintenance4, Maintenance4Features, MAINTENANCE_4_FEATURES, 3, NEVER,                      \
        "VK_KHR_maintenance4", .repro_type = 1000413000)                                           \
    ROW(dot, ShaderIntegerDotProductFeatures, SHADER_INTEGER_DOT_PRODUCT_FEATURES, 3, NEVER,       \
        "VK_KHR_shader_integer_dot_product", .repro_type = 1000280000)                             \
    ROW(atomic_float, ShaderAtomicFloatFeaturesEXT, SHADER_ATOMIC_FLOAT_FEATURES_EXT, NEVER,       \
        NEVER, "VK_EXT_shader_atomic_float")                                                       \
    ROW(atomic_float2, ShaderAtomicFloat2FeaturesEXT, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT, NEVER,   \
        NEVER, "VK_EXT_shader_atomic_float2")                                                      \
    ROW(executable, PipelineExecutablePropertiesFeaturesKHR,                                       \
        PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, NEVER, NEVER,                                 \
        "VK_KHR_pipeline_executable_properties")

/* Each row: the constant's suffix, where a device states the feature, and FeatureInfo's other
 * fields. Results list features in this order, and a skip names the first that is missing.
 *
 *   OPERATIONS(bit)               VK_SUBGROUP_FEATURE_bit, in supportedOperations
 *   CORE(member)                  a member of VkPhysicalDeviceFeatures
 *   MEMBER(struct, member)        of a struct above
 *   PROMOTED(struct, member)      of that struct, or of Vulkan 1.2's
 *   FLOAT_CONTROL(member)         of VkPhysicalDeviceFloatControlsProperties
 *   COMPUTE_STAGE(struct, member) a property that is a set of stages
 *   EXTENSION(name)               an extension without a struct */
#define FEATURE_TABLE(ROW)                                                                         \
    ROW(BASIC, OPERATIONS(BASIC_BIT), .glsl = "GL_KHR_shader_subgroup_basic",                      \
        .capability = SpvCapabilityGroupNonUniform, .amber_operation = "basic")                    \
    ROW(VOTE, OPERATIONS(VOTE_BIT), .glsl = "GL_KHR_shader_subgroup_vote",                         \
        .capability = SpvCapabilityGroupNonUniformVote, .amber_operation = "vote")                 \
    ROW(ARITHMETIC, OPERATIONS(ARITHMETIC_BIT), .glsl = "GL_KHR_shader_subgroup_arithmetic",       \
        .capability = SpvCapabilityGroupNonUniformArithmetic, .amber_operation = "arithmetic")     \
    ROW(BALLOT, OPERATIONS(BALLOT_BIT), .glsl = "GL_KHR_shader_subgroup_ballot",                   \
        .capability = SpvCapabilityGroupNonUniformBallot, .amber_operation = "ballot")             \
    ROW(SHUFFLE, OPERATIONS(SHUFFLE_BIT), .glsl = "GL_KHR_shader_subgroup_shuffle",                \
        .capability = SpvCapabilityGroupNonUniformShuffle, .amber_operation = "shuffle")           \
    ROW(SHUFFLE_RELATIVE, OPERATIONS(SHUFFLE_RELATIVE_BIT),                                        \
        .glsl = "GL_KHR_shader_subgroup_shuffle_relative",                                         \
        .capability = SpvCapabilityGroupNonUniformShuffleRelative,                                 \
        .amber_operation = "shuffleRelative")                                                      \
    ROW(CLUSTERED, OPERATIONS(CLUSTERED_BIT), .glsl = "GL_KHR_shader_subgroup_clustered",          \
        .capability = SpvCapabilityGroupNonUniformClustered, .amber_operation = "clustered")       \
    ROW(QUAD, OPERATIONS(QUAD_BIT), .glsl = "GL_KHR_shader_subgroup_quad",                         \
        .capability = SpvCapabilityGroupNonUniformQuad, .amber_operation = "quad")                 \
    ROW(PARTITIONED, OPERATIONS(PARTITIONED_BIT_NV),                                               \
        .extension = "VK_NV_shader_subgroup_partitioned",                                          \
        .glsl = "GL_NV_shader_subgroup_partitioned",                                               \
        .capability = SpvCapabilityGroupNonUniformPartitionedNV)                                   \
    ROW(ROTATE, MEMBER(rotate, shaderSubgroupRotate), .intrinsics = true,                          \
        .capability = SpvCapabilityGroupNonUniformRotateKHR)                                       \
    ROW(ROTATE_CLUSTERED, MEMBER(rotate, shaderSubgroupRotateClustered), .second_member = true)    \
    ROW(AMD_BALLOT, EXTENSION("VK_AMD_shader_ballot"), .intrinsics = true)                         \
    ROW(EXT_BALLOT, EXTENSION("VK_EXT_shader_subgroup_ballot"), .glsl = "GL_ARB_shader_ballot",    \
        .glsl_rank = 1, .intrinsics = true, .capability = SpvCapabilitySubgroupBallotKHR)          \
    ROW(EXT_VOTE, EXTENSION("VK_EXT_shader_subgroup_vote"), .glsl = "GL_ARB_shader_group_vote",    \
        .capability = SpvCapabilitySubgroupVoteKHR)                                                \
    ROW(INT8, PROMOTED(narrow, shaderInt8), .glsl = "GL_EXT_shader_subgroup_extended_types_int8",  \
        .glsl_rank = 2, .capability = SpvCapabilityInt8)                                           \
    ROW(INT16, CORE(shaderInt16), .glsl = "GL_EXT_shader_subgroup_extended_types_int16",           \
        .glsl_rank = 2, .capability = SpvCapabilityInt16)                                          \
    ROW(INT64, CORE(shaderInt64), .glsl = "GL_EXT_shader_subgroup_extended_types_int64",           \
        .glsl_rank = 2, .capability = SpvCapabilityInt64)                                          \
    ROW(FLOAT16, PROMOTED(narrow, shaderFloat16),                                                  \
        .glsl = "GL_EXT_shader_subgroup_extended_types_float16", .glsl_rank = 2,                   \
        .capability = SpvCapabilityFloat16)                                                        \
    ROW(FLOAT64, CORE(shaderFloat64), .capability = SpvCapabilityFloat64)                          \
    ROW(STORAGE8, PROMOTED(storage8, storageBuffer8BitAccess),                                     \
        .capability = SpvCapabilityStorageBuffer8BitAccess)                                        \
    ROW(STORAGE16, MEMBER(storage16, storageBuffer16BitAccess),                                    \
        .capability = SpvCapabilityStorageBuffer16BitAccess)                                       \
    ROW(EXTENDED_TYPES, PROMOTED(extended, shaderSubgroupExtendedTypes),                           \
        .glsl = "GL_EXT_shader_explicit_arithmetic_types", .glsl_rank = 1)                         \
    ROW(DYNAMIC_BROADCAST, MEMBER(core12, subgroupBroadcastDynamicId), )                           \
    ROW(SIZE_CONTROL, MEMBER(size, subgroupSizeControl), )                                         \
    ROW(REQUIRED_SIZE, COMPUTE_STAGE(size, requiredSubgroupSizeStages), )                          \
    ROW(FULL_SUBGROUPS, MEMBER(size, computeFullSubgroups), .second_member = true)                 \
    ROW(UNIFORM_CONTROL_FLOW, MEMBER(uniform, shaderSubgroupUniformControlFlow),                   \
        .mode = {"SubgroupUniformControlFlowKHR", "SPV_KHR_subgroup_uniform_control_flow",         \
                 SpvExecutionModeSubgroupUniformControlFlowKHR})                                   \
    ROW(MAXIMAL_RECONVERGENCE, MEMBER(maximal, shaderMaximalReconvergence),                        \
        .mode = {"MaximallyReconvergesKHR", "SPV_KHR_maximal_reconvergence",                       \
                 SpvExecutionModeMaximallyReconvergesKHR})                                         \
    ROW(PRESERVE_F16, FLOAT_CONTROL(shaderSignedZeroInfNanPreserveFloat16),                        \
        .mode = FLOAT_MODE(SignedZeroInfNanPreserve, 16))                                          \
    ROW(PRESERVE_F32, FLOAT_CONTROL(shaderSignedZeroInfNanPreserveFloat32),                        \
        .mode = FLOAT_MODE(SignedZeroInfNanPreserve, 32))                                          \
    ROW(PRESERVE_F64, FLOAT_CONTROL(shaderSignedZeroInfNanPreserveFloat64),                        \
        .mode = FLOAT_MODE(SignedZeroInfNanPreserve, 64))                                          \
    ROW(BUFFER_ATOMIC64, PROMOTED(atomic64, shaderBufferInt64Atomics), )                           \
    ROW(SHARED_ATOMIC64, PROMOTED(atomic64, shaderSharedInt64Atomics), )                           \
    ROW(UNIFORM8, PROMOTED(storage8, uniformAndStorageBuffer8BitAccess),                           \
        .capability = SpvCapabilityUniformAndStorageBuffer8BitAccess)                              \
    ROW(UNIFORM16, MEMBER(storage16, uniformAndStorageBuffer16BitAccess),                          \
        .capability = SpvCapabilityUniformAndStorageBuffer16BitAccess)                             \
    ROW(PUSH8, PROMOTED(storage8, storagePushConstant8),                                           \
        .capability = SpvCapabilityStoragePushConstant8)                                           \
    ROW(PUSH16, MEMBER(storage16, storagePushConstant16),                                          \
        .capability = SpvCapabilityStoragePushConstant16)                                          \
    ROW(SCALAR_LAYOUT, MEMBER(core12, scalarBlockLayout), )                                        \
    ROW(STANDARD_UNIFORM_LAYOUT, MEMBER(core12, uniformBufferStandardLayout), )                    \
    ROW(STORAGE_ARRAY_INDEXING, CORE(shaderStorageBufferArrayDynamicIndexing),                     \
        .capability = SpvCapabilityStorageBufferArrayDynamicIndexing)                              \
    ROW(UNIFORM_ARRAY_INDEXING, CORE(shaderUniformBufferArrayDynamicIndexing),                     \
        .capability = SpvCapabilityUniformBufferArrayDynamicIndexing)                              \
    ROW(BUFFER_ADDRESS, MEMBER(core12, bufferDeviceAddress),                                       \
        .capability = SpvCapabilityPhysicalStorageBufferAddresses)                                 \
    ROW(MEMORY_MODEL, MEMBER(core12, vulkanMemoryModel),                                           \
        .capability = SpvCapabilityVulkanMemoryModel)                                              \
    ROW(MEMORY_MODEL_DEVICE_SCOPE, MEMBER(core12, vulkanMemoryModelDeviceScope),                   \
        .capability = SpvCapabilityVulkanMemoryModelDeviceScope)                                   \
    ROW(LOCAL_SIZE_ID, MEMBER(maintenance4, maintenance4), )                                       \
    ROW(DOT_PRODUCT, MEMBER(dot, shaderIntegerDotProduct), .capability = SpvCapabilityDotProduct)  \
    ROW(BUFFER_ATOMIC_F16, MEMBER(atomic_float2, shaderBufferFloat16Atomics), )                    \
    ROW(BUFFER_ATOMIC_F16_ADD, MEMBER(atomic_float2, shaderBufferFloat16AtomicAdd), )              \
    ROW(BUFFER_ATOMIC_F16_MIN_MAX, MEMBER(atomic_float2, shaderBufferFloat16AtomicMinMax), )       \
    ROW(BUFFER_ATOMIC_F32, MEMBER(atomic_float, shaderBufferFloat32Atomics), )                     \
    ROW(BUFFER_ATOMIC_F32_ADD, MEMBER(atomic_float, shaderBufferFloat32AtomicAdd), )               \
    ROW(BUFFER_ATOMIC_F32_MIN_MAX, MEMBER(atomic_float2, shaderBufferFloat32AtomicMinMax), )       \
    ROW(BUFFER_ATOMIC_F64, MEMBER(atomic_float, shaderBufferFloat64Atomics), )                     \
    ROW(BUFFER_ATOMIC_F64_ADD, MEMBER(atomic_float, shaderBufferFloat64AtomicAdd), )               \
    ROW(BUFFER_ATOMIC_F64_MIN_MAX, MEMBER(atomic_float2, shaderBufferFloat64AtomicMinMax), )       \
    ROW(SHARED_ATOMIC_F16, MEMBER(atomic_float2, shaderSharedFloat16Atomics), )                    \
    ROW(SHARED_ATOMIC_F16_ADD, MEMBER(atomic_float2, shaderSharedFloat16AtomicAdd), )              \
    ROW(SHARED_ATOMIC_F16_MIN_MAX, MEMBER(atomic_float2, shaderSharedFloat16AtomicMinMax), )       \
    ROW(SHARED_ATOMIC_F32, MEMBER(atomic_float, shaderSharedFloat32Atomics), )                     \
    ROW(SHARED_ATOMIC_F32_ADD, MEMBER(atomic_float, shaderSharedFloat32AtomicAdd), )               \
    ROW(SHARED_ATOMIC_F32_MIN_MAX, MEMBER(atomic_float2, shaderSharedFloat32AtomicMinMax), )       \
    ROW(SHARED_ATOMIC_F64, MEMBER(atomic_float, shaderSharedFloat64Atomics), )                     \
    ROW(SHARED_ATOMIC_F64_ADD, MEMBER(atomic_float, shaderSharedFloat64AtomicAdd), )               \
    ROW(SHARED_ATOMIC_F64_MIN_MAX, MEMBER(atomic_float2, shaderSharedFloat64AtomicMinMax), )       \
    ROW(DENORM_PRESERVE_F16, FLOAT_CONTROL(shaderDenormPreserveFloat16),                           \
        .mode = FLOAT_MODE(DenormPreserve, 16))                                                    \
    ROW(DENORM_PRESERVE_F32, FLOAT_CONTROL(shaderDenormPreserveFloat32),                           \
        .mode = FLOAT_MODE(DenormPreserve, 32))                                                    \
    ROW(DENORM_PRESERVE_F64, FLOAT_CONTROL(shaderDenormPreserveFloat64),                           \
        .mode = FLOAT_MODE(DenormPreserve, 64))                                                    \
    ROW(DENORM_FLUSH_F16, FLOAT_CONTROL(shaderDenormFlushToZeroFloat16),                           \
        .mode = FLOAT_MODE(DenormFlushToZero, 16))                                                 \
    ROW(DENORM_FLUSH_F32, FLOAT_CONTROL(shaderDenormFlushToZeroFloat32),                           \
        .mode = FLOAT_MODE(DenormFlushToZero, 32))                                                 \
    ROW(DENORM_FLUSH_F64, FLOAT_CONTROL(shaderDenormFlushToZeroFloat64),                           \
        .mode = FLOAT_MODE(DenormFlushToZero, 64))                                                 \
    ROW(RTE_F16, FLOAT_CONTROL(shaderRoundingModeRTEFloat16),                                      \
        .mode = FLOAT_MODE(RoundingModeRTE, 16))                                                   \
    ROW(RTE_F32, FLOAT_CONTROL(shaderRoundingModeRTEFloat32),                                      \
        .mode = FLOAT_MODE(RoundingModeRTE, 32))                                                   \
    ROW(RTE_F64, FLOAT_CONTROL(shaderRoundingModeRTEFloat64),                                      \
        .mode = FLOAT_MODE(RoundingModeRTE, 64))                                                   \
    ROW(RTZ_F16, FLOAT_CONTROL(shaderRoundingModeRTZFloat16),                                      \
        .mode = FLOAT_MODE(RoundingModeRTZ, 16))                                                   \
    ROW(RTZ_F32, FLOAT_CONTROL(shaderRoundingModeRTZFloat32),                                      \
        .mode = FLOAT_MODE(RoundingModeRTZ, 32))                                                   \
    ROW(RTZ_F64, FLOAT_CONTROL(shaderRoundingModeRTZFloat64),                                      \
        .mode = FLOAT_MODE(RoundingModeRTZ, 64))                                                   \
    ROW(AMD_MACHINE_CODE, MEMBER(executable, pipelineExecutableInfo),                              \
        .label = "AMD machine code from VK_KHR_pipeline_executable_properties")

#define FEATURE_CONSTANT(suffix, ...) FEATURE_##suffix,
typedef enum { FEATURE_TABLE(FEATURE_CONSTANT) FEATURE_COUNT } Feature;
#undef FEATURE_CONSTANT

/* The usual alignment of 16 would only pad the tables that hold one. */
__extension__ typedef unsigned __int128 FeatureSet __attribute__((aligned(8)));
#define NEEDS(suffix) ((FeatureSet)1 << FEATURE_##suffix)

static inline bool features_have(FeatureSet features, Feature feature)
{
    return features >> feature & 1;
}

/* Of a set that is not empty. */
static inline Feature first_feature(FeatureSet features)
{
    return (Feature)lanes_first(features);
}

/* A struct with neither `repro_` field is of no use to a reproducer. */
typedef struct {
    const char *extension;
    const char *repro_variable; /* the core struct that has its members in templates/repro.c.in */
    uint32_t repro_type;        /* or else its sType from vk.xml, since headers may be too old */
    const char *amber;          /* what goes before a member in a DEVICE_FEATURE, if Amber can */
} FeatureStructInfo;

typedef struct {
    const char *name; /* as the disassembler prints it */
    const char *extension;
    uint32_t mode;
    uint32_t operand;    /* 0 for none */
    uint32_t capability; /* 0 for none */
} ExecutionMode;

typedef struct {
    const char *operations;          /* its VkSubgroupFeatureFlagBits */
    const FeatureStructInfo *holder; /* the struct of which it is a `member` */
    const char *member;
    const char *float_control;
    const char *extension;
    const char *label; /* its name, where none of those will do */
    const char *glsl;  /* the extension that a shader asks for */
    const char *amber_operation;
    ExecutionMode mode;  /* that gives a module the feature */
    uint32_t capability; /* that a module has only if it needs the feature */
    unsigned glsl_rank;  /* a shader asks for those of a lower rank first */
    bool intrinsics;     /* shaders/ declares its instructions, with GL_EXT_spirv_intrinsics */
    bool second_member;  /* and not the first, of a struct with a `repro_type` */
} FeatureInfo;

extern const FeatureInfo feature_info[FEATURE_COUNT];

/* As Vulkan names it. Results files hold these names. */
const char *feature_name(Feature feature);
