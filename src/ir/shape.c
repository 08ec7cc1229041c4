#include "ir/shape.h"

#include "base/lanes.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_EXTENT = 1024, DEFAULT_SUBGROUPS = 4 };

/* 0 if there is no number from 1 to LARGEST_EXTENT. */
static unsigned take_extent(const char **text)
{
    if (!isdigit((unsigned char)**text))
        return 0;
    char *end;
    unsigned long extent = strtoul(*text, &end, 10);
    *text = end;
    return extent <= LARGEST_EXTENT ? (unsigned)extent : 0;
}

static Shape parse_relative(const char *text)
{
    Shape shape = {SHAPE_RELATIVE, .subgroups = *text == 's' ? 1 : take_extent(&text)};
    bool minus = starts_with(text, "sminus");
    if (minus || starts_with(text, "splus")) {
        text += strlen(minus ? "sminus" : "splus");
        shape.extra = (int)take_extent(&text) * (minus ? -1 : 1);
    }
    return shape;
}

static Shape parse_fixed(const char *text)
{
    Shape shape = {SHAPE_FIXED, {take_extent(&text), 1, 1}};
    for (unsigned axis = 1; axis < 3 && *text == 'x'; axis++) {
        text++;
        shape.extent[axis] = take_extent(&text);
    }
    return shape;
}

bool shape_parse(const char *name, Shape *shape)
{
    if (strcmp(name, "default") == 0 || strcmp(name, "max") == 0) {
        *shape = (Shape){.kind = name[0] == 'm' ? SHAPE_LARGEST : SHAPE_DEFAULT};
        return true;
    }
    *shape = strchr(name, 's') ? parse_relative(name) : parse_fixed(name);
    /* One spelling for each shape, so that no two case names mean the same. */
    char canonical[SHAPE_NAME_SIZE];
    return (shape->subgroups || (shape->extent[0] && shape->extent[1] && shape->extent[2])) &&
           strcmp(shape_name(*shape, canonical), name) == 0;
}

const char *shape_name(Shape shape, char name[SHAPE_NAME_SIZE])
{
    const unsigned *extent = shape.extent;
    if (shape.kind == SHAPE_FIXED) {
        int length = snprintf(name, SHAPE_NAME_SIZE, "%u", extent[0]);
        for (unsigned axis = 1; axis < 3 && extent[axis] * extent[2] > 1; axis++)
            length += snprintf(name + length, 6, "x%u", extent[axis]);
    } else if (shape.kind == SHAPE_RELATIVE) {
        /* A precision of 0 prints nothing for 0. */
        snprintf(name, SHAPE_NAME_SIZE, "%.0us%s%.0d", shape.subgroups > 1 ? shape.subgroups : 0,
                 shape.extra < 0   ? "minus"
                 : shape.extra > 0 ? "plus"
                                   : "",
                 abs(shape.extra) % (LARGEST_EXTENT + 1));
    } else {
        snprintf(name, SHAPE_NAME_SIZE, "%s", shape.kind == SHAPE_LARGEST ? "max" : "default");
    }
    return name;
}

bool shape_equal(Shape a, Shape b)
{
    return a.kind == b.kind && memcmp(a.extent, b.extent, sizeof a.extent) == 0 &&
           a.subgroups == b.subgroups && a.extra == b.extra;
}

bool shape_can_be_whole(Shape shape)
{
    return shape.kind != SHAPE_FIXED && shape.extra == 0;
}

unsigned shape_most_invocations(Shape shape)
{
    if (shape.kind == SHAPE_DEFAULT)
        return DEFAULT_SUBGROUPS * MAX_LANES;
    unsigned fixed = shape.extent[0] * shape.extent[1] * shape.extent[2];
    return shape.kind == SHAPE_FIXED ? MIN(fixed, (unsigned)LARGEST_EXTENT) : LARGEST_EXTENT;
}

static unsigned invocation_limit(const DeviceCaps *caps, unsigned subgroup_size)
{
    unsigned limit = MIN(caps->max_invocations, (unsigned)LARGEST_EXTENT);
    if (device_has(caps, NEEDS(SIZE_CONTROL)) && caps->max_subgroups)
        limit = (unsigned)MIN((uint64_t)limit, (uint64_t)caps->max_subgroups * subgroup_size);
    return limit;
}

bool shape_resolve(Shape shape, const DeviceCaps *caps, unsigned subgroup_size, bool whole,
                   unsigned local_size[3])
{
    unsigned limit = invocation_limit(caps, subgroup_size);
    unsigned widest = MIN(limit, caps->max_local_size[0]) / subgroup_size * subgroup_size;
    unsigned missing = whole || subgroup_size < 2 ? 0 : MAX(subgroup_size / 2 - 1, 1u);
    local_size[1] = local_size[2] = 1;
    if (shape.kind == SHAPE_FIXED)
        memcpy(local_size, shape.extent, sizeof shape.extent);
    else if (shape.kind == SHAPE_RELATIVE)
        local_size[0] = (unsigned)MAX((int)(shape.subgroups * subgroup_size) + shape.extra, 0);
    else
        local_size[0] = shape.kind == SHAPE_LARGEST
                            ? widest
                            : MIN(DEFAULT_SUBGROUPS * subgroup_size, widest) - missing;
    for (unsigned axis = 0; axis < 3; axis++)
        if (local_size[axis] == 0 || local_size[axis] > caps->max_local_size[axis])
            return false;
    return local_size[0] * local_size[1] * local_size[2] <= limit;
}
