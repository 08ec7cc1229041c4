/* Turns what a driver says about a device into DeviceCaps. */
#pragma once

#include "target/vulkan/physical.h"

DeviceCaps physical_device_caps(const PhysicalDevice *device, size_t index);
