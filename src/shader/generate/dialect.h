/* What differs between the shader languages. Flows, operands and consumers are written once, in
 * GLSL's words, and a dialect rewords them. */
#pragma once

#include "ir/operation.h"
#include "shader/template.h"

typedef struct {
    const char *glsl, *own;
    const char *declaration; /* what `own` needs before main(), if anything */
} Rewording;

typedef struct {
    const char *frame;
    const char *(*type_name)(Scalar scalar, bool vector); /* a vector's is less its width */
    const char *conversion;                               /* of a value in brackets to ${T} */
    const char *buffers[2]; /* an input and an output array, ${array} of ${T} */
    const char *global;     /* before the type of a variable outside functions */
    const char *double_suffix, *long_suffix;
    const Rewording *words; /* ends with a row of zeros */
} Dialect;

extern const Dialect dialects[LANGUAGE_COUNT];

/* Adds the declarations that its new words need to `declarations`. */
const char *dialect_reword(Arena *arena, const Dialect *dialect, const char *code,
                           Text *declarations);
