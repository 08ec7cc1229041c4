#include "target/vulkan/vulkan.h"

#include "base/text.h"
#include "target/vulkan/choose.h"
#include "target/vulkan/describe.h"
#include "target/vulkan/dispatcher.h"
#include "target/vulkan/executable.h"
#include "target/vulkan/instance.h"

#include <stdlib.h>

typedef struct {
    Target target;
    Instance instance;
    const PhysicalDevice *physical;
    VkDevice device;
    Pipeline pipeline;
    Dispatcher dispatcher;
    TargetTurn *turn;
} VulkanTarget;

static TargetResult checked(VulkanTarget *vulkan, TargetResult result, Error *error)
{
    return validation_verdict(&vulkan->instance.validation, result, error);
}

/* Going past a limit is our mistake, and the driver must not get the blame for what follows. */
static TargetResult check_limit(size_t amount, size_t limit, const char *unit, Error *error)
{
    if (amount <= limit)
        return TARGET_OK;
    error_set(error, "%zu %s are more than the device's limit of %zu", amount, unit, limit);
    return TARGET_UNABLE;
}

static const VkPhysicalDeviceLimits *limits_of(const VulkanTarget *vulkan)
{
    return &vulkan->physical->properties.base.properties.limits;
}

static TargetResult check_bindings(const VkPhysicalDeviceLimits *limits, const PipelineSpec *spec,
                                   Error *error)
{
    size_t counts[ACCESS_ADDRESS + 1] = {0};
    TRY(check_limit(spec->binding_count, MAX_BINDINGS, "buffers", error));
    for (size_t i = 0; i < spec->binding_count; i++) {
        counts[spec->bindings[i].access]++;
        TRY(check_limit((size_t)spec->bindings[i].set + 1,
                        MIN(limits->maxBoundDescriptorSets, (uint32_t)MAX_DESCRIPTOR_SETS),
                        "descriptor sets", error));
    }
    TRY(check_limit(counts[ACCESS_UNIFORM], limits->maxPerStageDescriptorUniformBuffers,
                    "uniform buffers", error));
    return check_limit(counts[ACCESS_STORAGE] + counts[ACCESS_STORAGE_READ],
                       limits->maxPerStageDescriptorStorageBuffers, "storage buffers", error);
}

/* lavapipe compiles at the first dispatch, even at one of no workgroups. */
static TargetResult finish_compiling(VulkanTarget *vulkan, Error *error)
{
    if (vulkan->physical->properties.driver.driverID != VK_DRIVER_ID_MESA_LLVMPIPE)
        return TARGET_OK;
    for (Binding binding = 0; binding < vulkan->pipeline.layout.binding_count; binding++)
        TRY(dispatcher_map(&vulkan->dispatcher, binding, 0, &(Mapping){0}, error));
    return dispatcher_run(&vulkan->dispatcher, &vulkan->pipeline, (Workgroups){0, 1, 1},
                          (const uint8_t[PUSH_BYTES]){0}, error);
}

static TargetResult replace_pipeline(VulkanTarget *vulkan, const PipelineSpec *spec, Error *error)
{
    if (!vulkan->turn || !vulkan->turn->shared)
        return pipeline_compile(&vulkan->pipeline, spec, error);
    Pipeline own;
    pipeline_open(&own, vulkan->device);
    pthread_mutex_unlock(&vulkan->turn->lock);
    TargetResult result = pipeline_compile(&own, spec, error);
    pthread_mutex_lock(&vulkan->turn->lock);
    pipeline_close(&vulkan->pipeline);
    vulkan->pipeline = own;
    return result;
}

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    VulkanTarget *vulkan = (VulkanTarget *)target;
    TRY(check_bindings(limits_of(vulkan), spec, error));
    PipelineSpec possible = *spec;
    possible.keep_machine_code &= target->caps.describes_code;
    TargetResult result = replace_pipeline(vulkan, &possible, error);
    if (result == TARGET_OK && target->caps.compile_only)
        result = finish_compiling(vulkan, error);
    return checked(vulkan, result, error);
}

static TargetResult map(Target *target, Binding binding, size_t bytes, Mapping *mapping,
                        Error *error)
{
    VulkanTarget *vulkan = (VulkanTarget *)target;
    TRY(check_limit(bytes, target->caps.max_buffer_bytes, "bytes in a buffer", error));
    if (vulkan->pipeline.layout.bindings[binding].access == ACCESS_UNIFORM)
        TRY(check_limit(bytes, limits_of(vulkan)->maxUniformBufferRange,
                        "bytes in a uniform buffer", error));
    TargetResult result = dispatcher_map(&vulkan->dispatcher, binding, bytes, mapping, error);
    return checked(vulkan, result, error);
}

