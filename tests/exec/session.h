/* One Vulkan device and queue, and the objects that the checks make on it. Any failure ends the
 * program with a message and EXIT_WRONG. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <vulkan/vulkan.h>

enum { EXIT_WRONG = 10, PUSH_SIZE = 128, MOST_OBJECTS = 64 };

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define EXPECT(condition) ((condition) ? (void)0 : wrong(__FILE__, __LINE__, #condition))
#define VK(call) EXPECT((call) == VK_SUCCESS)
_Noreturn void wrong(const char *file, int line, const char *what);

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceAddress address;
    uint32_t *words;
} MappedBuffer;

/* Every pipeline has the same layout. Set 0 has a uniform buffer at binding 0, two storage buffers
 * at 3 and an image at 5. Set 1 has a dynamic storage buffer at 1. */
typedef struct {
    VkPhysicalDevice physical;
    uint32_t family;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSetLayout set_layouts[2];
    VkDescriptorSet sets[2];
    VkPipelineLayout layout;
    MappedBuffer buffers[MOST_OBJECTS];
    VkPipeline pipelines[MOST_OBJECTS];
    size_t buffer_count, pipeline_count;
} VulkanSession;

void session_open(VulkanSession *session, VkPhysicalDevice physical, uint32_t family);
void session_close(VulkanSession *session);

VkDeviceMemory allocate(const VulkanSession *session, VkMemoryRequirements needs, bool local);
/* Zeroed. `local` asks for the GPU's own memory. It lasts as long as the session. */
MappedBuffer make_buffer(VulkanSession *session, size_t bytes, bool local);
/* The shader "grid.comp" lies beside the program, as PROGRAM.grid.comp.spv. */
VkPipelineShaderStageCreateInfo make_stage(const VulkanSession *session, VkShaderStageFlagBits kind,
                                           const char *shader);

VkCommandBuffer begin_at_level(const VulkanSession *session, VkCommandBufferLevel level);
VkCommandBuffer begin(const VulkanSession *session);
void bind_shader(VulkanSession *session, VkCommandBuffer commands, const char *shader);
void push(const VulkanSession *session, VkCommandBuffer commands, const void *data, uint32_t bytes);
/* Between all earlier work and all later work, the host's included. */
void barrier(VkCommandBuffer commands);
void end(VkCommandBuffer commands);
/* Ends, submits and waits. */
void finish(const VulkanSession *session, VkCommandBuffer commands);
/* Runs one workgroup on a copy of the data, whose address it pushes, and copies the data back. */
void transform(VulkanSession *session, const char *shader, void *data, size_t bytes);

/* Differs from one number to the next in every byte. */
static inline uint32_t scramble(size_t number)
{
    return ((uint32_t)number + 1) * 0x9e3779b1;
}
