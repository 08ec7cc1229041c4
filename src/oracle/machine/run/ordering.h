/* Which accesses happen before which (Vulkan, Memory Model, Happens-Before and Data Race). */
#pragma once

#include "oracle/machine/run/state.h"

static inline Agent agent_of(const SubgroupRun *sub, unsigned lane)
{
    return sub->first_agent + lane;
}

Distance distance_to(const SubgroupRun *sub, unsigned lane, Agent other);
/* Whether the marked accesses all happen before what this lane does now. */
bool happened_before(SubgroupRun *sub, unsigned lane, AccessMark mark);
/* For a write that did: whether a memory barrier for its class came between them too. */
bool was_published(const SubgroupRun *sub, unsigned lane, AccessMark write, MemoryClass class);
/* Adds this lane's access to a mark that may stand for several, as reads and atomics may. */
void mark_access(SubgroupRun *sub, unsigned lane, uint32_t site, AccessMark *mark);

static inline Distance reach_of_scope(uint64_t scope)
{
    return scope == SpvScopeInvocation  ? SAME_INVOCATION
           : scope == SpvScopeSubgroup  ? SAME_SUBGROUP
           : scope == SpvScopeWorkgroup ? SAME_WORKGROUP
                                        : SAME_DISPATCH;
}

/* A fence by the active lanes, with these SpvMemorySemantics. */
void order_fence(SubgroupRun *sub, uint32_t semantics, Distance reach);
void order_subgroup_barrier(SubgroupRun *sub);
void order_workgroup_barrier(MachineState *state, WorkgroupRun *workgroup);
/* An atomic takes up what has been released to its location, and if it writes, adds to that. */
void order_atomic(SubgroupRun *sub, unsigned lane, bool writes, Knowledge **location);

static inline bool semantics_release(uint32_t semantics)
{
    return semantics & (SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
                        SpvMemorySemanticsSequentiallyConsistentMask);
}

static inline bool semantics_acquire(uint32_t semantics)
{
    return semantics & (SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask |
                        SpvMemorySemanticsSequentiallyConsistentMask);
}

static inline bool semantics_cover(uint32_t semantics, MemoryClass class)
{
    return semantics & (class == MEMORY_SHARED ? SpvMemorySemanticsWorkgroupMemoryMask
                                               : SpvMemorySemanticsUniformMemoryMask);
}
