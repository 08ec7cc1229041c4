/* What reports group cases by. Results hold only a case's name, and may come from another version
 * or from case files that are gone. Any name starts with a family, and most go on with an
 * operation; the other parts are known only where this version's grammar explains them. */
#pragma once

#include "base/common.h"

typedef enum { PART_FAMILY, PART_OP, PART_MODE, PART_TYPE, PART_COUNT } NamePart;

/* A part that is unknown, or that the name leaves out, is empty. The mode is that of a reduction or
 * scan, or the code around a context case's operation, and the type that of one component: "f32"
 * for f32x4. */
typedef struct {
    char parts[PART_COUNT][48];
    /* Lower for a case that is easier to think about: scalar, with a uniform flow or operand, and
     * no keys. */
    unsigned complexity;
    bool measures_cost;
} CaseParts;

CaseParts case_parts(const char *name);
