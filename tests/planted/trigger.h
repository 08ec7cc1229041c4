/* A trigger is a list of facts about a spot, and about the instructions that paths lead to. */
#pragma once

#include "base/error.h"
#include "spot.h"

typedef struct {
    const char *path;
    const Fact *fact;
    const char *glob;
    bool negated;
} Clause;

typedef struct {
    Clause *clauses;
    size_t count;
    bool per_use; /* it holds for some uses of a result, and not for the instruction as such */
} Trigger;

typedef struct {
    Spot *items;
    size_t count;
} Spots;

/* Takes words such as "op=SubgroupIAdd type!=*x[34] x.op=Load"; `op` comes first. */
bool trigger_parse(Arena *arena, const char *text, Trigger *trigger, Error *error);
/* All at which it holds, in the module's order. */
Spots trigger_find(const Trigger *trigger, SpirvModule *module, const PipelineSpec *pipeline);
