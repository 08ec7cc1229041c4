/* Turns what a driver says about a device into DeviceCaps. */
#pragma once

#include "target/vulkan/physical.h"

DeviceCaps physical_device_caps(const PhysicalDevice *device, size_t index);
/* The emulated chip of the same generation as this device of RADV's. NULL if there is none. */
const Chip *radv_chip(const char *device_name);
