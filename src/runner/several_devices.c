#include "runner/several_devices.h"

#include "results/run_folder.h"
#include "runner/devices.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool means_all(const char *selector)
{
    return strcmp(selector, "all") == 0;
}

bool names_several_devices(Words selectors)
{
    for (size_t i = 0; i < selectors.count; i++)
        if (means_all(selectors.items[i]) || strcmp(selectors.items[i], selectors.items[0]) != 0)
            return true;
    return false;
}

static void add_device(Arena *arena, DeviceList *devices, const DeviceCaps *caps)
{
    for (size_t i = 0; i < devices->count; i++)
        if (strcmp(devices->items[i].selector, caps->selector) == 0)
            return;
    *ARENA_PUSH(arena, devices->items, devices->count) = *caps;
}

static bool add_selected(Arena *arena, EngineOptions options, DeviceList *devices, Error *error)
{
    if (means_all(options.target.selector)) {
        DeviceList all;
        if (!list_devices(arena, &all, error))
            return false;
        for (size_t i = 0; i < all.count; i++) {
            all.items[i].compile_only |= options.target.compile_only;
            add_device(arena, devices, &all.items[i]);
        }
        return true;
    }
    Engine *engine = engine_open(&options, error);
    if (!engine)
        return false;
    add_device(arena, devices, engine_caps(engine));
    engine_close(engine);
    return true;
}

static bool find_devices(Arena *arena, EngineOptions options, Words selectors, DeviceList *devices,
                         Error *error)
{
    for (size_t i = 0; i < selectors.count; i++) {
        options.target.selector = selectors.items[i];
        if (!add_selected(arena, options, devices, error))
            return false;
    }
    return true;
}

/* Named after the driver, and with the index only where two devices share one. */
static const char *subfolder(Arena *arena, const char *folder, DeviceList devices, size_t index)
{
    const char *id = devices.items[index].id;
    for (size_t i = 0; i < devices.count; i++)
        if (i != index && strcmp(devices.items[i].id, id) == 0)
            return arena_printf(arena, "%s/%s-device%zu", folder, id, index);
    return arena_printf(arena, "%s/%s", folder, id);
}

/* A bad list must be refused before --overwrite has cost any results. */
static bool check_lists(const RunRequest *request, Error *error)
{
    Expectations expectations;
    bool loaded = expectations_load(&expectations, request->session.expect, error);
    expectations_free(&expectations);
    return loaded;
}

/* --overwrite also replaces a run of one device, whose results lie in the folder itself. */
static const char *prepare_folder(Arena *arena, const SessionRequest *session, Error *error)
{
    if (!session->folder)
        return default_run_folder(arena, session->mode, error);
    const char *single = arena_printf(arena, "%s/" RESULTS_FILE_NAME, session->folder);
    if (session->mode != JOURNAL_OVERWRITE)
        return session->folder;
    if (unlink(single) == 0 || errno == ENOENT)
        return run_folder_remove_devices(arena, session->folder, error) ? session->folder : NULL;
    error_set(error, "%s: %s", single, strerror(errno));
    return NULL;
}

typedef struct {
    RunRequest *items;
    size_t count;
} RunQueue;

static RunQueue announce_each(Arena *arena, const RunRequest *request, DeviceList devices,
                              const char *folder, void (*explain)(const Error *error))
{
    RunQueue queue = {0};
    for (size_t i = 0; i < devices.count; i++) {
        Error error;
        RunRequest one = *request;
        one.session.engine.target.selector = devices.items[i].selector;
        one.session.folder = subfolder(arena, folder, devices, i);
        if (run_announce(&one, &devices.items[i], &error))
            *ARENA_PUSH(arena, queue.items, queue.count) = one;
        else
            explain(&error);
    }
    return queue;
}

static void run_each(RunQueue queue, Score *score, void (*explain)(const Error *error))
{
    for (size_t i = 0; i < queue.count; i++) {
        Error error;
        if (run_interrupted_by() || (queue.items[i].fail_fast && score->failures))
            return;
        if (i)
            putchar('\n');
        if (!run_on_device(&queue.items[i], score, &error))
            explain(&error);
    }
}

void run_on_several(const RunRequest *request, Words selectors, Score *score,
                    void (*explain)(const Error *error))
{
    Arena arena = {0};
    Error error;
    DeviceList devices = {0};
    const char *folder = NULL;
    if (check_lists(request, &error) &&
        find_devices(&arena, request->session.engine, selectors, &devices, &error))
        folder = prepare_folder(&arena, &request->session, &error);
    RunQueue queue = {0};
    if (folder)
        queue = announce_each(&arena, request, devices, folder, explain);
    else
        explain(&error);
    score->lacks_results |= !folder || queue.count < devices.count;
    run_each(queue, score, explain);
    arena_free(&arena);
}
