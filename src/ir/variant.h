/* The axes along which cases of one step differ. */
#pragma once

#include "ir/case.h"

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
enum { ALL_AXES = AXIS_BIT(AXIS_COUNT) - 1 };

/* A point on the axes: a case of one step. */
typedef struct {
    Setting setting;
    Step step;
} Variant;

/* Every axis from the operand on has its default; the others are still to be set. */
Variant plain_variant(const Family *family);

void axis_copy(Axis axis, const Variant *from, Variant *to);
bool axis_is_default(Axis axis, const Variant *variant);

/* For an axis with a fixed list of values: the place in that list, where 0 is the default. */
unsigned axis_choice(Axis axis, const Variant *variant);
void axis_choose(Axis axis, unsigned index, Variant *variant);
