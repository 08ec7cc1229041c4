/* A buffer that has its memory to itself, and grows. */
#pragma once

#include "target/vulkan/check.h"

typedef enum { MEMORY_HOST, MEMORY_DEVICE } MemoryPlace;

/* `Buffer buffer = {0}` is empty. */
typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    size_t capacity;
    void *mapped; /* in MEMORY_HOST only; coherent, so it needs no flushing */
    uint64_t address;
} Buffer;

typedef struct {
    VkDevice device;
    VkPhysicalDeviceMemoryProperties properties;
    bool addresses; /* bufferDeviceAddress is on */
} Allocator;

/* Makes the buffer hold at least `bytes`. Growing loses its content. */
TargetResult buffer_reserve(const Allocator *allocator, Buffer *buffer, MemoryPlace place,
                            size_t bytes, Error *error);
void buffer_free(const Allocator *allocator, Buffer *buffer);
