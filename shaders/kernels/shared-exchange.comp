#version 450
// Each lane's sum with the next, round the subgroup, twice over. The values go through shared memory,
// and only subgroup barriers order them.
#include "kernel.glsl"

shared T slots[gl_WorkGroupSize.x];

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    uint first = gl_SubgroupID * gl_SubgroupSize;
    T value = source[id];
    for (uint round = 0u; round < 2u; round++) {
        slots[first + lane] = value;
        subgroupMemoryBarrierShared();
        subgroupBarrier();
        value += slots[first + (lane + 1u) % gl_SubgroupSize];
        subgroupBarrier();
    }
    target[id] = value;
}
