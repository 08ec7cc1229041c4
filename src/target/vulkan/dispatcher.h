/* The queue and the buffers: all that running a pipeline needs. */
#pragma once

#include "target/vulkan/buffer.h"
#include "target/vulkan/physical.h"
#include "target/vulkan/pipeline.h"

typedef struct {
    Allocator allocator;
    /* On a discrete GPU shaders work on copies in its own memory. Scattered stores across the bus
     * are slow, and atomics there would take a path that no application uses. */
    bool staged;
    struct {
        Buffer host, device;
        size_t bytes;
    } bindings[MAX_BINDINGS];

    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence fence;
} Dispatcher;

/* Set `staged` first. Close the dispatcher even if this fails. */
TargetResult dispatcher_open(Dispatcher *dispatcher, const PhysicalDevice *physical,
                             uint32_t queue_family, const Pipeline *pipeline, Error *error);
TargetResult dispatcher_map(Dispatcher *dispatcher, Binding binding, size_t bytes, Mapping *mapping,
                            Error *error);
TargetResult dispatcher_run(Dispatcher *dispatcher, const Pipeline *pipeline, Workgroups workgroups,
                            const uint8_t push[PUSH_BYTES], Error *error);
void dispatcher_close(Dispatcher *dispatcher);
