#include "target/open.h"

#include "amdgpu/kernel/preload.h"
#include "target/emulated.h"
#include "target/oracle_device.h"
#include "target/radv.h"
#include "target/shim/shimmed.h"
#include "target/vulkan/vulkan.h"

#include <stdlib.h>
#include <strings.h>

static Target *open_on_shim(const TargetOptions *options, Error *error)
{
    const ShimTarget *wanted = shim_target_find(options->selector, error);
    Target *target = wanted ? shimmed_open(wanted, options->validate, &(ShimPath){0}, error) : NULL;
    if (wanted && !target)
        error_set(error, "can't open %s: %s", wanted->selector, error->text);
    return target;
}

Target *target_open(const TargetOptions *options, Error *error)
{
    if (options->selector && strcasecmp(options->selector, ORACLE_DEVICE) == 0)
        return oracle_device_open(options, error);
    if (is_radv_selector(options->selector))
        return emulated_open(options, error);
    /* The device would pass for hardware, and its results would not say "emulated". */
    if (getenv(PRELOAD_CHIP_VARIABLE)) {
        error_set(error,
                  "wavects needs no 'wavects exec' around it; give it --device " ACO_PREFIX "CHIP");
        return NULL;
    }
    if (is_shim_selector(options->selector))
        return open_on_shim(options, error);
    return vulkan_open(&(VulkanOptions){*options}, error);
}
