#include "fuzz/dataflow_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/glsl_text.h"
#include "base/text.h"

/* Gives the word's name in one field, or NULL if it has no place there. */
typedef const char *WordNamer(GlslTokens tokens, size_t at);

static const char *operation_word(GlslTokens tokens, size_t at)
{
    const char *word = tokens.items[at].text, *bare = after_prefix(word, "subgroup");
    bool other =
        starts_with(word, "atomic") || ends_with(word, "AMD") || ends_with(word, "rotated");
    return bare ? bare : other || same_text(word, "barrier") ? word : NULL;
}

static const char *type_word(GlslTokens tokens, size_t at)
{
    const char *word = tokens.items[at].text;
    for (const ScalarInfo *info = scalar_info; info < scalar_info + SCALAR_COUNT; info++)
        if (info->needs && (same_text(word, info->glsl) || starts_with(word, info->glsl_vector)))
            return info->name;
    return NULL;
}

static const char *flow_word(GlslTokens tokens, size_t at)
{
    return glsl_is_any(tokens, at, "if switch for while break continue return")
               ? tokens.items[at].text
               : NULL;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void add_field(Arena *arena, Text *name, GlslTokens tokens, WordNamer *namer)
{
    Words words = {0};
    for (size_t at = 0; at < tokens.count; at++) {
        const char *word = glsl_is_word(tokens, at) ? namer(tokens, at) : NULL;
        char *lower = word ? arena_strdup(arena, word) : NULL;
        for (char *c = lower; c && *c; c++)
            *c = (char)tolower((unsigned char)*c);
        if (lower)
            *ARENA_PUSH(arena, words.items, words.count) = lower;
    }
    if (words.count)
        qsort(words.items, words.count, sizeof *words.items, by_text);
    else
        text_add(name, ".none");
    for (size_t i = 0; i < words.count; i++)
        if (!i || !same_text(words.items[i], words.items[i - 1]))
            text_printf(name, "%s%s", i ? "+" : ".", words.items[i]);
}

const char *dataflow_name(Arena *arena, const Case *smallest)
{
    GlslTokens tokens = glsl_tokenize(arena, smallest->shader->code.bytes);
    Text name = {0};
    text_add(&name, "dataflow");
    add_field(arena, &name, tokens, operation_word);
    add_field(arena, &name, tokens, type_word);
    add_field(arena, &name, tokens, flow_word);
    text_add(&name, smallest->setting.optimized ? ".opt-on" : "");
    text_add(&name, smallest->setting.reconvergence ? ".reconverge-maximal" : "");
    return text_finish(&name, arena);
}
