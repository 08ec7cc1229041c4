/* A Vulkan device as a target. The loader's entry points are global, so a process holds one at a
 * time, and doesn't list devices while it does. */
#pragma once

#include "target/vulkan/options.h"

Target *vulkan_open(const VulkanOptions *options, Error *error);

/* Every usable device, in the order of their indices. Fails if there is none. */
bool vulkan_list_devices(Arena *arena, DeviceCaps **devices, size_t *count, Error *error);
