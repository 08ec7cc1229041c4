#include "catalogue.h"

#include "base/file.h"
#include "cases/yaml/tree.h"

static const char *word_at(const Yaml *row, const char *key)
{
    const Yaml *node = yaml_get(row, key);
    return node ? node->word : NULL;
}

static bool is_true(const Yaml *row, const char *key)
{
    const char *word = word_at(row, key);
    return word && strcmp(word, "true") == 0;
}

static bool compile_pattern(const char *pattern, Fault *fault, Error *error)
{
    int problem;
    PCRE2_SIZE offset;
    fault->code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &problem, &offset, NULL);
    return fault->code || error_set(error, "`code` goes wrong at character %zu", offset + 1);
}

static bool read_fault(Arena *arena, const Yaml *row, Fault *fault, Error *error)
{
    if (!yaml_expect_keys(row, "on near quick inlined where code becomes", error))
        return false;
    const char *where = word_at(row, "where"), *becomes = word_at(row, "becomes");
    const char *code = word_at(row, "code");
    fault->device = word_at(row, "on");
    fault->near = word_at(row, "near");
    fault->quick = is_true(row, "quick");
    fault->inlined = is_true(row, "inlined");
    fault->code_becomes = becomes;
    if (!where || !becomes)
        return yaml_fail(row, error, "a fault needs `where` and `becomes`");
    Error cause;
    bool read = code ? trigger_parse(arena, where, &fault->rewrite.where, &cause) &&
                           compile_pattern(code, fault, &cause)
                     : rewrite_parse(arena, where, becomes, &fault->rewrite, &cause);
    return read || yaml_fail(row, error, "%s: %s", fault->name, cause.text);
}

bool catalogue_read(Arena *arena, const char *path, Catalogue *catalogue, Error *error)
{
    *catalogue = (Catalogue){0};
    const char *text = file_read_text(arena, path, YAML_BYTE_LIMIT, error);
    const Yaml *kinds = text ? yaml_read(arena, path, text, error) : NULL;
    if (!kinds || !yaml_expect(kinds, YAML_MAP, error))
        return false;
    for (const Yaml *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
        if (!yaml_expect(kind, YAML_MAP, error))
            return false;
        for (size_t i = 0; i < kind->count; i++) {
            Fault *fault = ARENA_PUSH(arena, catalogue->items, catalogue->count);
            *fault = (Fault){kind->items[i].key, kind->key};
            if (!read_fault(arena, &kind->items[i], fault, error))
                return false;
        }
    }
    return true;
}

void catalogue_free(Catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++)
        pcre2_code_free(catalogue->items[i].code);
}
