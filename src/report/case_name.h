/* What a case's name tells. Results may come from another version of the suite, so reports go by
 * the name alone. */
#pragma once

#include "base/common.h"

typedef enum { PART_FAMILY, PART_OP, PART_MODE, PART_TYPE, PART_COUNT } NamePart;

/* A part that the name leaves out is empty. The type is that of one component: "f32" for f32x4. */
typedef struct {
    char parts[PART_COUNT][48];
    /* Lower for a case that is easier to think about: scalar, in uniform flow, and no variant. */
    unsigned complexity;
} CaseName;

CaseName case_name_parse(const char *name);
