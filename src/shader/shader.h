/* From a program to validated SPIR-V. */
#pragma once

#include "shader/execution_mode.h"
#include "shader/frontend.h"
#include "suite/program.h"

typedef struct {
    const char *source;
    TargetEnv env;
    Spirv spirv;
    Spirv validated;             /* the same without modes that an older SPIRV-Tools doesn't know */
    const ExecutionMode **modes; /* added to what the source compiles to */
    size_t mode_count;
} Shader;

/* Sets `source` even when it fails. */
bool build_shader(Arena *arena, const Program *program, Shader *shader, Error *error);
