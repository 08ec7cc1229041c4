/* Groups cases that can share one shader. */
#pragma once

#include "base/caps.h"
#include "base/lanes.h"
#include "base/memory.h"
#include "ir/case.h"

/* Any part of a batch is a batch too, and a case's data doesn't depend on its neighbours. */
typedef CaseList Batch;

typedef struct {
    Batch *items;
    size_t count;
} BatchList;

/* Depends on the list alone, never on a device, so every shard plans the same batches.
 * Planning one batch's cases again gives that batch. */
BatchList plan_batches(Arena *arena, CaseList cases, bool one_case_each);

/* A rough, device-independent cost, for sharing work out evenly. */
unsigned batch_cost(Batch batch);

/* The subgroup sizes at which the batch runs on the device, smallest first; at least one. */
size_t batch_sizes(Batch batch, const DeviceCaps *caps, unsigned sizes[MAX_SIZES]);
/* The cases of each in turn. */
Batch join_batches(Arena *arena, BatchList batches);
