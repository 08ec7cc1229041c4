/* The calls that the misbehaving layer intercepts. faults.h describes the layer. */
#include "faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

/* The next layer's, or the driver's. */
static struct {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr instance_function;
    PFN_vkGetDeviceProcAddr device_function;
    PFN_vkGetPhysicalDeviceProperties properties;
    PFN_vkGetPhysicalDeviceProperties2 properties2;
} next;

#define NEXT_OF_INSTANCE(name) ((PFN_##name)next.instance_function(next.instance, #name))
#define NEXT_OF_DEVICE(name) ((PFN_##name)next.device_function(next_device, #name))

static VkDevice next_device;

/* The loader's link to the next layer, in the chain of an instance's or a device's create info. */
static void *find_link(const void *chain, VkStructureType type)
{
    const VkLayerInstanceCreateInfo *link = chain;
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO)
        link = link->pNext;
    return (void *)link;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next.instance = VK_NULL_HANDLE;
    next.instance_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = NEXT_OF_INSTANCE(vkCreateInstance)(info, allocator, instance);
    if (result == VK_SUCCESS) {
        next.instance = *instance;
        next.properties = NEXT_OF_INSTANCE(vkGetPhysicalDeviceProperties);
        next.properties2 = NEXT_OF_INSTANCE(vkGetPhysicalDeviceProperties2);
    }
    return result;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkResult result = fault_on_new_device();
    if (result != VK_SUCCESS)
        return result;
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next.device_function = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    result = NEXT_OF_INSTANCE(vkCreateDevice)(physical, info, allocator, device);
    next_device = *device;
    return result;
}

static void disguise(VkPhysicalDeviceProperties *properties)
{
    const char *name = setting("DEVICE_NAME"), *minor = setting("API_MINOR");
    if (name)
        snprintf(properties->deviceName, sizeof properties->deviceName, "%s", name);
    if (minor)
        properties->apiVersion = VK_MAKE_API_VERSION(0, 1, strtoul(minor, NULL, 10), 0);
    if (setting("DISCRETE"))
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

static void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties)
{
    next.properties(physical, properties);
    disguise(properties);
}

static void get_properties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *properties)
{
    next.properties2(physical, properties);
    disguise(&properties->properties);
    const char *info = setting("DRIVER_INFO");
    for (VkBaseOutStructure *link = properties->pNext; link && info; link = link->pNext)
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES)
            snprintf(((VkPhysicalDeviceDriverProperties *)link)->driverInfo,
                     VK_MAX_DRIVER_INFO_SIZE, "%s", info);
}

static VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    Arena arena = {0};
    Error error;
    Spirv spirv = {(uint32_t *)info->pCode, info->codeSize / sizeof *info->pCode};
    SpirvModule *parsed = spirv_parse(&arena, spirv, &error);
    if (!parsed) {
        fprintf(stderr, "misbehave: %s\n", error.text);
        abort();
    }
    fault_on_module(parsed);
    spirv = spirv_assemble(parsed);
    VkShaderModuleCreateInfo altered = *info;
    altered.pCode = spirv.words;
    altered.codeSize = spirv.count * sizeof *spirv.words;
    VkResult result = NEXT_OF_DEVICE(vkCreateShaderModule)(device, &altered, allocator, module);
    arena_free(&arena);
    return result;
}

static VkResult create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                 const VkComputePipelineCreateInfo *infos,
                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    VkResult result = fault_on_stage("compile");
    if (result == VK_SUCCESS)
        return NEXT_OF_DEVICE(vkCreateComputePipelines)(device, cache, count, infos, allocator,
                                                        pipelines);
    for (uint32_t i = 0; i < count; i++)
        pipelines[i] = VK_NULL_HANDLE;
    return result;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    VkResult result = fault_on_stage("dispatch");
    count = fault_skips_dispatch() ? 0 : count;
    return result == VK_SUCCESS ? NEXT_OF_DEVICE(vkQueueSubmit)(queue, count, submits, fence)
                                : result;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name);

static PFN_vkVoidFunction intercepted(const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } functions[] = {
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)get_properties},
        {"vkGetPhysicalDeviceProperties2", (PFN_vkVoidFunction)get_properties2},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)device_function},
        {"vkCreateShaderModule", (PFN_vkVoidFunction)create_module},
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_pipelines},
        {"vkQueueSubmit", (PFN_vkVoidFunction)submit},
    };
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++)
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].function;
    return NULL;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name)
{
    return intercepted(name) ? intercepted(name) : next.device_function(device, name);
}

static PFN_vkVoidFunction instance_function(VkInstance instance, const char *name)
{
    return intercepted(name) ? intercepted(name) : next.instance_function(instance, name);
}

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = device_function;
    return VK_SUCCESS;
}
