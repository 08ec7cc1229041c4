/* One batch, at one subgroup size, in this process: generate, compile, dispatch, judge. */
#pragma once

#include "oracle/verdict.h"
#include "suite/batch.h"
#include "suite/selection.h"
#include "target/target.h"

/* Whose code is running, so that a supervisor knows whom to blame if the process dies. */
typedef enum {
    STAGE_OWN,
    STAGE_TRIALS,
    STAGE_ORACLE,
    STAGE_FRONTEND,
    STAGE_DRIVER_OPEN,
    STAGE_DRIVER_COMPILE,
    STAGE_DRIVER_DISPATCH,
    STAGE_COUNT
} Stage;

static inline bool stage_is_driver(Stage stage)
{
    return stage >= STAGE_DRIVER_OPEN;
}

typedef struct {
    Target *target;
    uint64_t seed;
    Depth depth;
    const char *hlsl_compiler;  /* an outside compiler's argument list; NULL for glslang */
    unsigned timeout;           /* the seconds that a stage may take; 0 for no limit */
    struct SweepLedger *ledger; /* optional, for exhaustive depth: see sweep_ledger.h */
    /* Optional. Called at each change of stage, so at least once for each dispatch. */
    void (*on_stage)(void *context, Stage stage);
    void *context;
} Executor;

static inline void executor_enter(const Executor *executor, Stage stage)
{
    if (executor->on_stage)
        executor->on_stage(executor->context, stage);
}

/* Fills verdicts[i] for batch.items[i], with strings in the arena. Unsupported cases skip, as do
 * those whose HLSL the front end rejects, and the rest share a shader. Trouble that can't be pinned
 * on one case (the shader was refused, the device was lost) is given to each of them, so the caller
 * splits a batch in which anything went wrong. Returns false if the target is of no further use. */
bool execute_batch(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                   Verdict *verdicts);

/* How the case runs on the device, whether or not it gets as far as a verdict. */
Via case_via(const Case *subject, const DeviceCaps *caps);
