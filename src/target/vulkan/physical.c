#include "target/vulkan/physical.h"

#include <string.h>

#define NEVER UINT32_MAX

/* A struct goes into a chain if its extension is listed or the device has the version that took it
 * into the core, unless the version has a struct that replaces it. */
typedef struct {
    size_t offset;
    VkStructureType type;
    const char *extension;
    uint32_t core_since, replaced_since;
} Link;

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
#define F(member) offsetof(FeatureStructs, member)
#define P(member) offsetof(PropertyStructs, member)

/* subgroupBroadcastDynamicId exists only in the struct of Vulkan 1.2, and a chain that has that one
 * must not have those that it replaced (VUID-VkDeviceCreateInfo-pNext-02830). */
static const Link feature_links[] = {
    {F(core12), TYPE(VULKAN_1_2_FEATURES), NULL, VK_API_VERSION_1_2, NEVER},
    {F(storage16), TYPE(16BIT_STORAGE_FEATURES), NULL, VK_API_VERSION_1_1, NEVER},
    {F(storage8), TYPE(8BIT_STORAGE_FEATURES), "VK_KHR_8bit_storage", NEVER, VK_API_VERSION_1_2},
    {F(narrow), TYPE(SHADER_FLOAT16_INT8_FEATURES), "VK_KHR_shader_float16_int8", NEVER,
     VK_API_VERSION_1_2},
    {F(extended), TYPE(SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES),
     "VK_KHR_shader_subgroup_extended_types", NEVER, VK_API_VERSION_1_2},
    {F(atomic64), TYPE(SHADER_ATOMIC_INT64_FEATURES), "VK_KHR_shader_atomic_int64", NEVER,
     VK_API_VERSION_1_2},
    {F(size), TYPE(SUBGROUP_SIZE_CONTROL_FEATURES), "VK_EXT_subgroup_size_control",
     VK_API_VERSION_1_3, NEVER},
    {F(uniform), TYPE(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR),
     "VK_KHR_shader_subgroup_uniform_control_flow", NEVER, NEVER},
    {F(rotate), TYPE(SHADER_SUBGROUP_ROTATE_FEATURES_KHR), "VK_KHR_shader_subgroup_rotate",
     VK_API_VERSION_1_4, NEVER},
    {F(maximal), TYPE(SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR),
     "VK_KHR_shader_maximal_reconvergence", NEVER, NEVER},
    {F(executable), TYPE(PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR),
     "VK_KHR_pipeline_executable_properties", NEVER, NEVER},
};

static const Link property_links[] = {
    {P(subgroup), TYPE(SUBGROUP_PROPERTIES), NULL, VK_API_VERSION_1_1, NEVER},
    {P(driver), TYPE(DRIVER_PROPERTIES), "VK_KHR_driver_properties", VK_API_VERSION_1_2, NEVER},
    {P(floats), TYPE(FLOAT_CONTROLS_PROPERTIES), "VK_KHR_shader_float_controls", VK_API_VERSION_1_2,
     NEVER},
    {P(size), TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES), "VK_EXT_subgroup_size_control",
     VK_API_VERSION_1_3, NEVER},
};

/* Features that are a VkBool32 to read and to switch on. One has two rows if two structs hold it.
 */
