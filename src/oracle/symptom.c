#include "oracle/symptom.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { SAID_BYTES = 120, TELLING_LINE_BYTES = 400 };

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

/* What marks the line on which a driver says what went wrong, the most telling first. */
static const struct Complaint {
    const char *mark;
    unsigned lines;       /* that belong to it */
    bool reason_is_below; /* the marked line holds only a place in the source */
} complaints[] = {
    {"Assertion ", 1},
    {"LLVM ERROR", 1},
    {"UNREACHABLE", 1},
    {"terminate called", 2},
    {"ACO ERROR", 3},
    {"panicked at ", 2, true}, /* Rust, and so NAK */
    /* IR3 writes these two into a listing of the shader, each line of which is an error. */
    {"failed assert: ", 1},
    {"Unhandled ", 1},
    {"MESA: error", 1},
};

/* NULL if there is none. `place` gets where its mark is. */
static const struct Complaint *find_complaint(const char *output, const char **place)
{
    for (size_t i = 0; output && i < COUNT_OF(complaints); i++)
        if ((*place = strstr(output, complaints[i].mark)))
            return &complaints[i];
    return NULL;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

const char *last_words(Arena *arena, const char *output)
{
    const char *place;
    const struct Complaint *found = find_complaint(output, &place);
    return found ? said_word(arena, found->reason_is_below ? next_line(place) : place) : NULL;
}

const char *telling_lines(Arena *arena, const char *output)
{
    const char *line;
    const struct Complaint *found = find_complaint(output, &line);
    if (!found)
        return NULL;
    while (line > output && line[-1] != '\n')
        line--;
    Text text = {0};
    for (unsigned i = 0; i < found->lines && *line; i++, line = next_line(line))
        text_printf(&text, "%s%.*s", i ? "\n" : "",
                    (int)MIN(strcspn(line, "\n"), (size_t)TELLING_LINE_BYTES), line);
    return text_finish(&text, arena);
}
