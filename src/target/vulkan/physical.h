/* Asks a device what it can do, and prepares the request that switches those things on. */
#pragma once

#include "target/vulkan/check.h"
#include "target/vulkan/recent.h"

#define STRUCT_MEMBER(name, Type, ...) VkPhysicalDevice##Type name;
typedef struct {
    VkPhysicalDeviceFeatures2 base; /* heads the chain */
    FEATURE_STRUCT_TABLE(STRUCT_MEMBER)
} FeatureStructs;
#undef STRUCT_MEMBER

typedef struct {
    VkPhysicalDeviceProperties2 base; /* heads the chain */
    VkPhysicalDeviceSubgroupProperties subgroup;
    VkPhysicalDeviceDriverProperties driver;
    VkPhysicalDeviceFloatControlsProperties floats;
    VkPhysicalDeviceSubgroupSizeControlProperties size;
} PropertyStructs;

/* It points into itself, so it must not move. Structs that the device lacks stay zero. */
typedef struct {
    VkPhysicalDevice handle;
    uint32_t version; /* the lower of the instance's and the device's */
    PropertyStructs properties;
    FeatureSet features;

    /* For vkCreateDevice: all that `features` needs, and no more. */
    FeatureStructs enabled;
    const char **extensions;
    size_t extension_count;
} PhysicalDevice;

/* Fills in all but `handle` and `version`, which the caller has set. */
TargetResult physical_device_query(PhysicalDevice *device, Arena *arena, Error *error);
