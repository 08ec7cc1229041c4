#include "runner/devices.h"

#include "base/text.h"
#include "runner/pool/worker_handle.h"
#include "target/emulated.h"
#include "target/radv.h"
#include "target/vulkan/vulkan.h"

#include <string.h>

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

typedef struct {
    bool opens;
    DeviceCaps caps;
    Error why_not;
} AmdOffer;

/* Those that the selector names, or with a prefix such as "radv:", all that have it. */
static void send_amd_targets(const EngineOptions *options, Heartbeat *heartbeat, int channel)
{
    (void)heartbeat;
    Arena arena = {0};
    AmdOffer *offers = NULL;
    size_t count = 0;
    const char *wanted = options->target.selector;
    for (size_t i = 0; radv_target_at(i); i++) {
        const char *selector = radv_target_at(i)->selector;
        if (ends_with(wanted, ":") ? !starts_with(selector, wanted) : strcmp(selector, wanted) != 0)
            continue;
        AmdOffer *offer = ARENA_PUSH(&arena, offers, count);
        Target *target = emulated_open(&(TargetOptions){.selector = selector}, &offer->why_not);
        if (target) {
            *offer = (AmdOffer){true, target->caps};
            target->methods->close(target);
        }
    }
    channel_send(channel, (Message){MESSAGE_READY, 0, offers, count * sizeof *offers});
    arena_free(&arena);
}

typedef struct {
    DeviceCaps caps;
    ShimPath shim;
} ShimOffer;

static void send_shim_target(const EngineOptions *options, Heartbeat *heartbeat, int channel)
{
    (void)heartbeat;
    Error error;
    ShimOffer offer = {0};
    const ShimTarget *wanted = shim_target_find(options->target.selector, &error);
    Target *target = shimmed_open(wanted, false, &offer.shim, &error);
    if (!target) {
        channel_send_failure(channel, error.text);
        return;
    }
    offer.caps = target->caps;
    target->methods->close(target);
    channel_send(channel, (Message){MESSAGE_READY, 0, &offer, sizeof offer});
}

static bool ask_worker(Arena *arena, void (*send)(const EngineOptions *, Heartbeat *, int),
                       const char *selector, Message *answer, Error *error)
{
    const EngineOptions options = {.target.selector = selector, .timeout = DEFAULT_TIMEOUT_SECONDS};
    WorkerHandle worker;
    if (!worker_start(&worker, &options, send, error))
        return false;
    Reply reply = worker_await(&worker, arena, options.timeout);
    worker_stop(&worker, 0);
    if (!reply_arrived(&reply, "listing its devices", error))
        return false;
    *answer = reply.message;
    return answer->kind == MESSAGE_READY || error_set(error, "%s", (const char *)answer->bytes);
}

/* A worker for each compiler, since a RADV that was built without LLVM aborts when asked for it. */
static void add_amd_targets(Arena *arena, const char *prefix, DeviceList *list)
{
    Message answer;
    Error error;
    if (!ask_worker(arena, send_amd_targets, prefix, &answer, &error)) {
        *ARENA_PUSH(arena, list->absent, list->absent_count) =
            arena_printf(arena, "can't open %s*: %s", prefix, error.text);
        return;
    }
    const AmdOffer *offers = answer.bytes;
    for (size_t i = 0; i < answer.length / sizeof *offers; i++)
        if (offers[i].opens)
            *ARENA_PUSH(arena, list->items, list->count) = offers[i].caps;
        else
            *ARENA_PUSH(arena, list->absent, list->absent_count) = offers[i].why_not.text;
}

/* A driver's chips that are absent for one reason share a line. */
static void add_shim_targets(Arena *arena, DeviceList *list)
{
    const char *names = NULL, *reason = NULL;
    for (size_t i = 0; shim_target_at(i); i++) {
        const char *selector = shim_target_at(i)->selector;
        Message answer;
        Error error;
        if (ask_worker(arena, send_shim_target, selector, &answer, &error)) {
            *ARENA_PUSH(arena, list->items, list->count) = ((const ShimOffer *)answer.bytes)->caps;
            continue;
        }
        bool continues = same_text(reason, error.text);
        names = continues ? arena_printf(arena, "%s, %s", names, selector) : selector;
        reason = arena_strdup(arena, error.text);
        list->absent_count -= continues;
        *ARENA_PUSH(arena, list->absent, list->absent_count) =
            arena_printf(arena, "can't open %s: %s", names, reason);
    }
}

bool list_devices(Arena *arena, DeviceList *list, Error *error)
{
    *list = (DeviceList){0};
    Message answer;
    if (ask_worker(arena, send_devices, NULL, &answer, error))
        for (size_t i = 0; i < answer.length / sizeof(DeviceCaps); i++)
            *ARENA_PUSH(arena, list->items, list->count) = ((const DeviceCaps *)answer.bytes)[i];
    size_t real_count = list->count;
    add_amd_targets(arena, ACO_PREFIX, list);
    if (list->count > real_count)
        add_amd_targets(arena, LLVM_PREFIX, list);
    else
        list->absent_count = MIN(list->absent_count, 1); /* all have the same cause */
    add_shim_targets(arena, list);
    return list->count;
}

bool check_amd_target(const char *selector, Error *error)
{
    Arena arena = {0};
    Message answer = {0};
    bool answered = ask_worker(&arena, send_amd_targets, selector, &answer, error);
    const AmdOffer *offer = answer.bytes;
    bool opens = answered && (offer->opens || error_set(error, "%s", offer->why_not.text));
    arena_free(&arena);
    return opens;
}

bool check_shim_target(const ShimTarget *target, ShimPath *shim, Error *error)
{
    Arena arena = {0};
    Message answer = {0};
    bool opens = ask_worker(&arena, send_shim_target, target->selector, &answer, error);
    if (opens)
        *shim = ((const ShimOffer *)answer.bytes)->shim;
    arena_free(&arena);
    return opens || error_set(error, "can't open %s: %s", target->selector, error->text);
}
