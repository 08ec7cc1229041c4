#version 450
// An inclusive sum over each subgroup. Partners swap their halves' totals, and the upper half adds
// the lower one's to its prefixes.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T prefix = source[id], total = prefix;
    for (uint bit = 1u; bit < gl_SubgroupSize; bit *= 2u) {
        T other = subgroupShuffleXor(total, bit);
        if ((lane & bit) != 0u)
            prefix += other;
        total += other;
    }
    target[id] = prefix;
}
