#include "target/vulkan/describe.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

static const struct {
    VkDriverId driver;
    const char *name;
} short_names[] = {
    {VK_DRIVER_ID_MESA_LLVMPIPE, "lavapipe"},    {VK_DRIVER_ID_GOOGLE_SWIFTSHADER, "swiftshader"},
    {VK_DRIVER_ID_NVIDIA_PROPRIETARY, "nvidia"}, {VK_DRIVER_ID_MESA_RADV, "radv"},
    {VK_DRIVER_ID_AMD_OPEN_SOURCE, "amdvlk"},    {VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA, "anv"},
};

/* RADV's compilers differ by generation, and it ends a device's name with the chip's. The first
 * row whose text is in the name counts. */
static const struct {
    Generation generation;
    const char *chips[10];
} radv_generations[] = {
    {GFX6, {"TAHITI", "PITCAIRN", "VERDE", "OLAND", "HAINAN"}},
    {GFX7, {"BONAIRE", "KAVERI", "KABINI", "HAWAII"}},
    {GFX8, {"TONGA", "ICELAND", "CARRIZO", "FIJI", "STONEY", "POLARIS", "VEGAM"}},
    {GFX9, {"VEGA", "RAVEN", "RENOIR"}},
    {GFX10, {"NAVI1"}},
    {GFX10_3, {"NAVI2", "VANGOGH", "REMBRANDT", "RAPHAEL", "GFX103"}},
    {GFX11_5, {"GFX115", "STRIX", "KRACKAN"}},
    {GFX11, {"NAVI3", "PHOENIX", "GFX11"}},
    {GFX12, {"GFX12"}},
};

static void add_driver_name(Text *id, const PropertyStructs *properties)
{
    for (size_t i = 0; i < COUNT_OF(short_names); i++) {
        if (short_names[i].driver == properties->driver.driverID) {
            text_add(id, short_names[i].name);
            return;
        }
    }
    if (properties->driver.driverName[0])
        text_printf(id, "%.40s", properties->driver.driverName);
    else
        text_printf(id, "vendor%x", properties->base.properties.vendorID);
}

/* driverInfo is preferred: driverVersion's layout is each vendor's own, and old lavapipes leave it
 * at 1. A packager's suffix is dropped, but one that marks an unreleased driver is kept. A build
 * from a stable branch has the last release's number, and its commit as "(git-1a2b3c4d)". */
static void add_version(Text *id, const PropertyStructs *properties)
{
    const char *info = properties->driver.driverInfo;
    const char *start = info + strcspn(info, DIGITS);
    size_t length = strspn(start, DIGITS ".");
    if (!memchr(start, '.', length)) {
        uint32_t version = properties->base.properties.driverVersion;
        text_printf(id, "-%u.%u.%u", version >> 22, VK_API_VERSION_MINOR(version),
                    VK_API_VERSION_PATCH(version));
        return;
    }
    bool unreleased = starts_with(start + length, "-devel") || starts_with(start + length, "-rc");
    if (unreleased)
        length += strcspn(start + length, " ");
    text_printf(id, "-%.*s%s", (int)length, start,
                !unreleased && strstr(start, "git") ? "-git" : "");
}

const Chip *radv_chip(const char *device_name)
{
    const char *chip = strstr(device_name, "RADV ");
    for (size_t i = 0; chip && i < COUNT_OF(radv_generations); i++)
        for (const char *const *name = radv_generations[i].chips; *name; name++)
            if (strcasestr(chip, *name))
                return &chips[radv_generations[i].generation];
    return NULL;
}

static void set_id(DeviceCaps *caps, const PropertyStructs *properties)
{
    bool radv = properties->driver.driverID == VK_DRIVER_ID_MESA_RADV;
    Text id = {0};
    add_driver_name(&id, properties);
    if (radv && strstr(caps->driver_info, "LLVM"))
        text_add(&id, "-llvm");
    add_version(&id, properties);
    const Chip *chip = radv_chip(caps->name);
    if (radv)
        text_printf(&id, "-%s", chip ? chip->name : "unknown");
    snprintf(caps->id, sizeof caps->id, "%s", text_string(&id));
    text_free(&id);
    for (char *c = caps->id; *c; c++)
        *c = isalnum((unsigned char)*c) || *c == '.' ? (char)tolower((unsigned char)*c) : '-';
}

static void set_limits(DeviceCaps *caps, const PropertyStructs *properties)
{
    const VkPhysicalDeviceLimits *limits = &properties->base.properties.limits;
    bool controlled = device_has(caps, NEEDS(SIZE_CONTROL));
    caps->default_size = properties->subgroup.subgroupSize;
    caps->min_size = controlled ? properties->size.minSubgroupSize : caps->default_size;
    caps->max_size = controlled ? properties->size.maxSubgroupSize : caps->default_size;
    caps->max_invocations = limits->maxComputeWorkGroupInvocations;
    caps->max_subgroups =
        controlled ? properties->size.maxComputeWorkgroupSubgroups : caps->max_invocations;
    for (size_t axis = 0; axis < COUNT_OF(caps->max_local_size); axis++)
        caps->max_local_size[axis] = limits->maxComputeWorkGroupSize[axis];
    caps->max_shared_bytes = limits->maxComputeSharedMemorySize;
    caps->max_buffer_bytes = limits->maxStorageBufferRange;
}

DeviceCaps physical_device_caps(const PhysicalDevice *device, size_t index)
{
    const VkPhysicalDeviceProperties *base = &device->properties.base.properties;
    const VkPhysicalDeviceDriverProperties *driver = &device->properties.driver;
    DeviceCaps caps = {
        .api_major = VK_API_VERSION_MAJOR(device->version),
        .api_minor = VK_API_VERSION_MINOR(device->version),
        .api_patch = VK_API_VERSION_PATCH(device->version),
        .vendor_id = base->vendorID,
        .gpu = base->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU,
        .describes_code = device->enabled.executable.pipelineExecutableInfo,
        .features = device->features,
    };
    snprintf(caps.selector, sizeof caps.selector, "%zu", index);
    snprintf(caps.name, sizeof caps.name, "%.255s", base->deviceName);
    snprintf(caps.driver, sizeof caps.driver, "%.255s", driver->driverName);
    snprintf(caps.driver_info, sizeof caps.driver_info, "%.255s", driver->driverInfo);
    set_id(&caps, &device->properties);
    set_limits(&caps, &device->properties);
    return caps;
}
