/* glslang on GLSL or HLSL that a person wrote: with includes, defines and line numbers. */
#pragma once

#include "ir/shader_case.h"
#include "shader/compile/frontend.h"
#include "shader/compile/glslang_job.h"

/* The message is glslang's, which names the file and the line. */
bool compile_source_file(Arena *arena, const ShaderCode *code, TargetEnv env, Spirv *spirv,
                         Error *error);
/* Looks beside the file at the path `includer`, and then in the code's include folders. */
IncludedFile find_included_file(Arena *arena, const ShaderCode *code, const char *name,
                                const char *includer);
/* A #define line for each. */
const char *spell_defines(Arena *arena, const ShaderCode *code);
