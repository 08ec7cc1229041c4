#include "formula.h"

#include <string.h>

enum { DEPTH_LIMIT = 32 };

static bool skip_past(const char **text, char wanted)
{
    *text += strspn(*text, " \n");
    bool found = **text == wanted;
    *text += found;
    return found;
}

static bool parse(Arena *arena, const char **text, unsigned depth, Formula *formula, Error *error)
{
    if (depth == DEPTH_LIMIT)
        return error_set(error, "lists nest more than %d deep", DEPTH_LIMIT);
    bool is_list = skip_past(text, '(');
    int length = (int)strcspn(*text, "() \n");
    if (length == 0)
        return error_set(error, **text ? "expected a word" : "a word or a ) is missing at the end");
    *formula = (Formula){arena_printf(arena, "%.*s", length, *text)};
    *text += length;
    while (is_list && !skip_past(text, ')'))
        if (!parse(arena, text, depth + 1, ARENA_PUSH(arena, formula->arguments, formula->count),
                   error))
            return false;
    return true;
}

bool formula_parse(Arena *arena, const char *text, Formula *formula, Error *error)
{
    return parse(arena, &text, 0, formula, error) &&
           (!*text || error_set(error, "'%s' follows the end", text));
}
