/* What a dispatch records, so that the oracle can follow the choices that are the driver's.
 *
 * The judged dispatch records each invocation's ids at entry, if the interface `uses_subgroups`,
 * and the result of each instruction in its `recorded_atomics`. A later dispatch, to locate a
 * failure, also records each instruction in `subgroup_operations`. Ids are those of the module that
 * the oracle loaded, which is the one without any recording code.
 *
 * An invocation's number is its workgroup's (x + X * (y + Y * z), for X by Y by Z groups) times the
 * invocations in a workgroup, plus its LocalInvocationIndex. */
#pragma once

#include "base/type.h"

/* The built-in variables SubgroupId, SubgroupLocalInvocationId, SubgroupSize and NumSubgroups. */
typedef struct {
    uint32_t subgroup, lane, subgroup_size, subgroup_count;
} InvocationIds;

/* One execution of one instruction by one invocation. */
typedef struct {
    uint32_t invocation;
    uint32_t id;                   /* the instruction's result id */
    uint64_t bits[MAX_COMPONENTS]; /* each component, zero-extended; a bool is 0 or 1 */
} RecordedResult;

typedef struct {
    const InvocationIds *ids; /* by invocation; NULL to let the oracle number the lanes */
    /* All of them: a log that overflowed must be recorded again with more room. Those of one
     * invocation are in the order of execution; invocations may be mixed in any way. */
    const RecordedResult *results;
    size_t result_count;
    bool has_subgroup_operations;
} MachineRecording;
