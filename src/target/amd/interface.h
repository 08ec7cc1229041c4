/* Fits a module to the one register convention that the launcher knows.
 *
 * RADV preloads the push constants that survive its optimizer into scalar registers, and doesn't
 * tell which those are. So the push-constant block is declared a uniform buffer instead. Its values
 * are still uniform and still unknown to the compiler, and no other instruction changes. */
#pragma once

#include "target/target.h"

enum { BINDING_PUSH = BINDING_COUNT };

/* Fails on a floating-point mode other than RADV's default, which the machine code doesn't show. */
bool interface_adapt(Arena *arena, Spirv *spirv, Error *error);
