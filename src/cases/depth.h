/* How much of the catalog a run takes. */
#pragma once

#include <stdbool.h>

typedef enum { DEPTH_STANDARD, DEPTH_FULL, DEPTH_EXHAUSTIVE, DEPTH_QUICK, DEPTH_COUNT } Depth;
extern const char *const depth_names[DEPTH_COUNT];

/* Full depth adds to the standard cases, and quick depth chooses among them. The exhaustive ones
 * stand apart: each takes seconds. */
static inline bool depth_includes(Depth depth, Depth set_depth)
{
    return depth == set_depth || (depth != DEPTH_EXHAUSTIVE && set_depth == DEPTH_STANDARD);
}
