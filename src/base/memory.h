/* Allocation. Running out of memory ends the process with status 2, so nothing returns NULL. */
#pragma once

#include "base/common.h"

#include <stdarg.h>

void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* The caller frees the string. */
char *xvasprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* One owner for many allocations, all freed together. `Arena arena = {0}` is empty. */
typedef struct {
    struct ArenaBlock *blocks;
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Leaves the arena empty and ready for reuse. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

/* Makes room for item number `count` in an array that only ARENA_PUSH has grown. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Appends a zeroed item to `items` (at first NULL), bumps `count` and yields the new item.
 * Earlier items may move. */
#define ARENA_PUSH(arena, items, count)                                                            \
    ((items) = arena_grow((arena), (items), (count), sizeof *(items)), &(items)[(count)++])
