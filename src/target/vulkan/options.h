/* Which Vulkan device to open, and how. */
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
