/* What the shrinker learns of a whole shader without a device. */
#pragma once

#include "ir/case.h"

/* It doesn't compile, or its behaviour is undefined. */
#define SHADER_UNUSABLE UINT64_MAX

/* How much of what the shader computes nothing promises, even if it stores none of that. */
uint64_t shader_openness(const Case *subject, uint64_t seed, unsigned size);

/* Spells out every value of the case's buffers and push constants. False if they are too many, or
 * hold addresses. `shader` is the case's own. */
bool pin_shader_inputs(Arena *arena, const Case *subject, uint64_t seed, ShaderCase *shader);
