#include "session.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STAGES (VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT)

void wrong(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: wrong: %s\n", file, line, what);
    exit(EXIT_WRONG);
}

static void create_device(VulkanSession *session)
{
    const char *extensions[] = {"VK_EXT_conditional_rendering", "VK_AMD_gcn_shader",
                                "VK_AMD_shader_ballot"};
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(session->physical, &properties);
    VkPhysicalDeviceConditionalRenderingFeaturesEXT conditions = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CONDITIONAL_RENDERING_FEATURES_EXT};
    VkPhysicalDeviceVulkan12Features recent = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &conditions};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &recent};
    vkGetPhysicalDeviceFeatures2(session->physical, &features);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = session->family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 &features,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue,
                                 .enabledExtensionCount =
                                     properties.vendorID == 0x1002 ? LENGTH(extensions) : 1,
                                 .ppEnabledExtensionNames = extensions};
    VK(vkCreateDevice(session->physical, &device, NULL, &session->device));
    vkGetDeviceQueue(session->device, session->family, 0, &session->queue);
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = session->family};
    VK(vkCreateCommandPool(session->device, &pool, NULL, &session->command_pool));
}

static void create_descriptors(VulkanSession *session)
{
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, STAGES},
        {3, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2, STAGES},
        {5, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, STAGES},
        {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC, 1, STAGES},
    };
    for (size_t set = 0; set < 2; set++) {
        VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = set ? 1 : 3,
                                                .pBindings = bindings + 3 * set};
        VK(vkCreateDescriptorSetLayout(session->device, &info, NULL, &session->set_layouts[set]));
    }
    VkDescriptorPoolSize sizes[LENGTH(bindings)];
    for (size_t i = 0; i < LENGTH(bindings); i++)
        sizes[i] = (VkDescriptorPoolSize){bindings[i].descriptorType, bindings[i].descriptorCount};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 2,
                                       .poolSizeCount = LENGTH(sizes), .pPoolSizes = sizes};
    VK(vkCreateDescriptorPool(session->device, &pool, NULL, &session->descriptor_pool));
    VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        session->descriptor_pool, 2, session->set_layouts};
    VK(vkAllocateDescriptorSets(session->device, &sets, session->sets));
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2,
        .pSetLayouts = session->set_layouts, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){STAGES, 0, PUSH_SIZE}};
    VK(vkCreatePipelineLayout(session->device, &layout, NULL, &session->layout));
}

void session_open(VulkanSession *session, VkPhysicalDevice physical, uint32_t family)
{
    *session = (VulkanSession){physical, family};
    create_device(session);
    create_descriptors(session);
}

void session_close(VulkanSession *session)
{
    VkDevice device = session->device;
    VK(vkDeviceWaitIdle(device));
    vkDestroyCommandPool(device, session->command_pool, NULL);
    for (size_t i = 0; i < session->buffer_count; i++) {
        vkDestroyBuffer(device, session->buffers[i].handle, NULL);
        vkFreeMemory(device, session->buffers[i].memory, NULL);
    }
    for (size_t i = 0; i < session->pipeline_count; i++)
        vkDestroyPipeline(device, session->pipelines[i], NULL);
    vkDestroyPipelineLayout(device, session->layout, NULL);
    vkDestroyDescriptorPool(device, session->descriptor_pool, NULL);
    for (size_t set = 0; set < 2; set++)
        vkDestroyDescriptorSetLayout(device, session->set_layouts[set], NULL);
    vkDestroyDevice(device, NULL);
}

VkDeviceMemory allocate(const VulkanSession *session, VkMemoryRequirements needs, bool local)
{
    VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                                   (local ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : 0);
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(session->physical, &kinds);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) || ~kinds.memoryTypes[type].propertyFlags & wanted)
        EXPECT(++type < kinds.memoryTypeCount);
    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type};
    VkDeviceMemory memory;
    VK(vkAllocateMemory(session->device, &info, NULL, &memory));
    return memory;
}

MappedBuffer make_buffer(VulkanSession *session, size_t bytes, bool local)
{
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                 VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT};
    MappedBuffer buffer;
    VkMemoryRequirements needs;
    VK(vkCreateBuffer(session->device, &info, NULL, &buffer.handle));
    vkGetBufferMemoryRequirements(session->device, buffer.handle, &needs);
    buffer.memory = allocate(session, needs, local);
    VK(vkBindBufferMemory(session->device, buffer.handle, buffer.memory, 0));
    void *mapped;
    VK(vkMapMemory(session->device, buffer.memory, 0, bytes, 0, &mapped));
    buffer.words = memset(mapped, 0, bytes);
    VkBufferDeviceAddressInfo which = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                       .buffer = buffer.handle};
    buffer.address = vkGetBufferDeviceAddress(session->device, &which);
    EXPECT(session->buffer_count < MOST_OBJECTS);
    return session->buffers[session->buffer_count++] = buffer;
}

VkPipelineShaderStageCreateInfo make_stage(const VulkanSession *session, VkShaderStageFlagBits kind,
                                           const char *shader)
{
    static uint32_t code[4096];
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.%s.spv", program_invocation_name, shader);
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = fread(code, 1, sizeof code, file), .pCode = code};
    EXPECT(feof(file) && fclose(file) == 0);
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = kind, .pName = "main"};
    VK(vkCreateShaderModule(session->device, &info, NULL, &stage.module));
    return stage;
}

VkCommandBuffer begin_at_level(const VulkanSession *session, VkCommandBufferLevel level)
{
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                       session->command_pool, level, 1};
    VkCommandBufferInheritanceInfo nothing = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .pInheritanceInfo = &nothing};
    VkCommandBuffer commands;
    VK(vkAllocateCommandBuffers(session->device, &one, &commands));
    VK(vkBeginCommandBuffer(commands, &info));
    return commands;
}

VkCommandBuffer begin(const VulkanSession *session)
{
    return begin_at_level(session, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

void bind_shader(VulkanSession *session, VkCommandBuffer commands, const char *shader)
{
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .flags = VK_PIPELINE_CREATE_DISPATCH_BASE,
        .stage = make_stage(session, VK_SHADER_STAGE_COMPUTE_BIT, shader),
        .layout = session->layout};
    EXPECT(session->pipeline_count < MOST_OBJECTS);
    VkPipeline *pipeline = &session->pipelines[session->pipeline_count++];
    VK(vkCreateComputePipelines(session->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
    vkDestroyShaderModule(session->device, info.stage.module, NULL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline);
}

void push(const VulkanSession *session, VkCommandBuffer commands, const void *data, uint32_t bytes)
{
    vkCmdPushConstants(commands, session->layout, STAGES, 0, bytes, data);
}

void barrier(VkCommandBuffer commands)
{
    VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &all, 0, NULL, 0, NULL);
}

void end(VkCommandBuffer commands)
{
    barrier(commands);
    VK(vkEndCommandBuffer(commands));
}

void finish(const VulkanSession *session, VkCommandBuffer commands)
{
    end(commands);
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
    VK(vkQueueSubmit(session->queue, 1, &info, VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(session->queue));
}

void transform(VulkanSession *session, const char *shader, void *data, size_t bytes)
{
    MappedBuffer buffer = make_buffer(session, bytes, false);
    memcpy(buffer.words, data, bytes);
    VkCommandBuffer commands = begin(session);
    bind_shader(session, commands, shader);
    push(session, commands, &buffer.address, sizeof buffer.address);
    vkCmdDispatch(commands, 1, 1, 1);
    finish(session, commands);
    memcpy(data, buffer.words, bytes);
}
