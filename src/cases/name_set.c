#include "cases/name_set.h"

#include <string.h>
#include <xxhash.h>

static const char **slot_for(const NameSet *set, const char *name)
{
    size_t index = XXH3_64bits(name, strlen(name)) & (set->capacity - 1);
    while (set->slots[index] && strcmp(set->slots[index], name) != 0)
        index = (index + 1) & (set->capacity - 1);
    return &set->slots[index];
}

static void grow(Arena *arena, NameSet *set)
{
    NameSet larger = {.count = set->count, .capacity = MAX(16 * set->capacity, (size_t)512)};
    larger.slots = ARENA_NEW(arena, const char *, larger.capacity);
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *slot_for(&larger, set->slots[i]) = set->slots[i];
    *set = larger;
}

bool name_set_has(const NameSet *set, const char *name)
{
    return set->count && *slot_for(set, name);
}

bool name_set_add(Arena *arena, NameSet *set, const char *name)
{
    if (2 * set->count >= set->capacity)
        grow(arena, set);
    const char **slot = slot_for(set, name);
    if (*slot)
        return false;
    *slot = name;
    set->count++;
    return true;
}
