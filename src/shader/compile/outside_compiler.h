/* The program that --hlsl-compiler names. No shell is involved. */
#pragma once

#include "shader/compile/frontend.h"

/* `command` is split at white space, except inside quotes. Its {in} and {out} stand for the HLSL
 * and the SPIR-V file; a known compiler that is given neither gets its usual arguments. */
bool outside_compiler_check(const char *command, Error *error);

/* Waits for at most `seconds`, or with 0 for as long as it takes. */
Outcome outside_compile(Arena *arena, const char *command, double seconds, const char *source,
                        Spirv *spirv, Error *error);
