/* What batches are executed with, and the stages that they go through. */
#pragma once

#include "cases/depth.h"
#include "shader/hlsl.h"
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
    bool rerolls;                  /* see shader/reroll/reroll.h */
    const char *hlsl_compiler;     /* an outside compiler's argument list; NULL for glslang */
    unsigned timeout;              /* the seconds that a stage may take; 0 for no limit */
    struct Checkpoint *checkpoint; /* optional, for exhaustive depth: see exhaustive/checkpoint.h */
    /* Optional. Called at each change of stage, so at least once for each dispatch. */
    void (*on_stage)(void *context, Stage stage);
    void *context;
} Executor;

static inline void executor_enter(const Executor *executor, Stage stage)
{
    if (executor->on_stage)
        executor->on_stage(executor->context, stage);
}

/* An outside compiler is stopped before the supervisor would stop this process, so that its files
 * can be removed. */
static inline HlslCompiler executor_hlsl_compiler(const Executor *executor)
{
    return (HlslCompiler){executor->hlsl_compiler, executor->timeout * 0.8};
}
