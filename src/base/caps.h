/* What a device is and what it can do, as plain data that can cross a pipe. */
#pragma once

#include "base/common.h"

/* Each row: the constant's suffix, and the name that Vulkan gives the feature. */
#define FEATURE_TABLE(ROW)                                                                         \
    ROW(BASIC, "VK_SUBGROUP_FEATURE_BASIC_BIT")                                                    \
    ROW(VOTE, "VK_SUBGROUP_FEATURE_VOTE_BIT")                                                      \
    ROW(ARITHMETIC, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT")                                          \
    ROW(BALLOT, "VK_SUBGROUP_FEATURE_BALLOT_BIT")                                                  \
    ROW(SHUFFLE, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT")                                                \
    ROW(SHUFFLE_RELATIVE, "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT")                              \
    ROW(CLUSTERED, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT")                                            \
    ROW(QUAD, "VK_SUBGROUP_FEATURE_QUAD_BIT")                                                      \
    ROW(PARTITIONED, "VK_NV_shader_subgroup_partitioned")                                          \
    ROW(ROTATE, "shaderSubgroupRotate")                                                            \
    ROW(ROTATE_CLUSTERED, "shaderSubgroupRotateClustered")                                         \
    ROW(AMD_BALLOT, "VK_AMD_shader_ballot")                                                        \
    ROW(EXT_BALLOT, "VK_EXT_shader_subgroup_ballot")                                               \
    ROW(EXT_VOTE, "VK_EXT_shader_subgroup_vote")                                                   \
    ROW(INT8, "shaderInt8")                                                                        \
    ROW(INT16, "shaderInt16")                                                                      \
    ROW(INT64, "shaderInt64")                                                                      \
    ROW(FLOAT16, "shaderFloat16")                                                                  \
    ROW(FLOAT64, "shaderFloat64")                                                                  \
    ROW(STORAGE8, "storageBuffer8BitAccess")                                                       \
    ROW(STORAGE16, "storageBuffer16BitAccess")                                                     \
    ROW(EXTENDED_TYPES, "shaderSubgroupExtendedTypes")                                             \
    ROW(DYNAMIC_BROADCAST, "subgroupBroadcastDynamicId")                                           \
    ROW(SIZE_CONTROL, "subgroupSizeControl")                                                       \
    ROW(REQUIRED_SIZE, "requiredSubgroupSizeStages")                                               \
    ROW(FULL_SUBGROUPS, "computeFullSubgroups")                                                    \
    ROW(UNIFORM_CONTROL_FLOW, "shaderSubgroupUniformControlFlow")                                  \
    ROW(MAXIMAL_RECONVERGENCE, "shaderMaximalReconvergence")                                       \
    ROW(PRESERVE_F16, "shaderSignedZeroInfNanPreserveFloat16")                                     \
    ROW(PRESERVE_F32, "shaderSignedZeroInfNanPreserveFloat32")                                     \
    ROW(PRESERVE_F64, "shaderSignedZeroInfNanPreserveFloat64")                                     \
    ROW(BUFFER_ATOMIC64, "shaderBufferInt64Atomics")                                               \
    ROW(SHARED_ATOMIC64, "shaderSharedInt64Atomics")                                               \
    ROW(AMD_MACHINE_CODE, "AMD machine code from VK_KHR_pipeline_executable_properties")

#define FEATURE_CONSTANT(suffix, name) FEATURE_##suffix,
typedef enum { FEATURE_TABLE(FEATURE_CONSTANT) FEATURE_COUNT } Feature;
#undef FEATURE_CONSTANT

typedef uint64_t FeatureSet;
#define NEEDS(suffix) ((FeatureSet)1 << FEATURE_##suffix)

const char *feature_name(Feature feature);

typedef struct {
    char selector[64];     /* a --device value that picks it again: "0", "radv:gfx9" */
    char name[256];        /* "llvmpipe (LLVM 15.0.6, 256 bits)" */
    char driver[256];      /* "llvmpipe" */
    char driver_info[256]; /* "Mesa 22.3.6 (LLVM 15.0.6)" */
    /* The exact driver or compiler version, in [a-z0-9.-]. It names the known-fault list:
     * "lavapipe-22.3.6", "radv-llvm-22.3.6-gfx9". */
    char id[96];
    unsigned api_major, api_minor, api_patch; /* usable version: the lower of loader and device */
    uint32_t vendor_id;
    bool gpu;      /* real hardware */
    bool emulated; /* machine code runs in the interpreter */

    FeatureSet features;
    unsigned default_size;       /* subgroupSize */
    unsigned min_size, max_size; /* both default_size without size control */
    unsigned max_invocations;    /* in a workgroup */
    unsigned max_local_size[3];
    unsigned max_subgroups; /* in a workgroup whose subgroup size is required */
    unsigned max_shared_bytes;
    uint32_t max_buffer_bytes;
} DeviceCaps;

static inline bool device_has(const DeviceCaps *caps, FeatureSet features)
{
    return (caps->features & features) == features;
}

/* Whether these are the same driver on the same kind of device. */
bool same_device(const DeviceCaps *a, const DeviceCaps *b);
