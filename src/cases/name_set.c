#include "cases/name_set.h"

#include <string.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 16 };

struct NameSlot {
    const char *name;
    size_t number;
};

static struct NameSlot *slot_for(const NameSet *set, const char *name)
{
    size_t index = XXH3_64bits(name, strlen(name)) & (set->capacity - 1);
    while (set->slots[index].name && strcmp(set->slots[index].name, name) != 0)
        index = (index + 1) & (set->capacity - 1);
    return &set->slots[index];
}

static void grow(Arena *arena, NameSet *set)
{
    NameSet larger = {.count = set->count,
                      .capacity = MAX(2 * set->capacity, (size_t)FIRST_CAPACITY)};
    larger.slots = ARENA_NEW(arena, struct NameSlot, larger.capacity);
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].name)
            *slot_for(&larger, set->slots[i].name) = set->slots[i];
    *set = larger;
}

/* The name's own slot, or the empty one that it would take. */
static struct NameSlot *room_for(Arena *arena, NameSet *set, const char *name)
{
    if (4 * set->count >= 3 * set->capacity)
        grow(arena, set);
    return slot_for(set, name);
}

bool name_set_has(const NameSet *set, const char *name)
{
    return set->count && slot_for(set, name)->name;
}

bool name_set_find(const NameSet *set, const char *name, size_t *number)
{
    const struct NameSlot *slot = set->count ? slot_for(set, name) : NULL;
    *number = slot ? slot->number : 0;
    return slot && slot->name;
}

bool name_set_add(Arena *arena, NameSet *set, const char *name)
{
    struct NameSlot *slot = room_for(arena, set, name);
    if (slot->name)
        return false;
    *slot = (struct NameSlot){name, set->count++};
    return true;
}

size_t name_set_intern(Arena *arena, NameSet *set, const char *name)
{
    struct NameSlot *slot = room_for(arena, set, name);
    if (!slot->name)
        *slot = (struct NameSlot){arena_strdup(arena, name), set->count++};
    return slot->number;
}
