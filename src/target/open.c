#include "target/open.h"

#include "amdgpu/kernel/preload.h"
#include "target/emulated.h"
#include "target/oracle_device.h"
#include "target/radv.h"
#include "target/vulkan/vulkan.h"

#include <stdlib.h>
#include <strings.h>

Target *target_open(const TargetOptions *options, Error *error)
{
    if (options->selector && strcasecmp(options->selector, ORACLE_DEVICE) == 0)
        return oracle_device_open();
    if (is_radv_selector(options->selector))
        return emulated_open(options, error);
    /* The device would pass for hardware, and its results would not say "emulated". */
    if (getenv(PRELOAD_CHIP_VARIABLE)) {
        error_set(error,
                  "wavects needs no 'wavects exec' around it; give it --device " ACO_PREFIX "CHIP");
        return NULL;
    }
    VulkanOptions vulkan = {.selector = options->selector, .validate = options->validate};
    return vulkan_open(&vulkan, error);
}
