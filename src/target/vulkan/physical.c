#include "target/vulkan/physical.h"

#include <string.h>

#define NEVER UINT32_MAX

/* A struct goes into a chain if its extension is listed or the device has the minor version that
 * took it into the core, unless the version has a struct that replaces it. */
typedef struct {
    size_t offset;
    VkStructureType type;
    uint32_t core_since, replaced_since;
    FeatureStructInfo info;
} Link;

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
#define F(member) offsetof(FeatureStructs, member)
#define P(member) offsetof(PropertyStructs, member)

#define LINK(name, Type, STYPE, core, replaced, ...)                                               \
    {F(name), TYPE(STYPE), core, replaced, {__VA_ARGS__}},
static const Link feature_links[] = {FEATURE_STRUCT_TABLE(LINK)};

static const Link property_links[] = {
    {P(subgroup), TYPE(SUBGROUP_PROPERTIES), 1, NEVER},
    {P(driver), TYPE(DRIVER_PROPERTIES), 2, NEVER, {"VK_KHR_driver_properties"}},
    {P(floats), TYPE(FLOAT_CONTROLS_PROPERTIES), 2, NEVER, {"VK_KHR_shader_float_controls"}},
    {P(size), TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES), 3, NEVER, {"VK_EXT_subgroup_size_control"}},
};

/* Where a device states a feature. No member that is looked up has the offset 0. */
typedef struct {
    size_t switches[2]; /* VkBool32s to read and to switch on, of which any one will do */
    size_t property;    /* or a property that must have `bit`, and the row's extension */
    uint32_t bit;
} FeaturePlace;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are members' names
#define OPERATIONS(name) .property = P(subgroup.supportedOperations), VK_SUBGROUP_FEATURE_##name
#define CORE(name) .switches = {F(base.features.name)}
#define MEMBER(in, name) .switches = {F(in.name)}
#define PROMOTED(in, name) .switches = {F(in.name), F(core12.name)}
#define FLOAT_CONTROL(name) .property = P(floats.name), VK_TRUE
#define COMPUTE_STAGE(in, name) .property = P(in.name), VK_SHADER_STAGE_COMPUTE_BIT
#define EXTENSION(name) .bit = 0
#define PLACE(suffix, where, ...) [FEATURE_##suffix] = {where},
// NOLINTEND(bugprone-macro-parentheses)
static const FeaturePlace places[FEATURE_COUNT] = {FEATURE_TABLE(PLACE)};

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
    uint32_t version = VK_API_VERSION_MINOR(query->device->version);
    VkBaseOutStructure link = {.sType = head_type};
    void *last = structs;
    for (const Link *row = links; row < links + count; row++) {
        if (version >= row->replaced_since)
            continue;
        bool by_extension = row->info.extension && take_extension(query, row->info.extension);
        if (!by_extension && version < row->core_since)
            continue;
        link.pNext = member_at(structs, row->offset);
        memcpy(last, &link, sizeof link);
        last = link.pNext;
        link = (VkBaseOutStructure){.sType = row->type};
    }
    memcpy(last, &link, sizeof link);
}

static bool switch_on(const Query *query, FeatureStructs *offered, const FeaturePlace *place)
{
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(place->switches) && place->switches[i]; i++) {
        if (*(VkBool32 *)member_at(offered, place->switches[i])) {
            *(VkBool32 *)member_at(&query->device->enabled, place->switches[i]) = VK_TRUE;
            found = true;
        }
    }
    return found;
}

static bool take_feature(const Query *query, FeatureStructs *offered, Feature feature)
{
    const FeaturePlace *place = &places[feature];
    if (place->switches[0])
        return switch_on(query, offered, place);
    const char *extension = feature_info[feature].extension;
    const uint32_t *property = member_at(&query->device->properties, place->property);
    return (*property & place->bit) == place->bit &&
           (!extension || take_extension(query, extension));
}

static void read_features(const Query *query)
{
    PhysicalDevice *device = query->device;
    FeatureStructs offered = {0};
    build_chain(query, &offered, TYPE(FEATURES_2), feature_links, COUNT_OF(feature_links));
    build_chain(query, &device->enabled, TYPE(FEATURES_2), feature_links, COUNT_OF(feature_links));
    build_chain(query, &device->properties, TYPE(PROPERTIES_2), property_links,
                COUNT_OF(property_links));
    vkGetPhysicalDeviceFeatures2(device->handle, &offered.base);
    vkGetPhysicalDeviceProperties2(device->handle, &device->properties.base);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        device->features |= (FeatureSet)take_feature(query, &offered, feature) << feature;
}

TargetResult physical_device_query(PhysicalDevice *device, Arena *arena, Error *error)
{
    Query query = {.device = device, .arena = arena};
    VK_CHECK(vkEnumerateDeviceExtensionProperties, device->handle, NULL, &query.listed_count, NULL);
    query.listed = ARENA_NEW(arena, VkExtensionProperties, query.listed_count);
    VK_CHECK(vkEnumerateDeviceExtensionProperties, device->handle, NULL, &query.listed_count,
             query.listed);
    read_features(&query);
    /* glslang may declare these two where an AMD operation takes a 16-bit type. */
    take_extension(&query, "VK_AMD_gpu_shader_half_float");
    take_extension(&query, "VK_AMD_gpu_shader_int16");

    /* Other drivers give representations too, but not AMD's instructions in RADV's syntax. */
    if (device->properties.driver.driverID != VK_DRIVER_ID_MESA_RADV)
        device->features &= ~NEEDS(AMD_MACHINE_CODE);
    /* With the one and not the other, no shader could use an atomic of GLSL's usual scope
     * (VUID-RuntimeSpirv-vulkanMemoryModel-06265). */
    if (!(device->features & NEEDS(MEMORY_MODEL_DEVICE_SCOPE))) {
        device->features &= ~NEEDS(MEMORY_MODEL);
        device->enabled.core12.vulkanMemoryModel = VK_FALSE;
    }
    /* VUID-VkPipelineShaderStageCreateInfo-pNext-02755 asks for the feature and the stage. */
    if (!(device->features & NEEDS(SIZE_CONTROL)))
        device->features &= ~NEEDS(REQUIRED_SIZE);
    return TARGET_OK;
}
