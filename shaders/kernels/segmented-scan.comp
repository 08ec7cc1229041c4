#version 450
// An inclusive sum that starts again at each element below its left neighbour, and at each subgroup.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T sum = source[id];
    T left = subgroupShuffle(sum, max(lane, 1u) - 1u);
    uvec4 heads = subgroupBallot(lane == 0u || sum < left);
    uint head = subgroupBallotFindMSB(heads & gl_SubgroupLeMask);
    for (uint distance = 1u; distance < gl_SubgroupSize; distance *= 2u) {
        T below = subgroupShuffleUp(sum, distance);
        if (lane >= head + distance)
            sum += below;
    }
    target[id] = sum;
}
