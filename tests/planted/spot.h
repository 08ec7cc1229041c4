/* A spot is an instruction as a driver's compiler sees it: its operands, where they come from, and
 * what surrounds it. A trigger is a list of such facts. */
#pragma once

#include "base/error.h"
#include "module.h"
#include "target/target.h"

typedef struct {
    SpirvModule *module;
    const PipelineSpec *pipeline;
    SpirvOp *op;
} Spot;

/* The word that holds its first operand, past any scope, mode or pointer. */
unsigned first_operand_word(const SpirvOp *op);
/* The definition of operand 0, 1 or 2; NULL if there is no such value. */
const SpirvOp *spot_operand(const Spot *spot, unsigned index);
/* The variable that the instruction loads whole, or NULL. */
const SpirvOp *loaded_variable(const SpirvModule *module, const SpirvOp *op);

typedef struct {
    const char *(*fact)(const Spot *spot);
    const char *glob;
    bool negated;
} Clause;

typedef struct {
    Clause *clauses;
    size_t count;
} Trigger;

/* Takes words such as "op=SubgroupIAdd type!=*x[34] mode=reduce|clustered"; `op` comes first. */
bool trigger_parse(Arena *arena, const char *text, Trigger *trigger, Error *error);
bool trigger_holds(const Trigger *trigger, const Spot *spot);
