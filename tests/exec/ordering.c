/* Fences, semaphores and events. The work passes a word along a buffer, a place at a time, so it
 * arrives only if every step ran, and in order. */
#include "checks.h"

enum { TOKEN = 0x12345678, MILLISECOND = 1000000 };

static const VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

static void pass_on(VkCommandBuffer commands, MappedBuffer relay, size_t from)
{
    vkCmdCopyBuffer(commands, relay.handle, relay.handle, 1,
                    &(VkBufferCopy){4 * from, 4 * from + 4, 4});
}

static VkCommandBuffer record_step(const VulkanSession *session, MappedBuffer relay, size_t from)
{
    VkCommandBuffer commands = begin(session);
    pass_on(commands, relay, from);
    end(commands);
    return commands;
}

static VkSemaphore make_semaphore(const VulkanSession *session, VkSemaphoreType type)
{
    VkSemaphoreTypeCreateInfo kind = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, NULL, type};
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &kind};
    VkSemaphore semaphore;
    VK(vkCreateSemaphore(session->device, &info, NULL, &semaphore));
    return semaphore;
}

/* Any part may be missing. */
typedef struct {
    VkCommandBuffer commands;
    VkSemaphore wait, signal;
    uint64_t wait_value, signal_value;
    VkFence fence;
} Submission;

static void submit(const VulkanSession *session, Submission parts)
{
    uint32_t waits = parts.wait != VK_NULL_HANDLE, signals = parts.signal != VK_NULL_HANDLE;
    VkTimelineSemaphoreSubmitInfo values = {
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, .waitSemaphoreValueCount = waits,
        .pWaitSemaphoreValues = &parts.wait_value, .signalSemaphoreValueCount = signals,
        .pSignalSemaphoreValues = &parts.signal_value};
    VkSubmitInfo info = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO,      &values,
        .waitSemaphoreCount = waits,        .pWaitSemaphores = &parts.wait,
        .pWaitDstStageMask = &all_stages,   .commandBufferCount = parts.commands != VK_NULL_HANDLE,
        .pCommandBuffers = &parts.commands, .signalSemaphoreCount = signals,
        .pSignalSemaphores = &parts.signal};
    VK(vkQueueSubmit(session->queue, 1, &info, parts.fence));
}

void check_fences(VulkanSession *session)
{
    VkDevice device = session->device;
    MappedBuffer relay = make_buffer(session, 16, false);
    VkSemaphore first = make_semaphore(session, VK_SEMAPHORE_TYPE_BINARY),
                second = make_semaphore(session, VK_SEMAPHORE_TYPE_BINARY);
    VkFence fence;
    VK(vkCreateFence(device, &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, NULL,
                     &fence));
    EXPECT(vkWaitForFences(device, 1, &fence, true, MILLISECOND) == VK_TIMEOUT);

    relay.words[0] = TOKEN;
    submit(session, (Submission){record_step(session, relay, 0), .signal = first});
    submit(session, (Submission){.wait = first, .signal = second});
    submit(session, (Submission){record_step(session, relay, 1), second, .fence = fence});
    VK(vkWaitForFences(device, 1, &fence, true, UINT64_MAX));
    EXPECT(relay.words[2] == TOKEN);

    VK(vkResetFences(device, 1, &fence));
    EXPECT(vkGetFenceStatus(device, fence) == VK_NOT_READY);
    submit(session, (Submission){record_step(session, relay, 2)});
    VK(vkQueueSubmit(session->queue, 0, NULL, fence));
    VK(vkWaitForFences(device, 1, &fence, true, UINT64_MAX));
    EXPECT(relay.words[3] == TOKEN);

    vkDestroyFence(device, fence, NULL);
    vkDestroySemaphore(device, first, NULL);
    vkDestroySemaphore(device, second, NULL);
}

static VkResult await_value(const VulkanSession *session, VkSemaphore timeline, uint64_t value,
                            uint64_t nanoseconds)
{
    VkSemaphoreWaitInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, .semaphoreCount = 1,
                                .pSemaphores = &timeline, .pValues = &value};
    return vkWaitSemaphores(session->device, &info, nanoseconds);
}

/* The work is submitted before the host gives it its word. */
void check_timelines(VulkanSession *session)
{
    MappedBuffer relay = make_buffer(session, 16, false);
    VkSemaphore timeline = make_semaphore(session, VK_SEMAPHORE_TYPE_TIMELINE);
    submit(session, (Submission){record_step(session, relay, 0), timeline, timeline, 2, 5});
    submit(session, (Submission){VK_NULL_HANDLE, timeline, timeline, 4, 6});
    submit(session, (Submission){record_step(session, relay, 1), timeline, timeline, 6, 9});
    EXPECT(await_value(session, timeline, 5, 10 * MILLISECOND) == VK_TIMEOUT);

    relay.words[0] = TOKEN;
    VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, timeline, 3};
    VK(vkSignalSemaphore(session->device, &signal));
    VK(await_value(session, timeline, 9, UINT64_MAX));
    uint64_t value;
    VK(vkGetSemaphoreCounterValue(session->device, timeline, &value));
    EXPECT(value == 9 && relay.words[2] == TOKEN);
    VK(vkQueueWaitIdle(session->queue));
    vkDestroySemaphore(session->device, timeline, NULL);
}

static void await_event(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags setter)
{
    VkMemoryBarrier written = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT};
    vkCmdWaitEvents(commands, 1, &event, setter, all_stages, 1, &written, 0, NULL, 0, NULL);
}

/* Drivers set an event in another way after each stage. */
void check_events(VulkanSession *session)
{
    const VkPipelineStageFlags setters[] = {VK_PIPELINE_STAGE_HOST_BIT, all_stages,
                                            VK_PIPELINE_STAGE_TRANSFER_BIT,
                                            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT};
    MappedBuffer relay = make_buffer(session, 32, false);
    VkEvent events[LENGTH(setters)];
    VkCommandBuffer commands = begin(session);
    for (size_t i = 0; i < LENGTH(events); i++) {
        VK(vkCreateEvent(session->device, &(VkEventCreateInfo){VK_STRUCTURE_TYPE_EVENT_CREATE_INFO},
                         NULL, &events[i]));
        EXPECT(vkGetEventStatus(session->device, events[i]) == VK_EVENT_RESET);
        if (i > 0)
            vkCmdSetEvent(commands, events[i], setters[i]);
        await_event(commands, events[i], setters[i]);
        if (setters[i] != VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT)
            pass_on(commands, relay, i);
    }
    barrier(commands);
    vkCmdResetEvent(commands, events[0], all_stages);
    relay.words[0] = TOKEN;
    VK(vkSetEvent(session->device, events[0]));
    finish(session, commands);
    EXPECT(relay.words[3] == TOKEN);
    for (size_t i = 0; i < LENGTH(events); i++) {
        EXPECT(vkGetEventStatus(session->device, events[i]) == (i ? VK_EVENT_SET : VK_EVENT_RESET));
        vkDestroyEvent(session->device, events[i], NULL);
    }
}
