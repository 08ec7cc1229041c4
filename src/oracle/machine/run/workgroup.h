/* Starts a workgroup's subgroups, and runs them in turn. */
#pragma once

#include "oracle/machine/run/state.h"

/* `workgroup` is zeroed, or has finished. Returns false if the run has stopped. */
bool workgroup_start(MachineState *state, WorkgroupRun *workgroup, uint32_t number);

typedef enum {
    WORKGROUP_DONE,     /* or the run has stopped */
    WORKGROUP_ADVANCED, /* but now waits for an atomic of another workgroup */
    WORKGROUP_STUCK,    /* still waits for that */
} WorkgroupProgress;

/* With `force`, the first subgroup that waits for an atomic goes on without it. */
WorkgroupProgress workgroup_run(MachineState *state, WorkgroupRun *workgroup, bool force);

/* subgroup.c */

/* Gives it registers, with its constants and built-in variables. */
bool subgroup_start(SubgroupRun *sub);
/* Until it waits or is done. Returns whether it got anywhere. */
bool subgroup_run(SubgroupRun *sub);
/* Whether the oracle has this built-in variable, and whether it tells of subgroups. */
bool built_in_is_known(SpvBuiltIn which, bool *of_subgroups);
