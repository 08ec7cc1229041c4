/* What the case files define: the built-in ones from cases/ and results/reproducers/, then the
 * user's. */
#pragma once

#include "base/memory.h"
#include "cases/matrix.h"
#include "cases/name_set.h"
#include "ir/case.h"

typedef struct {
    FlowList flows;
    CaseSet *sets;
    size_t set_count;
    CaseList pinned;
    NameSet pinned_names; /* numbered as the cases are */
    bool *is_built_in;    /* for each of the first `built_in_count` */
    size_t built_in_count;
    bool reads_built_in;  /* while those files are being read */
    uint64_t digest;      /* of the files' text */
    size_t pinned_inputs; /* counted to bound memory */
} Catalog;

/* `folder` may be NULL. Errors name the file and line. */
bool catalog_load(Arena *arena, const char *folder, Catalog *catalog, Error *error);
/* Adds one file's definitions; `path` is for messages. */
bool catalog_add_file(Arena *arena, Catalog *catalog, const char *path, const char *text,
                      Error *error);
