/* A growing string, and small string helpers. */
#pragma once

#include "base/memory.h"

/* `Text text = {0}` is empty. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* Never NULL; valid until the next change. */
const char *text_string(const Text *text);
/* Moves the string into the arena and leaves the text empty. */
char *text_finish(Text *text, Arena *arena);
void text_free(Text *text);

/* NULL counts as empty. */
bool same_text(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
/* The rest of the string, or NULL if it starts otherwise. */
const char *after_prefix(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* Cuts white space off both ends, in place. */
char *trim(char *string);
/* Accepts a whole string of decimal or 0x digits, and nothing else. */
bool parse_u64(const char *string, uint64_t *value);
/* Insertions, deletions and replacements between two strings, of which 255 bytes count. */
unsigned edit_distance(const char *a, const char *b);

typedef struct {
    char text[32];
} Figure;

/* "12,345". The result lives to the end of the caller's expression. */
Figure figure(uint64_t number);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
