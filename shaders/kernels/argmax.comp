#version 450
// Swaps the first of each subgroup's greatest elements to the front, as a search for a pivot does.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T value = source[id];
    uint pivot = subgroupBallotFindLSB(subgroupBallot(value == subgroupMax(value)));
    target[id] = subgroupShuffle(value, lane == 0u ? pivot : lane == pivot ? 0u : lane);
}
