/* SPIRV-Tools. */
#pragma once

#include "shader/compile/frontend.h"

bool spirv_validate(Spirv spirv, TargetEnv env, Error *error);
/* As `spirv-opt -O` does. */
bool spirv_optimize(Arena *arena, Spirv *spirv, TargetEnv env, Error *error);
const char *spirv_disassemble(Arena *arena, Spirv spirv, Error *error);
