/* A Vulkan device as a target. The loader's entry points are global, so a process holds one at a
 * time, and doesn't list devices while it does. */
#pragma once

#include "target/target.h"

typedef struct {
    const char *selector; /* an index or part of a name; NULL takes the best device */
    bool validate;        /* the Khronos validation layer's messages become TARGET_UNABLE */
    bool emulated;        /* takes RADV, which the caller has put on the emulated GPU */
} VulkanOptions;

Target *vulkan_open(const VulkanOptions *options, Error *error);

/* Every usable device, in the order of their indices. Fails if there is none. */
bool vulkan_list_devices(Arena *arena, DeviceCaps **devices, size_t *count, Error *error);
