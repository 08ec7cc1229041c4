/* `wavects repro`: shrinks a failing case, and writes a folder to attach to a driver's bug. */
#pragma once

#include "runner/options.h"

typedef struct {
    /* One case, or those of a batch that goes wrong only as a whole. */
    const char *const *names;
    size_t name_count;
    const char *cases_folder;
    ShaderFlags shader_flags;
    EngineOptions engine;
    const DeviceCaps *seen_on; /* optional: the device must have this driver */
    Evidence exhaustive_trial; /* optional: it failed on this, which its usual trials may lack */
    const char *folder;
    bool overwrite;
    double seconds; /* for shrinking */
} ReproRequest;

/* Sets the request's device, seed, case files and batch from a run, unless it has them already. */
bool repro_take_from_run(Arena *arena, const char *results, ReproRequest *request, Error *error);

bool is_driver_of_run(const ReproRequest *request, const DeviceCaps *caps, Error *error);

/* Says on standard output what it is doing. */
bool make_reproducer(const ReproRequest *request, Error *error);
