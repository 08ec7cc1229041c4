/* Structs to JSON objects and back, from a table that names each field once. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <jansson.h>

typedef enum {
    FIELD_STRING,   /* const char *, NULL when absent */
    FIELD_TEXT,     /* const char *, empty when absent */
    FIELD_CHARS,    /* an array of char */
    FIELD_NUMBER,   /* unsigned, of 4 or 8 bytes */
    FIELD_SECONDS,  /* double */
    FIELD_FLAG,     /* bool */
    FIELD_CHOICE,   /* an enum, written as one of `names` */
    FIELD_FEATURES, /* FeatureSet, written as a list of names */
    FIELD_OBJECT,   /* a struct that `fields` describes */
    FIELD_LIST,     /* a pointer to items, and their count at `count_offset` */
    FIELD_ARRAY,    /* the same, with the items in place */
} FieldKind;

/* Zero, false and empty values are written only when the field is not OPTIONAL. */
typedef enum { OPTIONAL, ALWAYS_WRITTEN, REQUIRED } Presence;

typedef struct Field {
    const char *key; /* NULL ends a table */
    FieldKind kind;
    Presence presence;
    size_t offset, size;
    const char *const *names;
    size_t limit;               /* how many names there are, or the most items allowed */
    const struct Field *fields; /* an object's table, or the one row that describes an item */
    size_t count_offset;
} Field;

#define MEMBER(Type, member) .offset = offsetof(Type, member), .size = sizeof(((Type *)0)->member)

json_t *fields_to_json(const Field *fields, const void *record);
/* Fills a zeroed record. Keys that the table lacks are ignored, so later versions can add some. */
bool fields_from_json(Arena *arena, const Field *fields, const json_t *object, void *record,
                      Error *error);

/* Appends compact JSON, and releases `value`. */
void text_add_json(Text *text, json_t *value, size_t flags);
