#version 450
// Transposes 4 by 4 matrices, with a row in each lane, by swapping ever larger blocks across the
// diagonal.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T row[4];
    for (uint i = 0u; i < 4u; i++)
        row[i] = source[4u * id + i];
    for (uint bit = 1u; bit < 4u; bit *= 2u) {
        bool upper = (lane & bit) != 0u;
        for (uint i = 0u; i < 4u; i++) {
            if ((i & bit) != 0u)
                continue;
            T got = subgroupShuffleXor(upper ? row[i] : row[i + bit], bit);
            row[upper ? i : i + bit] = got;
        }
    }
    for (uint i = 0u; i < 4u; i++)
        target[4u * id + i] = row[i];
}
