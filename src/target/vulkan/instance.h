/* The loader, an instance, and the devices that it offers. */
#pragma once

#include "target/vulkan/options.h"
#include "target/vulkan/physical.h"
#include "target/vulkan/validation.h"

/* The layer holds a pointer into it, so it must not move. */
typedef struct {
    Arena arena;
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    Validation validation;

    /* Those with Vulkan 1.1, the best first: discrete GPUs, other GPUs, lavapipe, the rest. */
    PhysicalDevice **devices;
    DeviceCaps *caps;
    size_t count;
    bool lacks_devices; /* that, and nothing else, is why it did not open */
} Instance;

/* Fails if there is no usable device. Close the instance either way. */
bool instance_open(Instance *instance, const VulkanOptions *options, Error *error);
void instance_close(Instance *instance);
