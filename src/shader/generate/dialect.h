/* What differs between the shader languages. Flows, operands and consumers are written once, in
 * GLSL's words, and a dialect rewords them. */
#pragma once

#include "ir/operation.h"
#include "shader/template.h"

typedef struct {
    const char *glsl, *own;
    const char *operation;   /* the row of the language's family that `own` is, if any */
    const char *declaration; /* what `own` needs before main(), if anything */
} Rewording;

/* A bit for each of a dialect's words. */
typedef uint32_t WordSet;

typedef struct {
    const char *frame;
    const char *const *frame_variables;  /* that it sets, each a ${name}; NULL ends them */
    const char *const *frame_operations; /* the rows of the language's family that it calls */
    const char *(*type_name)(Scalar scalar, bool vector); /* a vector's is less its width */
    const char *conversion;                               /* of a value in brackets to ${T} */
    const char *buffers[2]; /* an input and an output array, ${array} of ${T} */
    const char *global;     /* before the type of a variable outside functions */
    const char *double_suffix, *long_suffix;
    const Rewording *words; /* ends with a row of zeros */
} Dialect;

extern const Dialect dialects[LANGUAGE_COUNT];

/* Adds the words that it replaces to `reworded`, and what new ones need to `declarations`. */
const char *dialect_reword(Arena *arena, const Dialect *dialect, const char *code,
                           WordSet *reworded, Text *declarations);
/* Whether a shader in which those words were replaced calls the operation besides its steps. */
bool dialect_calls(const Dialect *dialect, WordSet reworded, const Operation *operation);
