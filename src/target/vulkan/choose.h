/* Which device a --device value means. */
#pragma once

#include "base/caps.h"
#include "base/error.h"

/* NULL if none of the devices matches, or several do. */
const DeviceCaps *vulkan_choose_device(const DeviceCaps *devices, size_t count,
                                       const char *selector, Error *error);
