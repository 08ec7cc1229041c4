/* A Vulkan device as a target. The loader's entry points are global, so a process holds one at a
 * time, and doesn't list devices while it does. */
#pragma once

#include "target/target.h"

typedef struct {
    const char *selector; /* an index or part of a name; NULL takes the best device */
    bool validate;        /* the Khronos validation layer's messages become TARGET_UNABLE */
    /* Takes RADV's null device, which the caller has asked for through RADV_FORCE_FAMILY. It
     * compiles pipelines, but refuses map and dispatch. The selector is not used. Its layout
     * also has a uniform buffer, at binding BINDING_COUNT. */
    bool compile_only;
} VulkanOptions;

Target *vulkan_open(const VulkanOptions *options, Error *error);

/* Every usable device, in the order of their indices. Fails if there is none. */
bool vulkan_list_devices(Arena *arena, DeviceCaps **devices, size_t *count, Error *error);

/* The device that a selector picks from such a list. NULL if none matches, or several do. */
const DeviceCaps *vulkan_choose_device(const DeviceCaps *devices, size_t count,
                                       const char *selector, Error *error);
