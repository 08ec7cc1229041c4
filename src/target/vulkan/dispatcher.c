#include "target/vulkan/dispatcher.h"

static TargetResult create_commands(Dispatcher *dispatcher, uint32_t queue_family, Error *error)
{
    VkDevice device = dispatcher->allocator.device;
    vkGetDeviceQueue(device, queue_family, 0, &dispatcher->queue);
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = queue_family,
    };
    VK_CHECK(vkCreateCommandPool, device, &pool, NULL, &dispatcher->command_pool);
    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = dispatcher->command_pool,
        .commandBufferCount = 1,
    };
    VK_CHECK(vkAllocateCommandBuffers, device, &commands, &dispatcher->commands);
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VK_CHECK(vkCreateFence, device, &fence, NULL, &dispatcher->fence);
    return TARGET_OK;
}

TargetResult dispatcher_open(Dispatcher *dispatcher, const PhysicalDevice *physical,
                             uint32_t queue_family, const Pipeline *pipeline, Error *error)
{
    dispatcher->allocator.device = pipeline->device;
    vkGetPhysicalDeviceMemoryProperties(physical->handle, &dispatcher->allocator.properties);
    TRY(create_commands(dispatcher, queue_family, error));
    dispatcher->allocator.addresses = physical->features & NEEDS(BUFFER_ADDRESS);
    /* The usual two are then valid even if the caller never maps one of them. */
    Mapping unused;
    for (Binding binding = 0; binding < BINDING_COUNT; binding++)
        TRY(dispatcher_map(dispatcher, binding, 0, &unused, error));
    return TARGET_OK;
}

TargetResult dispatcher_map(Dispatcher *dispatcher, Binding binding, size_t bytes, Mapping *mapping,
                            Error *error)
{
    Buffer *host = &dispatcher->bindings[binding].host;
    Buffer *device = &dispatcher->bindings[binding].device;
    bytes = MAX(bytes, sizeof(uint32_t)); /* Vulkan has no empty ranges */
    dispatcher->bindings[binding].bytes = 0;
    TRY(buffer_reserve(&dispatcher->allocator, host, MEMORY_HOST, bytes, error));
    if (dispatcher->staged)
        TRY(buffer_reserve(&dispatcher->allocator, device, MEMORY_DEVICE, bytes, error));
    dispatcher->bindings[binding].bytes = bytes;

    *mapping = (Mapping){host->mapped, dispatcher->staged ? device->address : host->address};
    return TARGET_OK;
}

/* What one stage wrote is there for the next, which may read it or write over it. */
static void record_barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                           VkPipelineStageFlags to)
{
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/* Outputs go up too, since they hold the sentinels. */
static void record_upload(const Dispatcher *dispatcher, const Layout *layout)
{
    for (Binding binding = 0; binding < layout->binding_count; binding++) {
        VkBufferCopy all = {.size = dispatcher->bindings[binding].bytes};
        vkCmdCopyBuffer(dispatcher->commands, dispatcher->bindings[binding].host.handle,
                        dispatcher->bindings[binding].device.handle, 1, &all);
    }
    record_barrier(dispatcher->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

static void record_download(const Dispatcher *dispatcher, const Layout *layout)
{
    record_barrier(dispatcher->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_PIPELINE_STAGE_TRANSFER_BIT);
    for (Binding binding = 0; binding < layout->binding_count; binding++) {
        VkBufferCopy all = {.size = dispatcher->bindings[binding].bytes};
        if (layout->bindings[binding].access != ACCESS_STORAGE_READ)
            vkCmdCopyBuffer(dispatcher->commands, dispatcher->bindings[binding].device.handle,
                            dispatcher->bindings[binding].host.handle, 1, &all);
    }
}

static TargetResult record(const Dispatcher *dispatcher, const Pipeline *pipeline,
                           Workgroups workgroups, const uint8_t push[PUSH_BYTES], Error *error)
{
    VkCommandBuffer commands = dispatcher->commands;
    const Layout *layout = &pipeline->layout;
    VkCommandBufferBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    VK_CHECK(vkResetCommandPool, pipeline->device, dispatcher->command_pool, 0);
    VK_CHECK(vkBeginCommandBuffer, commands, &begin);
    if (dispatcher->staged)
        record_upload(dispatcher, layout);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout->handle, 0,
                            layout->set_count, layout->sets, 0, NULL);
    vkCmdPushConstants(commands, layout->handle, VK_SHADER_STAGE_COMPUTE_BIT, 0, PUSH_BYTES, push);
    vkCmdDispatch(commands, workgroups.x, workgroups.y, workgroups.z);
    if (dispatcher->staged)
        record_download(dispatcher, layout);
    record_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_PIPELINE_STAGE_HOST_BIT);
    VK_CHECK(vkEndCommandBuffer, commands);
    return TARGET_OK;
}

/* The wait has no limit, because the supervisor of this process keeps the time. */
static TargetResult wait_for_fence(const Dispatcher *dispatcher, Error *error)
{
    VkDevice device = dispatcher->allocator.device;
    VK_CHECK(vkWaitForFences, device, 1, &dispatcher->fence, VK_TRUE, UINT64_MAX);
    VK_CHECK(vkResetFences, device, 1, &dispatcher->fence);
    return TARGET_OK;
}

/* False if one was never mapped. */
static bool bind_buffers(const Dispatcher *dispatcher, const Layout *layout)
{
    for (Binding binding = 0; binding < layout->binding_count; binding++) {
        size_t bytes = dispatcher->bindings[binding].bytes;
        if (!bytes)
            return false;
        layout_bind(layout, binding,
                    dispatcher->staged ? dispatcher->bindings[binding].device.handle
                                       : dispatcher->bindings[binding].host.handle,
                    bytes);
    }
    return true;
}

TargetResult dispatcher_run(Dispatcher *dispatcher, const Pipeline *pipeline, Workgroups workgroups,
                            const uint8_t push[PUSH_BYTES], Error *error)
{
    if (!pipeline->handle || !bind_buffers(dispatcher, &pipeline->layout)) {
        error_set(error, "a dispatch needs a compiled pipeline and mapped buffers");
        return TARGET_UNABLE;
    }
    TRY(record(dispatcher, pipeline, workgroups, push, error));
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &dispatcher->commands,
    };
    VK_CHECK(vkQueueSubmit, dispatcher->queue, 1, &submit, dispatcher->fence);
    /* After a failed wait the work may still be running, so nothing can be reused. */
    return wait_for_fence(dispatcher, error) == TARGET_OK ? TARGET_OK : TARGET_LOST;
}

void dispatcher_close(Dispatcher *dispatcher)
{
    VkDevice device = dispatcher->allocator.device;
    if (!device)
        return;
    vkDestroyCommandPool(device, dispatcher->command_pool, NULL);
    vkDestroyFence(device, dispatcher->fence, NULL);
    for (Binding binding = 0; binding < MAX_BINDINGS; binding++) {
        buffer_free(&dispatcher->allocator, &dispatcher->bindings[binding].host);
        buffer_free(&dispatcher->allocator, &dispatcher->bindings[binding].device);
    }
}
