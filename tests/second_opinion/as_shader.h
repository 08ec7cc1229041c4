/* A generated case, as its shader and inputs would be given by a user. */
#pragma once

#include "base/error.h"
#include "shader/shader.h"

/* With the inputs of one chunk of the program's trials. NULL if the oracle refuses the module. */
const Case *as_shader_case(Arena *arena, const Program *program, Spirv spirv, unsigned chunk,
                           Error *error);
