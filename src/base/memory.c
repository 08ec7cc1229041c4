#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under ASan each allocation gets its own block, so that overruns are still seen. */
#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_BYTES = 0 };
#else
enum { BLOCK_BYTES = 64 * 1024 };
#endif
/* Blocks double up to that size, since a report may hold an arena for each of its results. */
enum { FIRST_BLOCK_BYTES = 1024, FIRST_CAPACITY = 8 };

struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, capacity;
    max_align_t data[];
};

static _Noreturn void out_of_memory(void)
{
    fputs("wavects: out of memory\n", stderr);
    _Exit(2);
}

static size_t checked_product(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        out_of_memory();
    return bytes ? bytes : 1;
}

void *xcalloc(size_t count, size_t size)
{
    void *memory = calloc(1, checked_product(count, size));
    if (!memory)
        out_of_memory();
    return memory;
}

void *xrealloc(void *memory, size_t count, size_t size)
{
    void *moved = realloc(memory, checked_product(count, size));
    if (!moved)
        out_of_memory();
    return moved;
}

static struct ArenaBlock *add_block(Arena *arena, size_t bytes)
{
    size_t usual = arena->blocks ? 2 * arena->blocks->capacity : FIRST_BLOCK_BYTES;
    usual = MIN(usual, (size_t)BLOCK_BYTES);
    size_t capacity = MAX(bytes, usual);
    struct ArenaBlock *block = xcalloc(1, sizeof *block + capacity);
    block->capacity = capacity;
    /* A large allocation's own block goes second, so the first keeps serving small ones. */
    struct ArenaBlock **link =
        arena->blocks && bytes > BLOCK_BYTES ? &arena->blocks->next : &arena->blocks;
    block->next = *link;
    *link = block;
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t bytes = round_up(checked_product(count, size), _Alignof(max_align_t));
    struct ArenaBlock *block = arena->blocks;
    if (!block || block->capacity - block->used < bytes)
        block = add_block(arena, bytes);
    void *memory = (char *)block->data + block->used;
    block->used += bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1, 1);
}

char *xvasprintf(const char *format, va_list arguments)
{
    char *formatted;
    if (vasprintf(&formatted, format, arguments) < 0)
        out_of_memory();
    return formatted;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *formatted = xvasprintf(format, arguments);
    va_end(arguments);
    char *copy = arena_strdup(arena, formatted);
    free(formatted);
    return copy;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0 || !items)
        return arena_alloc(arena, FIRST_CAPACITY, size);
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (full)
        return memcpy(arena_alloc(arena, 2 * count, size), items, count * size);
    memset((char *)items + count * size, 0, size);
    return items;
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        struct ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
