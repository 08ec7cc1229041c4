/* What the shrinker learns of a whole shader without a device. */
#pragma once

#include "ir/case.h"

/* From worst to best. */
typedef enum {
    SHADER_UNUSABLE, /* it doesn't compile, or its behaviour is undefined */
    SHADER_LOOSE,    /* it computes something that nothing promises, even if it stores none of it */
    SHADER_DEFINED,
} ShaderStanding;

ShaderStanding shader_standing(const Case *subject, uint64_t seed, unsigned size);

/* Spells out every value of the case's buffers and push constants. False if they are too many, or
 * hold addresses. `shader` is the case's own. */
bool pin_shader_inputs(Arena *arena, const Case *subject, uint64_t seed, ShaderCase *shader);
