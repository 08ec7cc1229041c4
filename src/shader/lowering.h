/* Stand-ins for what an HLSL compiler rejects. They leave a program's buffers as they are. */
#pragma once

#include "stimulus/program.h"

/* A set of these. */
typedef enum {
    LOWER_INTRINSICS = 1, /* each row's `lowered` spelling */
    LOWER_MATRICES = 2,   /* four components, one at a time */
    LOWER_ALL = 3,
} Lowering;

/* Those that would change the program's shader. */
Lowering possible_lowerings(const Program *program);
const Program *program_lowered(Arena *arena, const Program *program, Lowering lowering);
bool case_is_lowered_in(const Program *program, size_t case_index);
