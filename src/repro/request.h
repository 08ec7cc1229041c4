/* What `wavects repro` was asked for. */
#pragma once

#include "base/text.h"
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

static inline bool is_driver_of_run(const ReproRequest *request, const DeviceCaps *caps,
                                    Error *error)
{
    return !request->seen_on || same_text(request->seen_on->id, caps->id) ||
           error_set(error, "the run was on %s, but device %s is now %s; choose with --device",
                     request->seen_on->id, caps->selector, caps->id);
}
