/* Turns what a driver says about a device into DeviceCaps. */
#pragma once

#include "target/vulkan/physical.h"

DeviceCaps describe_device(const PhysicalDevice *device, size_t index);
