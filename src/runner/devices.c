#include "runner/devices.h"

#include "runner/worker.h"
#include "target/vulkan/vulkan.h"

static void send_devices(const EngineOptions *options, Pulse *pulse, int channel)
{
    (void)options, (void)pulse;
    Arena arena = {0};
    DeviceCaps *devices;
    size_t count;
    Error error;
    if (vulkan_list_devices(&arena, &devices, &count, &error))
        channel_send(channel, (Message){MESSAGE_READY, 0, devices, count * sizeof *devices});
    else
        channel_send_failure(channel, error.text);
    arena_free(&arena);
}

bool list_devices(Arena *arena, DeviceList *devices, Error *error)
{
    const EngineOptions options = {.timeout = DEFAULT_TIMEOUT_SECONDS};
    Worker worker;
    if (!worker_start(&worker, &options, send_devices, error))
        return false;
    Reply reply = worker_await(&worker, arena, options.timeout);
    worker_stop(&worker, 0);
    if (!reply_arrived(&reply, "listing its devices", error))
        return false;
    if (reply.message.kind != MESSAGE_READY)
        return error_set(error, "%s", (const char *)reply.message.bytes);
    *devices = (DeviceList){reply.message.bytes, reply.message.length / sizeof(DeviceCaps)};
    return true;
}
