#include "base/glsl_text.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static const char *skip_blank(const char *text)
{
    for (;;) {
        const char *end = starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
        if (end)
            text = end + 2;
        else if (starts_with(text, "//"))
            text += strcspn(text, "\n");
        else if (isspace((unsigned char)*text))
            text++;
        else
            return text;
    }
}

static size_t number_length(const char *text)
{
    bool hexadecimal = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
    size_t length = 1;
    while (is_word_character(text[length]) || text[length] == '.' ||
           (!hexadecimal && (text[length] == '-' || text[length] == '+') &&
            tolower((unsigned char)text[length - 1]) == 'e'))
        length++;
    return length;
}

static size_t token_length(const char *text)
{
    static const char *const operators[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
        "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
    size_t length = 1;
    if (isdigit((unsigned char)text[text[0] == '.']))
        return number_length(text);
    if (text[0] == '#')
        while (text[length] && (text[length] != '\n' || text[length - 1] == '\\'))
            length++;
    else if (is_word_character(text[0]))
        while (is_word_character(text[length]))
            length++;
    else
        for (size_t i = 0; i < COUNT_OF(operators); i++)
            if (text[0] == operators[i][0] && starts_with(text, operators[i]))
                return strlen(operators[i]);
    return length;
}

GlslTokens glsl_tokenize(Arena *arena, const char *text)
{
    GlslTokens tokens = {0};
    for (const char *start; *(start = skip_blank(text));) {
        size_t length = token_length(start);
        char *copy = memcpy(arena_alloc(arena, length + 1, 1), start, length);
        *ARENA_PUSH(arena, tokens.items, tokens.count) = (GlslToken){copy, start != text};
        text = start + length;
    }
    return tokens;
}

bool glsl_is(GlslTokens tokens, size_t at, const char *text)
{
    return at < tokens.count && strcmp(tokens.items[at].text, text) == 0;
}

bool glsl_is_any(GlslTokens tokens, size_t at, const char *texts)
{
    if (at >= tokens.count)
        return false;
    const char *text = tokens.items[at].text;
    size_t length = strlen(text);
    for (const char *found = texts; (found = strstr(found, text)); found++)
        if ((found == texts || found[-1] == ' ') && (!found[length] || found[length] == ' '))
            return true;
    return false;
}

bool glsl_is_word(GlslTokens tokens, size_t at)
{
    return at < tokens.count && is_word_character(tokens.items[at].text[0]) &&
           !isdigit((unsigned char)tokens.items[at].text[0]);
}

bool glsl_mentions(GlslTokens tokens, const char *texts)
{
    for (size_t at = 0; at < tokens.count; at++)
        if (glsl_is_any(tokens, at, texts))
            return true;
    return false;
}

size_t glsl_after(GlslTokens tokens, size_t at)
{
    for (size_t depth = 0; at < tokens.count;) {
        char first = tokens.items[at++].text[0];
        if (strchr("([{", first))
            depth++;
        else if (depth && strchr(")]}", first))
            depth--;
        if (!depth)
            break;
    }
    return MIN(at, tokens.count);
}

/* The braces of a buffer, a struct or an initializer stay on their line. */
static bool opens_body(GlslTokens tokens, size_t at, unsigned depth)
{
    return glsl_is(tokens, at, "{") &&
           (depth ? !glsl_is(tokens, at - 1, "=") : glsl_is(tokens, at - 1, ")"));
}

static void add_on_one_line(Text *text, GlslTokens tokens, size_t first, size_t end)
{
    for (size_t at = first; at < end; at++) {
        bool directive = tokens.items[at].text[0] == '#';
        bool spaced = at > first && tokens.items[at].spaced;
        text_add(text, directive && at > first ? "\n" : spaced ? " " : "");
        text_add(text, tokens.items[at].text);
        text_add(text, directive && at + 1 < end ? "\n" : "");
    }
}

char *glsl_format(Arena *arena, GlslTokens tokens)
{
    Text text = {0};
    unsigned depth = 0;
    bool line_ended = true;
    for (size_t at = 0, next; at < tokens.count; at = next) {
        bool opens = opens_body(tokens, at, depth), closes = glsl_is(tokens, at, "}");
        bool directive = tokens.items[at].text[0] == '#';
        next = opens ? at + 1 : glsl_after(tokens, at);
        depth -= closes && depth;
        if (line_ended || closes || directive)
            text_printf(&text, "%s%*s", at ? "\n" : "", directive ? 0 : 4 * (int)depth, "");
        else if (tokens.items[at].spaced)
            text_add(&text, " ");
        add_on_one_line(&text, tokens, at, next);
        depth += opens;
        line_ended = opens || directive || glsl_is(tokens, at, ";") ||
                     (closes && !glsl_is(tokens, next, "else"));
    }
    text_add(&text, "\n");
    return text_finish(&text, arena);
}
