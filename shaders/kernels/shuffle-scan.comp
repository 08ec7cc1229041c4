#version 450
// An inclusive sum over each subgroup, after Hillis and Steele.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T sum = source[id];
    for (uint distance = 1u; distance < gl_SubgroupSize; distance *= 2u) {
        T below = subgroupShuffleUp(sum, distance);
        sum += lane >= distance ? below : T(0);
    }
    target[id] = sum;
}
