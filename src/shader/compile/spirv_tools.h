/* SPIRV-Tools. */
#pragma once

#include "shader/compile/frontend.h"

/* The rules for offsets in buffers. Each allows more than the one before. */
typedef enum { LAYOUT_RELAXED, LAYOUT_STANDARD_UNIFORMS, LAYOUT_SCALAR, LAYOUT_COUNT } BlockLayout;

bool spirv_validate(Spirv spirv, TargetEnv env, Error *error);
bool spirv_validate_with(Spirv spirv, TargetEnv env, BlockLayout layout, Error *error);
/* As `spirv-opt -O` does. */
bool spirv_optimize(Arena *arena, Spirv *spirv, TargetEnv env, Error *error);
const char *spirv_disassemble(Arena *arena, Spirv spirv, Error *error);
/* The message names `path` and the line. */
bool spirv_assemble_text(Arena *arena, const char *path, const char *text, TargetEnv env,
                         Spirv *spirv, Error *error);
