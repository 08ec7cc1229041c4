#include "target/target.h"

#include "target/vulkan/vulkan.h"

Target *target_open(const TargetOptions *options, Error *error)
{
    VulkanOptions vulkan = {.selector = options->selector, .validate = options->validate};
    return vulkan_open(&vulkan, error);
}