static const struct {
    Feature feature;
    size_t offset;
} switches[] = {
    {FEATURE_INT16, F(base.features.shaderInt16)},
    {FEATURE_INT64, F(base.features.shaderInt64)},
    {FEATURE_FLOAT64, F(base.features.shaderFloat64)},
    {FEATURE_INT8, F(core12.shaderInt8)},
    {FEATURE_INT8, F(narrow.shaderInt8)},
    {FEATURE_FLOAT16, F(core12.shaderFloat16)},
    {FEATURE_FLOAT16, F(narrow.shaderFloat16)},
    {FEATURE_STORAGE8, F(core12.storageBuffer8BitAccess)},
    {FEATURE_STORAGE8, F(storage8.storageBuffer8BitAccess)},
    {FEATURE_STORAGE16, F(storage16.storageBuffer16BitAccess)},
    {FEATURE_EXTENDED_TYPES, F(core12.shaderSubgroupExtendedTypes)},
    {FEATURE_EXTENDED_TYPES, F(extended.shaderSubgroupExtendedTypes)},
    {FEATURE_BUFFER_ATOMIC64, F(core12.shaderBufferInt64Atomics)},
    {FEATURE_BUFFER_ATOMIC64, F(atomic64.shaderBufferInt64Atomics)},
    {FEATURE_SHARED_ATOMIC64, F(core12.shaderSharedInt64Atomics)},
    {FEATURE_SHARED_ATOMIC64, F(atomic64.shaderSharedInt64Atomics)},
    {FEATURE_DYNAMIC_BROADCAST, F(core12.subgroupBroadcastDynamicId)},
    {FEATURE_SIZE_CONTROL, F(size.subgroupSizeControl)},
    {FEATURE_FULL_SUBGROUPS, F(size.computeFullSubgroups)},
    {FEATURE_UNIFORM_CONTROL_FLOW, F(uniform.shaderSubgroupUniformControlFlow)},
    {FEATURE_ROTATE, F(rotate.shaderSubgroupRotate)},
    {FEATURE_ROTATE_CLUSTERED, F(rotate.shaderSubgroupRotateClustered)},
    {FEATURE_MAXIMAL_RECONVERGENCE, F(maximal.shaderMaximalReconvergence)},
    {FEATURE_AMD_MACHINE_CODE, F(executable.pipelineExecutableInfo)},
};

/* Features that are a bit of a property, an extension without a struct, or both. */
static const struct {
    FeatureSet features;
    size_t offset;
    uint32_t bit;
    const char *extension;
} traits[] = {
#define OPERATIONS(name) P(subgroup.supportedOperations), VK_SUBGROUP_FEATURE_##name
    {NEEDS(BASIC), OPERATIONS(BASIC_BIT), NULL},
    {NEEDS(VOTE), OPERATIONS(VOTE_BIT), NULL},
    {NEEDS(ARITHMETIC), OPERATIONS(ARITHMETIC_BIT), NULL},
    {NEEDS(BALLOT), OPERATIONS(BALLOT_BIT), NULL},
    {NEEDS(SHUFFLE), OPERATIONS(SHUFFLE_BIT), NULL},
    {NEEDS(SHUFFLE_RELATIVE), OPERATIONS(SHUFFLE_RELATIVE_BIT), NULL},
    {NEEDS(CLUSTERED), OPERATIONS(CLUSTERED_BIT), NULL},
    {NEEDS(QUAD), OPERATIONS(QUAD_BIT), NULL},
    {NEEDS(PARTITIONED), OPERATIONS(PARTITIONED_BIT_NV), "VK_NV_shader_subgroup_partitioned"},
    {NEEDS(REQUIRED_SIZE), P(size.requiredSubgroupSizeStages), VK_SHADER_STAGE_COMPUTE_BIT, NULL},
    {NEEDS(PRESERVE_F16), P(floats.shaderSignedZeroInfNanPreserveFloat16), VK_TRUE, NULL},
    {NEEDS(PRESERVE_F32), P(floats.shaderSignedZeroInfNanPreserveFloat32), VK_TRUE, NULL},
    {NEEDS(PRESERVE_F64), P(floats.shaderSignedZeroInfNanPreserveFloat64), VK_TRUE, NULL},
    {NEEDS(AMD_BALLOT), .extension = "VK_AMD_shader_ballot"},
    {NEEDS(EXT_BALLOT), .extension = "VK_EXT_shader_subgroup_ballot"},
    {NEEDS(EXT_VOTE), .extension = "VK_EXT_shader_subgroup_vote"},
    /* glslang may declare these two where an AMD operation takes a 16-bit type. */
    {.extension = "VK_AMD_gpu_shader_half_float"},
    {.extension = "VK_AMD_gpu_shader_int16"},
};

