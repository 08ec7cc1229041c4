/* How the engine runs cases. Apart from `timeout` and `repeats`, zeros are the defaults. */
#pragma once

#include "cases/selection.h"
#include "results/result.h"
#include "target/target.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60, DEFAULT_REPEATS = 5, MAX_JOBS = 256 };

typedef struct {
    TargetOptions target;
    uint64_t seed;
    Depth depth;
    const char *hlsl_compiler;
    struct Checkpoint *checkpoint; /* optional, for exhaustive depth */

    unsigned jobs;    /* 0 picks a number that suits the machine and the device */
    unsigned timeout; /* seconds for one stage: one compilation, or one dispatch */
    unsigned repeats; /* how often a failure is run again to tell `fail` from `flake` */
    /* A batch's first hang ends its triage, and is given to all its cases, for a caller that
     * can't wait out any more. */
    bool stop_at_hang;
    bool may_reroll;  /* see shader/reroll/reroll.h */
    bool may_bundle;  /* see pool/bundle.h; the engine decides whether it pays */
    bool no_fork;     /* run in this process, which then shares the driver's fate */
    bool live_output; /* pass the driver's output on to standard error, besides keeping it */
    bool skip_probe;  /* the device is known to execute shaders */

    /* The hooks are optional. They run in child processes, on a copy of what their context held
     * when the engine was opened. */
    /* Gives the target to use in place of the one just opened. Closing it must close that one. */
    Target *(*wrap_target)(void *context, Target *target);
    void *context;
    /* Whether this failure is no news, and so not worth repeating. */
    bool (*foreseen)(void *context, const DeviceCaps *caps, const char *name, const SizeResult *at);
    void *foreseen_context;
} EngineOptions;
