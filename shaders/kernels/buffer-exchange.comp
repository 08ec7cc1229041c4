#version 450
// The same sums as in shared-exchange.comp, through a buffer. Each round has another of the subgroup's
// memory barriers that cover buffers.
#include "kernel.glsl"

layout(binding = 2) coherent buffer Scratch { T slots[]; };

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    uint next = id - lane + (lane + 1u) % gl_SubgroupSize;
    T value = source[id];
    slots[id] = value;
    subgroupMemoryBarrierBuffer();
    subgroupBarrier();
    value += slots[next];
    subgroupBarrier();
    slots[id] = value;
    subgroupMemoryBarrier();
    subgroupBarrier();
    target[id] = value + slots[next];
}
