#include "repro/needs.h"

#define OPERATION(feature, name)                                                                   \
    {                                                                                              \
        NEEDS(feature), #feature "_BIT", .amber = "SubgroupSupportedOperations." name              \
    }
#define MEMBER(feature, version, name, amber_struct)                                               \
    {                                                                                              \
        NEEDS(feature), .member = version "->" name, .amber = amber_struct name                    \
    }

/* The struct types are those of the registry, vk.xml. Rows with no `amber` and a `member` or a
 * `struct_type` are what Amber can't switch on. */
const NeedRow need_rows[] = {
    OPERATION(BASIC, "basic"),
    OPERATION(VOTE, "vote"),
    OPERATION(ARITHMETIC, "arithmetic"),
    OPERATION(BALLOT, "ballot"),
    OPERATION(SHUFFLE, "shuffle"),
    OPERATION(SHUFFLE_RELATIVE, "shuffleRelative"),
    OPERATION(CLUSTERED, "clustered"),
    OPERATION(QUAD, "quad"),
    MEMBER(INT16, "v10", "shaderInt16", ""),
    MEMBER(INT64, "v10", "shaderInt64", ""),
    MEMBER(FLOAT64, "v10", "shaderFloat64", ""),
    MEMBER(INT8, "v12", "shaderInt8", "Float16Int8Features."),
    MEMBER(FLOAT16, "v12", "shaderFloat16", "Float16Int8Features."),
    MEMBER(STORAGE8, "v12", "storageBuffer8BitAccess", "Storage8BitFeatures."),
    MEMBER(STORAGE16, "v11", "storageBuffer16BitAccess", "Storage16BitFeatures."),
    MEMBER(EXTENDED_TYPES, "v12", "shaderSubgroupExtendedTypes",
           "ShaderSubgroupExtendedTypesFeatures."),
    {NEEDS(DYNAMIC_BROADCAST), .member = "v12->subgroupBroadcastDynamicId"},
    {NEEDS(BUFFER_ATOMIC64), .member = "v12->shaderBufferInt64Atomics"},
    {NEEDS(SHARED_ATOMIC64), .member = "v12->shaderSharedInt64Atomics"},
    {NEEDS(PARTITIONED), "PARTITIONED_BIT_NV", .extension = "VK_NV_shader_subgroup_partitioned"},
    {NEEDS(AMD_BALLOT), .extension = "VK_AMD_shader_ballot"},
    {NEEDS(EXT_BALLOT), .extension = "VK_EXT_shader_subgroup_ballot"},
    {NEEDS(EXT_VOTE), .extension = "VK_EXT_shader_subgroup_vote"},
    {NEEDS(SIZE_CONTROL), .amber = "SubgroupSizeControl.subgroupSizeControl",
     "VK_EXT_subgroup_size_control", 1000225002, NEEDS(FULL_SUBGROUPS)},
    {NEEDS(FULL_SUBGROUPS), .amber = "SubgroupSizeControl.computeFullSubgroups"},
    {NEEDS(ROTATE), .extension = "VK_KHR_shader_subgroup_rotate", 1000416000,
     NEEDS(ROTATE_CLUSTERED)},
    {NEEDS(UNIFORM_CONTROL_FLOW), .extension = "VK_KHR_shader_subgroup_uniform_control_flow",
     1000323000},
    {NEEDS(MAXIMAL_RECONVERGENCE), .extension = "VK_KHR_shader_maximal_reconvergence", 1000434000},
};
const size_t need_row_count = COUNT_OF(need_rows);

FeatureSet pipeline_needs(const Program *program)
{
    const Geometry *geometry = &program->geometry;
    bool sized = geometry->required_size || geometry->varying || geometry->full;
    return program->needs | (sized ? NEEDS(SIZE_CONTROL) : 0) |
           (geometry->full ? NEEDS(FULL_SUBGROUPS) : 0);
}
