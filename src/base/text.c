#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(Text *text, size_t more)
{
    if (text->bytes && text->length + more < text->capacity)
        return;
    text->capacity = MAX(2 * (text->length + more), (size_t)128);
    text->bytes = xrealloc(text->bytes, text->capacity, 1);
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    reserve(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_printf(Text *text, const char *format, ...)
{
    size_t length = 0;
    do {
        reserve(text, length);
        va_list arguments;
        va_start(arguments, format);
        int printed =
            vsnprintf(text->bytes + text->length, text->capacity - text->length, format, arguments);
        va_end(arguments);
        length = (size_t)MAX(printed, 0);
    } while (text->length + length >= text->capacity);
    text->length += length;
    text->bytes[text->length] = '\0';
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

char *text_finish(Text *text, Arena *arena)
{
    char *copy = arena_copy(arena, text_string(text), text->length + 1, 1);
    text_free(text);
    return copy;
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

bool same_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

const char *after_prefix(const char *string, const char *prefix)
{
    return starts_with(string, prefix) ? string + strlen(prefix) : NULL;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

char *trim(char *string)
{
    while (isspace((unsigned char)*string))
        string++;
    size_t length = strlen(string);
    while (length && isspace((unsigned char)string[length - 1]))
        string[--length] = '\0';
    return string;
}

bool parse_u64(const char *string, uint64_t *value)
{
    if (!isdigit((unsigned char)string[0]))
        return false;
    bool hex = string[0] == '0' && tolower((unsigned char)string[1]) == 'x';
    char *end;
    errno = 0;
    *value = strtoull(string, &end, hex ? 16 : 10);
    return errno == 0 && *end == '\0';
}

unsigned edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 255 };
    unsigned row[LONGEST + 1];
    size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
    for (size_t j = 0; j <= LONGEST; j++)
        row[j] = (unsigned)j;
    for (size_t i = 0; i < a_length; i++) {
        unsigned diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            unsigned replaced = diagonal + (a[i] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

Figure figure(uint64_t number)
{
    char digits[24];
    Figure result = {{0}};
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    for (int i = 0, at = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            result.text[at++] = ',';
        result.text[at++] = digits[i];
    }
    return result;
}
