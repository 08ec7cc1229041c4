/* From HLSL to a module that the program's device can be held to. */
#pragma once

#include "shader/compile/frontend.h"
#include "stimulus/program.h"

typedef struct {
    const char *command; /* see outside_compiler.h; NULL for glslang */
    double seconds;      /* how long the command may take; 0 for no limit */
} HlslCompiler;

/* A module that is invalid, or that the device may refuse, counts as rejected. */
Outcome translate_hlsl(Arena *arena, HlslCompiler compiler, const DeviceCaps *caps,
                       const char *source, Spirv *spirv, TargetEnv *env, Error *error);
/* Fails if the compiler rejects even a shader without wave intrinsics, and so would have every case
 * skipped. A crash or a hang is left for the cases to report. */
bool check_hlsl_compiler(HlslCompiler compiler, const DeviceCaps *caps, Error *error);
