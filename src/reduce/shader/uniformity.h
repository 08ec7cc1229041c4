/* Compilers take other paths for a constant or uniform operand, and have other bugs there. A shader
 * that is shrunk into such a path may still fail, and show one of those. */
#pragma once

#include "base/glsl_text.h"

/* Over all subgroup operations: 1 for each operand that seems uniform, and 2 for each constant. */
unsigned uniform_operands(Arena *arena, GlslTokens tokens);
