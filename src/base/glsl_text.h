/* GLSL as tokens, for putting shaders together and for taking them apart. */
#pragma once

#include "base/memory.h"

typedef struct {
    const char *text; /* a word, a number, an operator, or a whole preprocessor line */
    bool spaced;      /* white space comes before it */
} GlslToken;

typedef struct {
    GlslToken *items;
    size_t count;
} GlslTokens;

/* Takes any text. Comments are dropped. */
GlslTokens glsl_tokenize(Arena *arena, const char *text);

/* A statement to a line, and indented. */
char *glsl_format(Arena *arena, GlslTokens tokens);

/* False past the end. */
bool glsl_is(GlslTokens tokens, size_t at, const char *text);
/* Whether it is one of these, which are separated by spaces. */
bool glsl_is_any(GlslTokens tokens, size_t at, const char *texts);
bool glsl_is_word(GlslTokens tokens, size_t at);
bool glsl_mentions(GlslTokens tokens, const char *texts);

/* What follows the token, or its closing bracket if it is an opening one. At most the count. */
size_t glsl_after(GlslTokens tokens, size_t at);

static inline GlslTokens glsl_slice(GlslTokens tokens, size_t first, size_t end)
{
    return (GlslTokens){tokens.items + first, end - first};
}
