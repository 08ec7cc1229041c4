/* A case: one named check. */
#pragma once

#include "base/common.h"

typedef struct {
    const char *name;
} Case;

typedef struct {
    const Case **items;
    size_t count;
} CaseList;
