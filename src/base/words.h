/* A list of strings. `Words words = {0}` is empty, and ARENA_PUSH adds to it. */
#pragma once

#include "base/common.h"

typedef struct {
    const char **items;
    size_t count;
} Words;
