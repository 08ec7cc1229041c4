/* A whole shader as a case file. */
#pragma once

#include "repro/reproducer.h"

/* The case has its code in `code`, and the files that it names for its inputs are added.
 * `setting` leaves out what that code has in it already. */
const char *write_shader_case(Arena *arena, const Case *subject, const Setting *setting,
                              const ShaderCode *code, ReproFiles *files);
