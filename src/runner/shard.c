#include "runner/shard.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned cost;
    size_t position;
} ShardLoad;

bool shard_parse(const char *text, Shard *shard, Error *error)
{
    char first[32];
    size_t length = strcspn(text, "/");
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    uint64_t index, count;
    if (!text[length] || length >= sizeof first || !parse_u64(first, &index) ||
        !parse_u64(text + length + 1, &count) || index < 1 || index > count || count > MAX_SHARDS)
        return error_set(error, "--shard takes I/N with 1 <= I <= N <= %d, not '%s'", MAX_SHARDS,
                         text);
    *shard = (Shard){(unsigned)index, (unsigned)count};
    return true;
}

/* The order is total, so that every machine's qsort agrees. */
static int dearest_first(const void *left, const void *right)
{
    const ShardLoad *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

BatchList shard_batches(Arena *arena, BatchList all, Shard shard)
{
    Arena scratch = {0};
    ShardLoad *loads = ARENA_NEW(&scratch, ShardLoad, all.count);
    uint64_t *totals = ARENA_NEW(&scratch, uint64_t, shard.count);
    bool *ours = ARENA_NEW(&scratch, bool, all.count);
    for (size_t i = 0; i < all.count; i++)
        loads[i] = (ShardLoad){MAX(batch_cost(all.items[i]), 1), i};
    qsort(loads, all.count, sizeof *loads, dearest_first);

    for (size_t i = 0; i < all.count; i++) {
        unsigned lightest = 0;
        for (unsigned other = 1; other < shard.count; other++)
            if (totals[other] < totals[lightest])
                lightest = other;
        totals[lightest] += loads[i].cost;
        ours[loads[i].position] = lightest + 1 == shard.index;
    }

    BatchList share = {ARENA_NEW(arena, Batch, all.count), 0};
    for (size_t i = 0; i < all.count; i++)
        if (ours[i])
            share.items[share.count++] = all.items[i];
    arena_free(&scratch);
    return share;
}
