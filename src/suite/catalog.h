/* What the case files define: the built-in ones from cases/, then the user's. */
#pragma once

#include "base/memory.h"
#include "suite/case.h"
#include "suite/name_set.h"

typedef enum { DEPTH_STANDARD, DEPTH_FULL, DEPTH_EXHAUSTIVE, DEPTH_COUNT } Depth;
extern const char *const depth_names[DEPTH_COUNT];

/* Full depth adds to the standard cases. The exhaustive ones stand apart: each takes seconds. */
static inline bool depth_includes(Depth depth, Depth set_depth)
{
    return depth == set_depth || (depth == DEPTH_FULL && set_depth == DEPTH_STANDARD);
}

typedef struct {
    const Flow **flows;
    size_t flow_count;
    struct CaseSet *sets; /* matrix.h */
    size_t set_count;
    CaseList pinned;
    NameSet pinned_names;
    size_t pinned_inputs; /* counted to bound memory */
} Catalog;

/* `folder` may be NULL. Errors name the file and line. */
bool catalog_load(Arena *arena, const char *folder, Catalog *catalog, Error *error);
/* Adds one file's definitions; `path` is for messages. */
bool catalog_add_file(Arena *arena, Catalog *catalog, const char *path, const char *text,
                      Error *error);

const Flow *catalog_flow(const Catalog *catalog, const char *name);
