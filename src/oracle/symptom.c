#include "oracle/symptom.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { SAID_BYTES = 120 };

Symptoms one_symptom(Arena *arena, const char *symptom)
{
    return (Symptoms){arena_copy(arena, &symptom, 1, sizeof symptom), 1};
}

void symptoms_add_word(Arena *arena, Symptoms *symptoms, const char *word)
{
    const char **longer = ARENA_NEW(arena, const char *, symptoms->count);
    for (size_t i = 0; i < symptoms->count; i++)
        longer[i] = arena_printf(arena, "%s %s", symptoms->items[i], word);
    symptoms->items = longer;
}

const char *said_word(Arena *arena, const char *line)
{
    Text said = {0};
    text_add(&said, "said:");
    const char *separator = "";
    while (*line && *line != '\n' && said.length < SAID_BYTES) {
        int length = 0;
        bool has_digit = false;
        for (; isalnum((unsigned char)line[length]) && length < SAID_BYTES; length++)
            has_digit |= isdigit((unsigned char)line[length]) != 0;
        if (length && !has_digit) {
            text_printf(&said, "%s%.*s", separator, length, line);
            separator = "-";
        }
        line += MAX(length, 1);
    }
    for (size_t i = 0; i < said.length; i++)
        said.bytes[i] = (char)tolower((unsigned char)said.bytes[i]);
    return text_finish(&said, arena);
}

const char *last_words(Arena *arena, const char *output)
{
    /* From assert(), LLVM, the C++ library and ACO. */
    static const char *const openings[] = {"Assertion ", "LLVM ERROR", "UNREACHABLE",
                                           "terminate called", "ACO ERROR"};
    for (size_t i = 0; output && i < COUNT_OF(openings); i++) {
        const char *found = strstr(output, openings[i]);
        if (found)
            return said_word(arena, found);
    }
    return NULL;
}
