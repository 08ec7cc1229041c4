#include "target/target.h"

#include "target/amd/amd.h"
#include "target/vulkan/vulkan.h"

Target *target_open(const TargetOptions *options, Error *error)
{
    if (amd_is_selector(options->selector))
        return amd_open(options, error);
    VulkanOptions vulkan = {.selector = options->selector, .validate = options->validate};
    return vulkan_open(&vulkan, error);
}
