/* A case file as a tree of words, lists and maps, each with its line. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum { YAML_BYTE_LIMIT = 1 << 20, YAML_DEPTH_LIMIT = 48 };

typedef enum { YAML_WORD, YAML_LIST, YAML_MAP } YamlKind;

typedef struct Yaml {
    YamlKind kind;
    const char *word;          /* trimmed and in lower case; empty for lists and maps */
    const char *key;           /* the same, where the parent is a map */
    const char *raw, *raw_key; /* as they were written, for paths and shader code */
    struct Yaml *items;
    size_t count;
    const char *path;
    unsigned line;
} Yaml;

/* An empty file is an empty map. Aliases, repeated keys and a second document are refused. */
const Yaml *yaml_read(Arena *arena, const char *path, const char *text, Error *error);

/* Sets "path:line: message" and returns false. */
bool yaml_fail(const Yaml *node, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
bool yaml_expect(const Yaml *node, YamlKind kind, Error *error);
/* Checks that it is a map with no keys but these, which are separated by spaces. */
bool yaml_expect_keys(const Yaml *node, const char *keys, Error *error);
/* NULL if the map has no such key. */
const Yaml *yaml_get(const Yaml *map, const char *key);
/* The first entry of a map with one of these keys, or NULL. */
const Yaml *yaml_find_any(const Yaml *map, const char *keys);
/* A list's items; nothing for an empty word; anything else as a list of one. */
const Yaml *yaml_as_list(const Yaml *node, size_t *count);
