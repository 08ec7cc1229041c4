/* Asks workers which devices and targets there are, since only a worker should load a driver. */
#pragma once

#include "target/shim/shimmed.h"

typedef struct {
    DeviceCaps *items; /* the real ones first, best first; then the targets that open */
    size_t count;
    const char **absent; /* why the other targets don't */
    size_t absent_count;
} DeviceList;

/* Fails if there is neither a device nor a target. */
bool list_devices(Arena *arena, DeviceList *devices, Error *error);
/* Fails, and says why, if this AMD target doesn't open. */
bool check_amd_target(const char *selector, Error *error);
/* The same for a compiler without hardware. `shim` gets the file that it needs preloaded. */
bool check_shim_target(const ShimTarget *target, ShimPath *shim, Error *error);
