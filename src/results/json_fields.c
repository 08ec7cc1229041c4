#include "results/json_fields.h"

#include "base/escape.h"
#include "results/results_file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* jq and JavaScript round larger numbers (RFC 7493, section 2.2), so those travel as strings. */
#define LARGEST_EXACT_NUMBER (((uint64_t)1 << 53) - 1)

/* Bytes that are not UTF-8 become text such as \xff. */
static json_t *json_any_string(const char *bytes)
{
    Text text = {0};
    size_t length = strlen(bytes), half = RESULTS_MAX_STRING_BYTES / 2;
    if (length > RESULTS_MAX_STRING_BYTES) {
        add_valid_utf8(&text, bytes, half);
        text_printf(&text, "\n[%zu bytes left out]\n", length - 2 * half);
        add_valid_utf8(&text, bytes + length - half, half);
    } else {
        add_valid_utf8(&text, bytes, length);
    }
    json_t *string = json_stringn_nocheck(text_string(&text), text.length);
    text_free(&text);
    return string;
}

static json_t *number_to_json(const Field *field, const void *place)
{
    uint64_t number = field->size == 8 ? *(const uint64_t *)place : *(const unsigned *)place;
    if (number > LARGEST_EXACT_NUMBER)
        return json_sprintf("%" PRIu64, number);
    return json_integer((json_int_t)number);
}

static json_t *features_to_json(FeatureSet features)
{
    json_t *list = json_array();
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (features >> feature & 1)
            json_array_append_new(list, json_string(feature_name(feature)));
    return list;
}

static json_t *field_to_json(const Field *field, const char *record);

static json_t *items_to_json(const Field *field, const char *record, const char *items)
{
    json_t *list = json_array();
    size_t count = *(const size_t *)(record + field->count_offset);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, field_to_json(field->fields, items + i * field->fields->size));
    return list;
}

static json_t *field_to_json(const Field *field, const char *record)
{
    const void *place = record + field->offset;
    switch (field->kind) {
    case FIELD_STRING:
    case FIELD_TEXT:
        return json_any_string(*(char *const *)place ? *(char *const *)place : "");
    case FIELD_CHARS:
        return json_any_string(place);
    case FIELD_NUMBER:
        return number_to_json(field, place);
    case FIELD_SECONDS:
        return json_real(isfinite(*(const double *)place) ? *(const double *)place : 0);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)place);
    case FIELD_CHOICE:
        return json_string(field->names[*(const unsigned *)place]);
    case FIELD_FEATURES:
        return features_to_json(*(const FeatureSet *)place);
    case FIELD_OBJECT:
        return fields_to_json(field->fields, place);
    case FIELD_LIST:
        return items_to_json(field, record, *(char *const *)place);
    case FIELD_ARRAY:
        return items_to_json(field, record, place);
    }
    return NULL;
}

/* Each of jansson's getters gives 0 for a value of another type. */
static bool says_something(const json_t *value)
{
    return json_is_true(value) || json_number_value(value) != 0 || json_string_length(value) ||
           json_array_size(value) || json_object_size(value);
}

json_t *fields_to_json(const Field *fields, const void *record)
{
    json_t *object = json_object();
    for (const Field *field = fields; field->key; field++) {
        json_t *value = field_to_json(field, record);
        if (field->presence != OPTIONAL || says_something(value))
            json_object_set_nocheck(object, field->key, value);
        json_decref(value);
    }
    return object;
}

static bool string_from_json(Arena *arena, const Field *field, const json_t *value, void *place,
                             Error *error)
{
    const char *string = json_string_value(value);
    if (!string)
        return error_set(error, "expected a string");
    if (field->kind == FIELD_CHARS)
        snprintf(place, field->size, "%s", string);
    else
        *(const char **)place = arena_strdup(arena, string);
    return true;
}

