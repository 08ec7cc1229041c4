#version 450
// Each subgroup's sum, in all its lanes: every step adds the partner one bit further away.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T sum = source[id];
    for (uint distance = 1u; distance < gl_SubgroupSize; distance *= 2u)
        sum += subgroupShuffleXor(sum, distance);
    target[id] = sum;
}
