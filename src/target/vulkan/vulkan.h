/* A Vulkan device as a target. The loader's entry points are global, so a process holds one at a
 * time, and doesn't list devices while it does. */
#pragma once

#include "target/target.h"

/* Called once the drivers are loaded, and before they are asked for their devices. */
typedef struct {
    bool (*call)(void *context, Error *error);
    void *context;
} DriversHook;

typedef struct {
    TargetOptions target;
    /* Optional, in place of the selector: how the device's id starts, and the message if none
     * does. */
    const char *driver, *absence;
    bool emulated;    /* the caller has put the driver on the emulated GPU */
    DriversHook hook; /* optional */
} VulkanOptions;

Target *vulkan_open(const VulkanOptions *options, Error *error);

/* Every usable device, in the order of their indices. Fails if there is none. */
bool vulkan_list_devices(Arena *arena, DeviceCaps **devices, size_t *count, Error *error);
