/* glslang, in this process. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/spirv.h"
#include "shader/compile/glslang_job.h"

/* SPIR-V 1.3 for Vulkan 1.1, or 1.5 for Vulkan 1.2. Under Vulkan 1.3's 1.6 the subgroup size may
 * vary without being asked to, so only `size-spirv16` cases and users' modules are that. */
typedef enum { TARGET_ENV_VULKAN_1_1, TARGET_ENV_VULKAN_1_2, TARGET_ENV_VULKAN_1_3 } TargetEnv;

/* How a compilation ended. Only the front end's handling of HLSL is under test, so GLSL that
 * doesn't compile is wavects' own fault. */
typedef enum {
    OUTCOME_DONE,
    OUTCOME_OWN_FAULT,
    OUTCOME_REJECTED,
    OUTCOME_CRASHED,
    OUTCOME_HUNG,
} Outcome;

/* Pays for glslang's slow first compilation now, so that processes forked later don't. */
void frontend_warm_up(void);

bool compile_glsl(Arena *arena, const char *source, TargetEnv env, Spirv *spirv, Error *error);
bool compile_hlsl(Arena *arena, const char *source, Spirv *spirv, Error *error);
/* If it fails, `*log` has all that glslang said. */
bool run_glslang_job(Arena *arena, const GlslangJob *job, Spirv *spirv, char **log);
