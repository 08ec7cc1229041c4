/* What the shrinker learns of a whole shader without a device. */
#pragma once

#include "ir/case.h"

/* What a maintainer might hold against a shader, even where it bears on nothing that is checked. */
typedef struct {
    bool unusable;    /* it doesn't compile, or its behaviour is undefined */
    uint64_t remarks; /* instructions that do what nothing promises */
    uint64_t values;  /* undefined ones that it stores */
    uint64_t stores;  /* by several lanes to one place */
} Openness;

Openness shader_openness(const Case *subject, uint64_t seed, unsigned size);

/* Spells out every value of the case's buffers and push constants. False if they are too many, or
 * hold addresses. `shader` is the case's own. */
bool pin_shader_inputs(Arena *arena, const Case *subject, uint64_t seed, ShaderCase *shader);
