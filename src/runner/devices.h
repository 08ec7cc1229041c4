/* Asks a worker for the Vulkan devices, so that this process loads no driver. */
#pragma once

#include "base/caps.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct {
    const DeviceCaps *items; /* the best first, and the AMD targets last */
    size_t count;
} DeviceList;

/* Fails if there is none. */
bool list_devices(Arena *arena, DeviceList *devices, Error *error);
