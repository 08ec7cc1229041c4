/* Splits a run's batches over machines. */
#pragma once

#include "base/error.h"
#include "cases/batch.h"

enum { MAX_SHARDS = 4096 };

typedef struct {
    unsigned index, count; /* the index counts from 1 */
} Shard;

/* "2/3" */
bool shard_parse(const char *text, Shard *shard, Error *error);
/* This shard's batches, in their first order. All shards' costs differ by one batch at most. */
BatchList shard_batches(Arena *arena, BatchList all, Shard shard);
