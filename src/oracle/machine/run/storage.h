/* Buffers and shared memory: what each scalar holds, and whether an access to it is defined. */
#pragma once

#include "oracle/machine/run/state.h"

/* The flags of a micro-operation that accesses memory, whose pointer is in[0] plus `number`. */
enum {
    ACCESS_BY_ADDRESS = 1,
    ACCESS_COHERENT = 2,   /* so decorated, or non-private in the Vulkan memory model */
    ACCESS_ANY_BUFFER = 4, /* the pointer is not always into the same variable */
    ACCESS_SHARED = 8,
};

typedef struct {
    Storage *storage; /* NULL if there is no such place */
    size_t offset;
    unsigned bytes;
} StoragePlace;

/* Readies memory that has its size and, unless it is shared, its bytes. */
bool storage_open(MachineState *state, Storage *storage, MemoryUse use);
/* NULL if the logical pointer is into registers. */
Storage *storage_of_variable(SubgroupRun *sub, uint64_t pointer);
/* Where a lane's pointer leads. If that is out of range, it stops the run. */
StoragePlace storage_locate(SubgroupRun *sub, const MicroOp *op, unsigned lane, bool writes);
void stop_for_index(SubgroupRun *sub, const MicroOp *op, unsigned lane, const char *name);
/* For a lane whose pointer is unspecified. Returns the remark on that. */
RemarkId storage_wild_access(SubgroupRun *sub, const MicroOp *op, unsigned lane, bool writes);

/* A scalar is aligned, so its granules are in one page. */
static inline unsigned granules_in(const Storage *storage, unsigned bytes)
{
    return MAX(bytes >> storage->granule_shift, 1u);
}

static inline uint64_t storage_bits(const Storage *storage, size_t offset, unsigned bytes)
{
    uint64_t bits = 0;
    if (bytes == 4) /* the usual size, which then needs no call */
        memcpy(&bits, storage->bytes + offset, 4);
    else
        memcpy(&bits, storage->bytes + offset, bytes);
    return bits;
}

/* These make no checks. A granule that was never touched is NULL to storage_peek_granule. */
Granule *storage_granule(MachineState *state, Storage *storage, size_t offset);
const Granule *storage_peek_granule(const Storage *storage, size_t offset);
/* Uninitialised memory, and part of a range, are unspecified with no remark. */
Datum storage_peek(const Storage *storage, size_t offset, unsigned bytes);
void storage_poke(MachineState *state, StoragePlace place, Datum datum);
/* storage_peek, with the remark made. */
Datum storage_read(SubgroupRun *sub, const MicroOp *op, StoragePlace place);

/* A scalar that the shader stored, or bytes that it left alone. */
typedef struct {
    size_t offset, bytes;
    bool written;
} StorageSpan;

/* Moves on from the last span, or from an empty one at the start of a scalar. Returns false at the
 * end. */
bool storage_next_span(const Storage *storage, StorageSpan *span);

/* Stops the run unless those accesses happened before this one. The verbs are like "reads". */
void check_for_race(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                    const char *verb, AccessMark other, const char *other_verb);
void stop_for_race(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                   const char *verb, AccessMark other, const char *other_verb);
/* A remark if the access relies on a write that nothing makes visible to it; else 0. */
RemarkId check_visibility(SubgroupRun *sub, const MicroOp *op, unsigned lane,
                          const Storage *storage, const Granule *granule);
