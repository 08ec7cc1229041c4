#include "cases/yaml/tree.h"

#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>

enum { MAP_KEY_LIMIT = 1000 };

typedef struct {
    Arena *arena;
    const char *path, *text;
    yaml_parser_t parser;
    yaml_event_type_t type; /* of the latest event */
    Yaml latest;
    Error *error;
} YamlReader;

bool yaml_fail(const Yaml *node, Error *error, const char *format, ...)
{
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    return error_set(error, "%s:%u: %s", node->path, node->line, cause.text);
}

static bool fail_syntax(YamlReader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    Yaml at = {.path = reader->path, .line = (unsigned)parser->problem_mark.line + 1};
    /* For bad encoding libyaml gives an offset and no line. */
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++)
        at.line += reader->text[i] == '\n';
    return yaml_fail(&at, reader->error, "%s%s%s", parser->problem ? parser->problem : "bad YAML",
                     parser->context ? " " : "", parser->context ? parser->context : "");
}

static const char *tidy_word(Arena *arena, const char *raw)
{
    char *word = trim(arena_strdup(arena, raw));
    for (char *c = word; *c; c++)
        *c = iscntrl((unsigned char)*c) ? '?' : (char)tolower((unsigned char)*c);
    return word;
}

static bool advance(YamlReader *reader)
{
    yaml_event_t event;
    if (!yaml_parser_parse(&reader->parser, &event))
        return fail_syntax(reader);
    reader->type = event.type;
    reader->latest = (Yaml){
        .word = "", .raw = "", .path = reader->path, .line = (unsigned)event.start_mark.line + 1};
    if (event.type == YAML_SCALAR_EVENT) {
        reader->latest.raw = arena_strdup(reader->arena, (const char *)event.data.scalar.value);
        reader->latest.word = tidy_word(reader->arena, reader->latest.raw);
    } else {
        reader->latest.kind = event.type == YAML_SEQUENCE_START_EVENT ? YAML_LIST : YAML_MAP;
    }
    yaml_event_delete(&event);
    return reader->type != YAML_ALIAS_EVENT ||
           yaml_fail(&reader->latest, reader->error,
                     "aliases are not supported; quote a glob that starts with *");
}

static bool read_key(YamlReader *reader, const Yaml *map, Yaml *key)
{
    *key = reader->latest;
    if (reader->type != YAML_SCALAR_EVENT)
        return yaml_fail(key, reader->error, "a key must be a word");
    if (map->count == MAP_KEY_LIMIT)
        return yaml_fail(key, reader->error, "a map may have %d keys", MAP_KEY_LIMIT);
    if (yaml_get(map, key->word))
        return yaml_fail(key, reader->error, "`%s` is given twice", key->word);
    return advance(reader);
}

/* Reads the node that the latest event starts. */
static bool read_node(YamlReader *reader, unsigned depth, Yaml *node)
{
    *node = reader->latest;
    if (node->kind == YAML_WORD)
        return true;
    if (depth == YAML_DEPTH_LIMIT)
        return yaml_fail(node, reader->error, "nested more than %d deep", YAML_DEPTH_LIMIT);
    while (advance(reader)) {
        if (reader->type == YAML_SEQUENCE_END_EVENT || reader->type == YAML_MAPPING_END_EVENT)
            return true;
        Yaml key = {0}, item;
        if (node->kind == YAML_MAP && !read_key(reader, node, &key))
            return false;
        if (!read_node(reader, depth + 1, &item))
            return false;
        item.key = key.word;
        item.raw_key = key.raw;
        item.line = key.word ? key.line : item.line;
        *ARENA_PUSH(reader->arena, node->items, node->count) = item;
    }
    return false;
}

static bool read_stream(YamlReader *reader, Yaml *root)
{
    for (unsigned documents = 0; advance(reader);) {
        if (reader->type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (documents++)
            return yaml_fail(&reader->latest, reader->error, "a file holds one document");
        if (!advance(reader) || !read_node(reader, 0, root))
            return false;
    }
    return false;
}

const Yaml *yaml_read(Arena *arena, const char *path, const char *text, Error *error)
{
    YamlReader reader = {.arena = arena, .path = path, .text = text, .error = error};
    Yaml *root = ARENA_NEW(arena, Yaml, 1);
    *root = (Yaml){.word = "", .path = path, .line = 1};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    bool read = read_stream(&reader, root);
    yaml_parser_delete(&reader.parser);
    if (root->kind == YAML_WORD && !root->word[0])
        root->kind = YAML_MAP;
    return read ? root : NULL;
}

bool yaml_expect(const Yaml *node, YamlKind kind, Error *error)
{
    static const char *const kinds[] = {"a single value", "a list", "a map of `key: value`"};
    return node->kind == kind || yaml_fail(node, error, "expected %s", kinds[kind]);
}

static bool is_listed(const char *word, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strlen(word) == length && strncmp(word, words, length) == 0)
            return true;
    }
    return false;
}

bool yaml_expect_keys(const Yaml *node, const char *keys, Error *error)
{
    if (!yaml_expect(node, YAML_MAP, error))
        return false;
    for (size_t i = 0; i < node->count; i++)
        if (!is_listed(node->items[i].key, keys))
            return yaml_fail(&node->items[i], error, "unknown key `%s`; the keys here are: %s",
                             node->items[i].key, keys);
    return true;
}

const Yaml *yaml_get(const Yaml *map, const char *key)
{
    for (size_t i = 0; map->kind == YAML_MAP && i < map->count; i++)
        if (strcmp(map->items[i].key, key) == 0)
            return &map->items[i];
    return NULL;
}

const Yaml *yaml_find_any(const Yaml *map, const char *keys)
{
    for (size_t i = 0; map->kind == YAML_MAP && i < map->count; i++)
        if (is_listed(map->items[i].key, keys))
            return &map->items[i];
    return NULL;
}

const Yaml *yaml_as_list(const Yaml *node, size_t *count)
{
    bool empty = !node || (node->kind == YAML_WORD && !node->word[0]);
    *count = empty ? 0 : node->kind == YAML_LIST ? node->count : 1;
    return !empty && node->kind == YAML_LIST ? node->items : node;
}
