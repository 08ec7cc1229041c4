/* The atomics on one location, from the first until an ordinary access or the end of the dispatch.
 * Their order is the driver's to choose, so only then is it known what they leave. */
#pragma once

#include "oracle/machine/run/storage.h"

typedef enum {
    ATOMIC_LOAD,
    ATOMIC_EXCHANGE, /* or a store, which is an exchange whose result is not used */
    ATOMIC_COMPARE_EXCHANGE,
    ATOMIC_COMBINE,
} AtomicAction;

/* What one invocation does. */
typedef struct {
    AtomicAction action;
    Combiner combiner;
    Scalar scalar; /* signed or not, as the instruction takes it */
    Datum operand, comparator;
    bool used;                      /* its result is */
    const RecordedResult *recorded; /* NULL if it is not */
} AtomicRequest;

typedef struct AtomicCell {
    StoragePlace place;
    AccessMark writes, accesses;
    Distance scope; /* the narrowest of any access */
    Knowledge *released;
    Datum first, current; /* the latter in the oracle's own order */
    Scalar scalar;
    Combiner combiner;
    struct AtomicEntry *entries;
    size_t entry_count;
    Agent first_agent, first_writer;
    Datum stored; /* by the first exchange */
    bool changed, several_agents, several_writers;
    bool commutes;       /* all that change it have one combiner, or exchange for one value */
    bool used;           /* some result is */
    bool blind_combine;  /* some change whose result is unknown depends on what it found */
    bool blind_exchange; /* some other change has no known result */
    RemarkId open, advice;
    struct AtomicCell *next, **link; /* among the open ones */
} AtomicCell;

/* The cell at that place, after checking for races. NULL if the run has stopped. */
AtomicCell *atomic_cell_at(SubgroupRun *sub, const MicroOp *op, unsigned lane, StoragePlace place,
                           Distance scope);
/* Whether the location is known to have held these bits, or there is no telling. */
bool atomic_cell_has_held(MachineState *state, const AtomicCell *cell, uint64_t bits);
/* Returns the result. */
Datum atomic_cell_apply(SubgroupRun *sub, const MicroOp *op, unsigned lane, AtomicCell *cell,
                        const AtomicRequest *request);
/* Checks that a serial order explains the recorded results, and stores what is left. */
void atomic_cell_close(MachineState *state, AtomicCell *cell);
void atomic_cells_close(MachineState *state, AtomicCell **list);
