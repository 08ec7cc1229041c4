/* Finds the buffer accesses that can share a loop. */
#pragma once

#include "base/spirv_module.h"

typedef enum {
    /* Stores move to the end of their block. Loads stay, as they are the operands under test. */
    WITHIN_BLOCK,
    /* Loads move to the start of their function, and stores to its end. */
    WITHIN_FUNCTION,
} RerollReach;

typedef struct {
    SpirvOp *op; /* an OpLoad or an OpStore */
    uint32_t offset;
} RunMember;

/* Loads, or stores, of elements of one buffer's array, whose indices differ by constants. */
typedef struct {
    const SpirvOp *chain; /* the first one's */
    SpirvOp *place;       /* they all can move to before this */
    uint32_t base;        /* the id of an index that is known there */
    uint32_t base_offset; /* the `offset` that it would have as a member's */
    RunMember *members;
    size_t count;
} AccessRun;

typedef struct {
    AccessRun *items;
    size_t count;
} AccessRuns;

AccessRuns find_access_runs(SpirvModule *module, RerollReach reach);
