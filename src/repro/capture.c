#include "repro/capture.h"

#include "reduce/case_executor.h"
#include "target/emulated.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
    Target target;
    Target *inner;
    Capture *capture;
    bool wanted; /* the pipeline has the size asked for */
    unsigned dispatches;
    const void *memory[MAX_BINDINGS]; /* NULL unless it has the size asked for */
} Recorder;

Capture *capture_open(Error *error)
{
    return share_memory(sizeof(Capture), error);
}

void capture_close(Capture *capture)
{
    if (capture)
        munmap(capture, sizeof *capture);
}

bool capture_aim(Capture *capture, const ReproDispatch *dispatch, unsigned chunk, Error *error)
{
    capture->workgroups = 0;
    for (size_t i = 0; i < dispatch->buffer_count; i++)
        capture->starts[i + 1] = capture->starts[i] + dispatch->buffers[i].size;
    if (capture->starts[dispatch->buffer_count] > sizeof capture->bytes)
        return error_set(error, "the smallest case still has more than %d bytes of buffers",
                         CAPTURED_BUFFER_BYTES);
    capture->buffer_count = dispatch->buffer_count;
    capture->workgroups = dispatch->workgroups.x;
    capture->chunk = chunk;
    capture->required_size = dispatch->spec.required_size;
    return true;
}

void capture_take(const Capture *capture, Arena *arena, ReproDispatch *dispatch)
{
    for (size_t i = 0; i < dispatch->buffer_count; i++)
        dispatch->buffers[i].after =
            arena_copy(arena, capture->bytes + capture->starts[i], dispatch->buffers[i].size, 1);
}

static const char *keep_code(void *context, Arena *arena, const char *assembly)
{
    const Recorder *recorder = context;
    Capture *capture = recorder->capture;
    if (!recorder->wanted)
        return assembly;
    snprintf(capture->code, sizeof capture->code, "%s", assembly);
    char *changed = arena_strdup(arena, assembly);
    unsigned line = 1;
    for (char *c = changed; *c && line <= capture->dropped_line; c++)
        if (*c == '\n')
            line++;
        else if (line == capture->dropped_line && *c == ';')
            break; /* the encoding stays, so that later instructions keep their addresses */
        else if (line == capture->dropped_line)
            *c = ' ';
    return changed;
}

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    Recorder *recorder = (Recorder *)target;
    recorder->wanted =
        recorder->capture->workgroups && spec->required_size == recorder->capture->required_size;
    recorder->dispatches = 0;
    memset(recorder->memory, 0, sizeof recorder->memory);
    return recorder->inner->methods->compile(recorder->inner, spec, error);
}

static TargetResult map(Target *target, Binding binding, size_t bytes, Mapping *mapping,
                        Error *error)
{
    Recorder *recorder = (Recorder *)target;
    TargetResult result =
        recorder->inner->methods->map(recorder->inner, binding, bytes, mapping, error);
    const size_t *start = &recorder->capture->starts[binding];
    recorder->memory[binding] =
        result == TARGET_OK && bytes == start[1] - start[0] ? mapping->memory : NULL;
    return result;
}

static TargetResult dispatch(Target *target, Workgroups workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error)
{
    Recorder *recorder = (Recorder *)target;
    Capture *capture = recorder->capture;
    TargetResult result =
        recorder->inner->methods->dispatch(recorder->inner, workgroups, push, error);
    bool wanted = dispatch_finished(result) && recorder->wanted &&
                  recorder->dispatches++ == capture->chunk && workgroups.x == capture->workgroups;
    for (size_t i = 0; wanted && i < capture->buffer_count; i++)
        if (recorder->memory[i])
            memcpy(capture->bytes + capture->starts[i], recorder->memory[i],
                   capture->starts[i + 1] - capture->starts[i]);
    return result;
}

static TargetResult machine_code(Target *target, Arena *arena, MachineCode *code, Error *error)
{
    Target *inner = ((Recorder *)target)->inner;
    return inner->methods->machine_code(inner, arena, code, error);
}

static void close_target(Target *target)
{
    Target *inner = ((Recorder *)target)->inner;
    inner->methods->close(inner);
    free(target);
}

Target *capture_wrap(void *capture, Target *target)
{
    static const TargetMethods methods = {compile, map, dispatch, machine_code, close_target};
    Recorder *recorder = xcalloc(1, sizeof *recorder);
    *recorder = (Recorder){{&methods, target->caps}, target, capture};
    if (target->caps.emulated)
        emulated_set_rewriter(target, keep_code, recorder);
    return &recorder->target;
}
