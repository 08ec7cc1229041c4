#include "runner/devices.h"

#include "runner/pool/worker_handle.h"
#include "target/amd/amd.h"
#include "target/vulkan/vulkan.h"

static void send_devices(const EngineOptions *options, Heartbeat *heartbeat, int channel)
{
    (void)options, (void)heartbeat;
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

/* Those that open, which is none without RADV. */
static void send_amd_targets(const EngineOptions *options, Heartbeat *heartbeat, int channel)
{
    (void)options, (void)heartbeat;
    Arena arena = {0};
    DeviceCaps *targets = NULL;
    size_t count = 0;
    for (size_t i = 0; amd_selector(i); i++) {
        Error error;
        Target *target = amd_open(&(TargetOptions){.selector = amd_selector(i)}, &error);
        if (target) {
            *ARENA_PUSH(&arena, targets, count) = target->caps;
            target->methods->close(target);
        } else if (!count) {
            break;
        }
    }
    channel_send(channel, (Message){MESSAGE_READY, 0, targets, count * sizeof *targets});
    arena_free(&arena);
}

static bool ask_worker(Arena *arena, void (*send)(const EngineOptions *, Heartbeat *, int),
                       DeviceList *devices, Error *error)
{
    const EngineOptions options = {.timeout = DEFAULT_TIMEOUT_SECONDS};
    WorkerHandle worker;
    if (!worker_start(&worker, &options, send, error))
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

bool list_devices(Arena *arena, DeviceList *devices, Error *error)
{
    DeviceList real = {0}, emulated = {0};
    Error ignored;
    bool found = ask_worker(arena, send_devices, &real, error);
    ask_worker(arena, send_amd_targets, &emulated, &ignored);
    DeviceCaps *all = ARENA_NEW(arena, DeviceCaps, real.count + emulated.count);
    for (size_t i = 0; i < real.count + emulated.count; i++)
        all[i] = i < real.count ? real.items[i] : emulated.items[i - real.count];
    *devices = (DeviceList){all, real.count + emulated.count};
    return found || emulated.count;
}
