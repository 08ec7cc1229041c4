/* From a program to validated SPIR-V. */
#pragma once

#include "shader/generate/dialect.h"
#include "shader/hlsl.h"

typedef struct {
    const char *source;
    WordSet reworded;
    const Program *program; /* as the source has it, which may be lowered for the compiler */
    TargetEnv env;
    Outcome outcome;
    Spirv translated; /* as the front end made it */
    Spirv spirv;
    Spirv validated;             /* the same without modes that an older SPIRV-Tools doesn't know */
    const ExecutionMode **modes; /* added to what the source compiles to */
    size_t mode_count, validated_mode_count; /* the latter are the first, and in `validated` */
} Shader;

/* Sets `source` and `outcome` even when it fails. What an HLSL compiler rejects is lowered, as far
 * as it can be and no further than it must. */
bool build_shader(Arena *arena, const Program *program, HlslCompiler compiler, Shader *shader,
                  Error *error);
/* The same for other GLSL that performs the program's steps. */
bool build_shader_from(Arena *arena, const Program *program, const char *source, Shader *shader,
                       Error *error);
/* Replaces `spirv` with a module that lavapipe compiles sooner: see reroll/reroll.h. */
bool reroll_shader(Arena *arena, Shader *shader, Error *error);
