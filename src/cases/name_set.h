/* A set of strings that others own. `NameSet set = {0}` is empty. */
#pragma once

#include "base/memory.h"

typedef struct {
    const char **slots;
    size_t count, capacity;
} NameSet;

bool name_set_has(const NameSet *set, const char *name);
/* False if it was there already. */
bool name_set_add(Arena *arena, NameSet *set, const char *name);
