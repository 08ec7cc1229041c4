/* Asks workers which devices and AMD targets there are, since only a worker should load a driver.
 */
#pragma once

#include "base/caps.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct {
    DeviceCaps *items; /* the real ones first, best first; then the AMD targets that open */
    size_t count;
    const char **absent; /* why the other AMD targets don't */
    size_t absent_count;
} DeviceList;

/* Fails if there is neither a device nor an AMD target. */
bool list_devices(Arena *arena, DeviceList *devices, Error *error);
/* Fails, and says why, if this AMD target doesn't open. */
bool check_amd_target(const char *selector, Error *error);
