/* A workgroup's shape: "3x5", "64", "max", or relative to the subgroup size S, as "s", "2s",
 * "sminus1" and "2splus1". The default is three subgroups and just over half of another. */
#pragma once

#include "base/caps.h"

typedef enum { SHAPE_DEFAULT, SHAPE_FIXED, SHAPE_RELATIVE, SHAPE_LARGEST } ShapeKind;

typedef struct {
    ShapeKind kind;
    unsigned extent[3]; /* fixed */
    unsigned subgroups; /* relative */
    int extra;
} Shape;

enum { SHAPE_NAME_SIZE = 24 };

bool shape_parse(const char *name, Shape *shape);
const char *shape_name(Shape shape, char name[SHAPE_NAME_SIZE]);
bool shape_equal(Shape a, Shape b);
/* Whether it can be made of whole subgroups at every size. */
bool shape_can_be_whole(Shape shape);
/* An upper bound for any device. */
unsigned shape_most_invocations(Shape shape);

/* The local size on a device; false if the device has no such workgroup. */
bool shape_resolve(Shape shape, const DeviceCaps *caps, unsigned subgroup_size, bool whole,
                   unsigned local_size[3]);
