/* A set of strings, numbered from 0 in the order of their coming. `NameSet set = {0}` is empty. */
#pragma once

#include "base/memory.h"

typedef struct {
    struct NameSlot *slots;
    size_t count, capacity;
} NameSet;

bool name_set_has(const NameSet *set, const char *name);
/* False if it is not there. */
bool name_set_find(const NameSet *set, const char *name, size_t *number);
/* The name must outlive the set. False if it was there already. */
bool name_set_add(Arena *arena, NameSet *set, const char *name);
/* Adds a copy of the name if it is new, and returns its number. */
size_t name_set_intern(Arena *arena, NameSet *set, const char *name);
