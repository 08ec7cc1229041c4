/* AMD's real compilers, reached through RADV's null device, and an interpreter of what they emit.
 */
#pragma once

#include "target/target.h"

/* Every target's selector, such as "radv:gfx9". NULL past the last. */
const char *amd_selector(size_t index);
/* Whether it asks for one of these targets, even one that doesn't exist. May be NULL. */
bool amd_is_selector(const char *selector);

Target *amd_open(const TargetOptions *options, Error *error);

/* Returns the text to use in place of the compiler's. Tests plant faults so, and repro drops
 * stores. */
typedef const char *AssemblyRewriter(void *context, Arena *arena, const char *assembly);
/* Applies to later compilations of a target from amd_open. NULL ends it. */
void amd_set_rewriter(Target *target, AssemblyRewriter *rewriter, void *context);