static bool number_from_json(const Field *field, const json_t *value, void *place, Error *error)
{
    uint64_t number = (uint64_t)json_integer_value(value);
    uint64_t largest = field->size == 8 ? UINT64_MAX : UINT32_MAX;
    bool valid = json_is_string(value) ? parse_u64(json_string_value(value), &number)
                                       : json_is_integer(value) && json_integer_value(value) >= 0;
    if (!valid || number > largest)
        return error_set(error, "expected a whole number from 0 to %" PRIu64, largest);
    if (field->size == 8)
        *(uint64_t *)place = number;
    else
        *(unsigned *)place = (unsigned)number;
    return true;
}

static bool is_name(const json_t *value, const char *name)
{
    return json_is_string(value) && strcasecmp(json_string_value(value), name) == 0;
}

static bool choice_from_json(const Field *field, const json_t *value, unsigned *choice,
                             Error *error)
{
    for (*choice = 0; *choice < field->limit; ++*choice)
        if (is_name(value, field->names[*choice]))
            return true;
    error_set(error, "expected one of:");
    for (size_t i = 0; i < field->limit; i++)
        if (*field->names[i])
            error_set(error, "%s %s", error->text, field->names[i]);
    return false;
}

static bool features_from_json(const json_t *list, FeatureSet *features, Error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            if (is_name(json_array_get(list, i), feature_name(feature)))
                *features |= (FeatureSet)1 << feature;
    return json_is_array(list) || error_set(error, "expected a list");
}

static bool field_from_json(Arena *arena, const Field *field, const json_t *value, char *record,
                            Error *error);

static bool items_from_json(Arena *arena, const Field *field, const json_t *list, char *record,
                            Error *error)
{
    size_t count = json_array_size(list), size = field->fields->size;
    if (!json_is_array(list) || count > field->limit)
        return error_set(error, "expected a list of at most %zu items", field->limit);
    char *items = record + field->offset;
    if (field->kind == FIELD_LIST && count)
        items = *(char **)(record + field->offset) = arena_alloc(arena, count, size);
    *(size_t *)(record + field->count_offset) = count;
    for (size_t i = 0; i < count; i++)
        if (!field_from_json(arena, field->fields, json_array_get(list, i), items + i * size,
                             error))
            return false;
    return true;
}

static bool field_from_json(Arena *arena, const Field *field, const json_t *value, char *record,
                            Error *error)
{
    void *place = record + field->offset;
    switch (field->kind) {
    case FIELD_STRING:
    case FIELD_TEXT:
    case FIELD_CHARS:
        return string_from_json(arena, field, value, place, error);
    case FIELD_NUMBER:
        return number_from_json(field, value, place, error);
    case FIELD_SECONDS:
        *(double *)place = json_number_value(value);
        return (json_is_number(value) && json_number_value(value) >= 0) ||
               error_set(error, "expected a number of seconds");
    case FIELD_FLAG:
        *(bool *)place = json_is_true(value);
        return json_is_boolean(value) || error_set(error, "expected true or false");
    case FIELD_CHOICE:
        return choice_from_json(field, value, place, error);
    case FIELD_FEATURES:
        return features_from_json(value, place, error);
    case FIELD_OBJECT:
        return fields_from_json(arena, field->fields, value, place, error);
    case FIELD_LIST:
    case FIELD_ARRAY:
        return items_from_json(arena, field, value, record, error);
    }
    return false;
}

bool fields_from_json(Arena *arena, const Field *fields, const json_t *object, void *record,
                      Error *error)
{
    if (!json_is_object(object))
        return error_set(error, "expected an object");
    for (const Field *field = fields; field->key; field++) {
        const json_t *value = json_object_get(object, field->key);
        if (value && !json_is_null(value)) {
            if (!field_from_json(arena, field, value, record, error))
                return error_set(error, "\"%s\": %s", field->key, error->text);
        } else if (field->presence == REQUIRED) {
            return error_set(error, "\"%s\" is missing", field->key);
        } else if (field->kind == FIELD_TEXT) {
            *(const char **)((char *)record + field->offset) = "";
        }
    }
    return true;
}

static int add_chunk(const char *bytes, size_t length, void *text)
{
    text_add_bytes(text, bytes, length);
    return 0;
}

void text_add_json(Text *text, json_t *value, size_t flags)
{
    json_dump_callback(value, add_chunk, text, JSON_COMPACT | flags);
    json_decref(value);
}
