/* Turns a case of steps into a whole shader with the same code and data, which can then be shrunk
 * as text. */
#pragma once

#include "stimulus/program.h"

bool can_be_lifted(const Program *program);

/* One of the program's dispatches, with every input spelled out, and nothing recorded. `plain` is
 * as for program_source_apart. NULL if the inputs are too many. */
Case *lift_to_shader(Arena *arena, const Program *program, unsigned chunk, bool plain);