static TargetResult dispatch(Target *target, Workgroups workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error)
{
    VulkanTarget *vulkan = (VulkanTarget *)target;
    const uint32_t counts[] = {workgroups.x, workgroups.y, workgroups.z};
    for (size_t axis = 0; axis < COUNT_OF(counts); axis++)
        TRY(check_limit(counts[axis], limits_of(vulkan)->maxComputeWorkGroupCount[axis],
                        "workgroups", error));
    TargetResult result =
        dispatcher_run(&vulkan->dispatcher, &vulkan->pipeline, workgroups, push, error);
    return checked(vulkan, result, error);
}

static TargetResult machine_code(Target *target, Arena *arena, MachineCode *code, Error *error)
{
    VulkanTarget *vulkan = (VulkanTarget *)target;
    TargetResult result = executable_read(&vulkan->pipeline, arena, code, error);
    if (result == TARGET_OK && !code->assembly &&
        device_has(&target->caps, NEEDS(AMD_MACHINE_CODE))) {
        error_set(error,
                  "the driver gave no disassembly; for that, RADV must be built with an LLVM "
                  "that knows this chip");
        result = TARGET_UNABLE;
    }
    const Chip *chip = radv_chip(target->caps.name);
    code->generation = chip ? chip->generation : NEWEST_GENERATION;
    return checked(vulkan, result, error);
}

static void close_target(Target *target)
{
    VulkanTarget *vulkan = (VulkanTarget *)target;
    if (vulkan->device) {
        dispatcher_close(&vulkan->dispatcher);
        pipeline_close(&vulkan->pipeline);
        vkDestroyDevice(vulkan->device, NULL);
    }
    instance_close(&vulkan->instance);
    free(vulkan);
}

static const TargetMethods methods = {compile, map, dispatch, machine_code, close_target};

static bool find_compute_family(VkPhysicalDevice physical, uint32_t *family)
{
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family)
        if (families[*family].queueFlags & VK_QUEUE_COMPUTE_BIT)
            return true;
    return false;
}

static TargetResult create_device(VulkanTarget *vulkan, Error *error)
{
    const PhysicalDevice *physical = vulkan->physical;
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    if (!find_compute_family(physical->handle, &queue.queueFamilyIndex)) {
        error_set(error, "it has no compute queue");
        return TARGET_UNABLE;
    }
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &physical->enabled,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = (uint32_t)physical->extension_count,
        .ppEnabledExtensionNames = physical->extensions,
    };
    VkDevice device;
    VK_CHECK(vkCreateDevice, physical->handle, &info, NULL, &device);
    vulkan->device = device;
    volkLoadDevice(device);
    pipeline_open(&vulkan->pipeline, device);
    VkPhysicalDeviceType type = physical->properties.base.properties.deviceType;
    vulkan->dispatcher.staged =
        vulkan->target.caps.gpu && type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    return dispatcher_open(&vulkan->dispatcher, physical, queue.queueFamilyIndex, &vulkan->pipeline,
                           error);
}

static const DeviceCaps *find_device(Instance *instance, const VulkanOptions *options, Error *error)
{
    bool opened = instance_open(instance, options, error);
    if (!options->driver)
        return opened ? vulkan_choose_device(instance->caps, instance->count,
                                             options->target.selector, error)
                      : NULL;
    for (size_t i = 0; opened && i < instance->count; i++)
        if (starts_with(instance->caps[i].id, options->driver))
            return &instance->caps[i];
    if (opened || instance->lacks_devices)
        error_set(error, "%s", options->absence);
    return NULL;
}

static bool open_device(VulkanTarget *vulkan, const VulkanOptions *options, Error *error)
{
    const DeviceCaps *caps = find_device(&vulkan->instance, options, error);
    if (!caps)
        return false;
    vulkan->physical = vulkan->instance.devices[caps - vulkan->instance.caps];
    vulkan->target = (Target){.methods = &methods, .caps = *caps};
    vulkan->turn = options->target.turn;
    vulkan->target.caps.emulated = options->emulated;
    vulkan->target.caps.compile_only = options->target.compile_only;
    vulkan->target.caps.gpu &= !options->emulated;
    return checked(vulkan, create_device(vulkan, error), error) == TARGET_OK ||
           error_set(error, "can't open device %s (%s): %s", caps->selector, caps->id, error->text);
}

Target *vulkan_open(const VulkanOptions *options, Error *error)
{
    VulkanTarget *vulkan = xcalloc(1, sizeof *vulkan);
    if (open_device(vulkan, options, error))
        return &vulkan->target;
    close_target(&vulkan->target);
    return NULL;
}

bool vulkan_list_devices(Arena *arena, DeviceCaps **devices, size_t *count, Error *error)
{
    Instance instance = {0};
    bool found = instance_open(&instance, &(VulkanOptions){0}, error);
    if (found) {
        *devices = arena_copy(arena, instance.caps, instance.count, sizeof *instance.caps);
        *count = instance.count;
    }
    instance_close(&instance);
    return found;
}
