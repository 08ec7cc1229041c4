/* Whether a front end gave each HLSL intrinsic the instruction that its meaning needs. */
#pragma once

#include "shader/shader.h"

/* What the module lacks and what it has instead; NULL if it lacks nothing. One case's instruction
 * can stand in for another's, so the program should hold one case. */
const char *find_mistranslation(Arena *arena, const Shader *shader);
