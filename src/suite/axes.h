/* The axes along which cases differ, and the names that they add up to. */
#pragma once

#include "suite/catalog.h"

/* In the order of a case's name, where the keyed axes follow the operand alphabetically. A type
 * is two axes, so that pairs of values stay few enough to cover. */
typedef enum {
    AXIS_OP,
    AXIS_MODE,
    AXIS_SCALAR,
    AXIS_WIDTH,
    AXIS_FLOW,
    AXIS_OPERAND,
    AXIS_ADDRESS,
    AXIS_CONSUMER,
    AXIS_FLOATS,
    AXIS_LIVE,
    AXIS_MEMORY,
    AXIS_OPT,
    AXIS_RECONVERGE,
    AXIS_RECORD,
    AXIS_RESULT,
    AXIS_SCOPE,
    AXIS_SHAPE,
    AXIS_SIZE,
    AXIS_COUNT,
    FIRST_KEYED_AXIS = AXIS_ADDRESS,
} Axis;

typedef unsigned AxisSet;
#define AXIS_BIT(axis) (1u << (axis))
enum { ALL_AXES = AXIS_BIT(AXIS_COUNT) - 1, AXIS_VALUE_SIZE = 64 };

/* A point on the axes: a case of one step. */
typedef struct {
    Setting setting;
    Step step;
} Variant;

/* Every axis from the operand on has its default; the others are still to be set. */
Variant plain_variant(const Family *family);

extern const char *const axis_keys[AXIS_COUNT];
/* AXIS_COUNT if there is none. */
Axis axis_keyed(const char *key);

bool axis_parse(const Catalog *catalog, Axis axis, const char *text, Variant *variant);
/* The result may or may not be `buffer`. */
const char *axis_format(Axis axis, const Variant *variant, char buffer[AXIS_VALUE_SIZE]);
void axis_copy(Axis axis, const Variant *from, Variant *to);
bool axis_is_default(Axis axis, const Variant *variant);
/* The values that a glob in a case file ranges over, by index; NULL past the last. Modes and
 * shapes have many more, which must be spelled out. */
const char *axis_listed(const Catalog *catalog, const Family *family, Axis axis, size_t index,
                        char buffer[AXIS_VALUE_SIZE]);

const char *variant_name(Arena *arena, const Variant *variant);
/* Accepts exactly the names that variant_name gives to legal variants. */
bool variant_parse(const Catalog *catalog, const char *name, Variant *variant, Error *error);
const Case *variant_case(Arena *arena, const Variant *variant);
