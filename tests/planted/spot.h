/* A spot is an instruction as a driver's compiler sees it: its operands, where they come from, and
 * what surrounds it. Facts put that into words. */
#pragma once

#include "flow.h"
#include "target/target.h"

typedef struct Spot {
    SpirvModule *module;
    const PipelineSpec *pipeline;
    SpirvOp *op;
    /* Only for a trigger that asks about uses: the module's, and the one in question. */
    const Uses *uses;
    Use use;
    /* Only at the end of a path. */
    const struct Spot *start;
    bool swapped; /* operands 0 and 1 have changed places */
} Spot;

/* The instruction's own number for the spot's operand. */
unsigned spot_index(const Spot *spot, unsigned index);
/* The definition of operand 0, 1 or 2; NULL if there is no such scalar or vector. */
SpirvOp *spot_operand(const Spot *spot, unsigned index);

typedef struct {
    const char *name;
    const char *(*tell)(const Spot *spot);
    enum { OF_ANY, OF_CODE, OF_USE } subject; /* OF_CODE rules out constants */
} Fact;

/* NULL if there is none. */
const Fact *fact_named(const char *name);