typedef struct {
    PhysicalDevice *device;
    Arena *arena;
    VkExtensionProperties *listed;
    uint32_t listed_count;
} Query;

static void *member_at(void *structs, size_t offset)
{
    return (char *)structs + offset;
}

/* Adds an extension to those to enable, once. False if the device doesn't list it. */
static bool take_extension(const Query *query, const char *name)
{
    PhysicalDevice *device = query->device;
    for (size_t i = 0; i < device->extension_count; i++)
        if (strcmp(device->extensions[i], name) == 0)
            return true;
    for (uint32_t i = 0; i < query->listed_count; i++) {
        if (strcmp(query->listed[i].extensionName, name) == 0) {
            *ARENA_PUSH(query->arena, device->extensions, device->extension_count) = name;
            return true;
        }
    }
    return false;
}

/* `structs` starts with the chain's head, whose type is `head_type`. */
static void build_chain(const Query *query, void *structs, VkStructureType head_type,
                        const Link *links, size_t count)
{
    uint32_t version = query->device->version;
    VkBaseOutStructure link = {.sType = head_type};
    void *last = structs;
    for (const Link *row = links; row < links + count; row++) {
        if (version >= row->replaced_since)
            continue;
        bool by_extension = row->extension && take_extension(query, row->extension);
        if (!by_extension && version < row->core_since)
            continue;
        link.pNext = member_at(structs, row->offset);
        memcpy(last, &link, sizeof link);
        last = link.pNext;
        link = (VkBaseOutStructure){.sType = row->type};
    }
    memcpy(last, &link, sizeof link);
}

static void read_switches(const Query *query)
{
    PhysicalDevice *device = query->device;
    FeatureStructs offered = {0};
    build_chain(query, &offered, TYPE(FEATURES_2), feature_links, COUNT_OF(feature_links));
    build_chain(query, &device->enabled, TYPE(FEATURES_2), feature_links, COUNT_OF(feature_links));
    vkGetPhysicalDeviceFeatures2(device->handle, &offered.base);
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (*(VkBool32 *)member_at(&offered, switches[i].offset)) {
            *(VkBool32 *)member_at(&device->enabled, switches[i].offset) = VK_TRUE;
            device->features |= (FeatureSet)1 << switches[i].feature;
        }
    }
}

static void read_traits(const Query *query)
{
    PhysicalDevice *device = query->device;
    build_chain(query, &device->properties, TYPE(PROPERTIES_2), property_links,
                COUNT_OF(property_links));
    vkGetPhysicalDeviceProperties2(device->handle, &device->properties.base);
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        const uint32_t *property = member_at(&device->properties, traits[i].offset);
        if ((*property & traits[i].bit) == traits[i].bit &&
            (!traits[i].extension || take_extension(query, traits[i].extension)))
            device->features |= traits[i].features;
    }
}

TargetResult physical_device_query(PhysicalDevice *device, Arena *arena, Error *error)
{
    Query query = {.device = device, .arena = arena};
    VK_CHECK(vkEnumerateDeviceExtensionProperties, device->handle, NULL, &query.listed_count, NULL);
    query.listed = ARENA_NEW(arena, VkExtensionProperties, query.listed_count);
    VK_CHECK(vkEnumerateDeviceExtensionProperties, device->handle, NULL, &query.listed_count,
             query.listed);
    read_switches(&query);
    read_traits(&query);

    /* Other drivers give representations too, but not AMD's instructions in RADV's syntax. */
    if (device->properties.driver.driverID != VK_DRIVER_ID_MESA_RADV)
        device->features &= ~NEEDS(AMD_MACHINE_CODE);
    /* VUID-VkPipelineShaderStageCreateInfo-pNext-02755 asks for the feature and the stage. */
    if (!(device->features & NEEDS(SIZE_CONTROL)))
        device->features &= ~NEEDS(REQUIRED_SIZE);
    return TARGET_OK;
}
