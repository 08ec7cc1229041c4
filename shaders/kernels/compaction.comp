#version 450
// Appends the elements above 1 to a list. Each subgroup claims its slots with one atomic.
#include "kernel.glsl"

layout(binding = 2) buffer Count { uint count; };

void main()
{
    T value = source[gl_GlobalInvocationID.x];
    bool kept = value > T(1);
    uvec4 keepers = subgroupBallot(kept);
    uint wanted = subgroupBallotBitCount(keepers), first = 0u;
    if (subgroupElect())
        first = atomicAdd(count, wanted);
    uint slot = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(keepers);
    if (kept)
        target[slot] = value;
}
