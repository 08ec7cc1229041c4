#include "scripted_engine.h"

#include "runner/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

EngineScript engine_script;

struct Engine {
    DeviceCaps caps;
    unsigned device;
};

Engine *engine_open(const EngineOptions *options, Error *error)
{
    static unsigned opens;
    if (++opens == engine_script.failing_open) {
        error_set(error, "the device is gone");
        return NULL;
    }
    Engine *engine = xcalloc(1, sizeof *engine);
    engine->device = options->target.selector && options->target.selector[0] == '1';
    snprintf(engine->caps.selector, sizeof engine->caps.selector, "%u", engine->device);
    snprintf(engine->caps.id, sizeof engine->caps.id, "scripted%u-1.0", engine->device);
    return engine;
}

const DeviceCaps *engine_caps(const Engine *engine)
{
    return &engine->caps;
}

unsigned engine_job_count(const Engine *engine, size_t batch_count)
{
    (void)engine, (void)batch_count;
    return 1;
}

static CaseResult result_of(const Engine *engine, const char *name)
{
    Status status = STATUS_PASS;
    for (size_t i = 0; i < SCRIPTED_CASES; i++)
        if (strcmp(engine_script.names[i], name) == 0)
            status = engine_script.statuses[engine->device][i];
    return (CaseResult){
        .name = name,
        .verdict = {status, .blame = status > STATUS_ERROR ? BLAME_DRIVER : BLAME_NONE},
        .sizes = {{.size = 8, status}},
        .size_count = 1,
    };
}

bool engine_run(Engine *engine, BatchList batches, const EngineListener *listener, Error *error)
{
    static unsigned given;
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++) {
        for (size_t i = 0; i < batch->count; i++) {
            if (engine_script.dies_after && given++ >= engine_script.dies_after)
                return error_set(error, "the device stays dead");
            CaseResult result = result_of(engine, batch->items[i]->name);
            if (!listener->on_result(listener->context, &result, error))
                return false;
        }
        if (!listener->on_tick(listener->context, error))
            return false;
    }
    return true;
}

void engine_close(Engine *engine)
{
    free(engine);
}
