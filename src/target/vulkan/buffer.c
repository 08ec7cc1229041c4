#include "target/vulkan/buffer.h"

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

/* The first choice, then one that the specification promises for every buffer ("Resource Memory
 * Association"). The host reads every result, and reading uncached memory is many times slower. */
static const VkMemoryPropertyFlags choices[][2] = {
    [MEMORY_HOST] = {MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, MAPPABLE},
    [MEMORY_DEVICE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
};

static bool find_memory_type(const Allocator *allocator, uint32_t allowed, MemoryPlace place,
                             uint32_t *type)
{
    for (size_t choice = 0; choice < COUNT_OF(choices[place]); choice++) {
        VkMemoryPropertyFlags wanted = choices[place][choice];
        for (*type = 0; *type < allocator->properties.memoryTypeCount; ++*type)
            if ((allowed >> *type & 1) &&
                (allocator->properties.memoryTypes[*type].propertyFlags & wanted) == wanted)
                return true;
    }
    return false;
}

static TargetResult allocate(const Allocator *allocator, Buffer *buffer, MemoryPlace place,
                             size_t capacity, Error *error)
{
    VkDevice device = allocator->device;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = capacity,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 (allocator->addresses ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0),
    };
    VK_CHECK(vkCreateBuffer, device, &info, NULL, &buffer->handle);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
    VkMemoryAllocateFlagsInfo addressable = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    VkMemoryAllocateInfo memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = allocator->addresses ? &addressable : NULL,
        .allocationSize = needs.size,
    };
    if (!find_memory_type(allocator, needs.memoryTypeBits, place, &memory.memoryTypeIndex)) {
        error_set(error, "the driver offers no memory type that suits a storage buffer");
        return TARGET_REFUSED;
    }
    VK_CHECK(vkAllocateMemory, device, &memory, NULL, &buffer->memory);
    VK_CHECK(vkBindBufferMemory, device, buffer->handle, buffer->memory, 0);
    if (place == MEMORY_HOST)
        VK_CHECK(vkMapMemory, device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped);
    VkBufferDeviceAddressInfo which = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = buffer->handle,
    };
    buffer->address = allocator->addresses ? vkGetBufferDeviceAddress(device, &which) : 0;
    buffer->capacity = capacity;
    return TARGET_OK;
}

TargetResult buffer_reserve(const Allocator *allocator, Buffer *buffer, MemoryPlace place,
                            size_t bytes, Error *error)
{
    if (bytes <= buffer->capacity)
        return TARGET_OK;
    buffer_free(allocator, buffer);
    size_t capacity = (size_t)1 << 16;
    while (capacity < bytes)
        capacity *= 2;
    return allocate(allocator, buffer, place, capacity, error);
}

void buffer_free(const Allocator *allocator, Buffer *buffer)
{
    vkDestroyBuffer(allocator->device, buffer->handle, NULL);
    vkFreeMemory(allocator->device, buffer->memory, NULL);
    *buffer = (Buffer){0};
}
