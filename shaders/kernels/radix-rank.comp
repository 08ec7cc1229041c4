#version 450
// One pass of a radix sort: orders each subgroup's keys by their low four bits, and keeps the order
// of equal digits. A ballot for each bit narrows the lanes down to those with the same digit.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T key = source[id];
    uvec4 peers = subgroupBallot(true);
    uint smaller = 0u;
    for (int bit = 3; bit >= 0; bit--) {
        bool set = (uint(key) >> bit & 1u) != 0u;
        uvec4 ones = subgroupBallot(set);
        uint zeros = subgroupBallotBitCount(peers & ~ones);
        smaller += set ? zeros : 0u;
        peers &= set ? ones : ~ones;
    }
    target[id - lane + smaller + subgroupBallotBitCount(peers & gl_SubgroupLtMask)] = key;
}
