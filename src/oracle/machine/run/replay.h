/* Follows a recording, and holds it against what the oracle works out. */
#pragma once

#include "oracle/machine/run/registers.h"

/* Sorts the results by invocation. Returns false if the run has stopped. */
bool replay_open(MachineState *state);
/* The lane's next result, without taking it. NULL if the lane is lost, or if the recording has
 * another instruction or none, which stops the run. */
const RecordedResult *replay_peek(SubgroupRun *sub, const MicroOp *op, unsigned lane, uint32_t id);
/* For a subgroup that is done: nothing may be left. */
void replay_finish(SubgroupRun *sub);

/* A subgroup operation that has just run. */
typedef struct {
    uint32_t id;
    const char *rule;
    ValueType type, operand_type; /* the latter has no components if there is no operand */
    const uint32_t *results, *operands;
    const uint32_t *argument; /* a lane or a distance; NULL if it has none */
} TracedOperation;

/* Compares each lane's recorded result, and stops at the first that is wrong. */
void replay_check_operation(SubgroupRun *sub, const MicroOp *op, const TracedOperation *traced);
