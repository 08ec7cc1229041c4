#version 450
// Sorts each subgroup's elements with Batcher's bitonic network.
#include "kernel.glsl"

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T value = source[id];
    for (uint run = 2u; run <= gl_SubgroupSize; run *= 2u) {
        for (uint distance = run / 2u; distance > 0u; distance /= 2u) {
            T other = subgroupShuffleXor(value, distance);
            bool takes_less = ((lane & run) == 0u) == ((lane & distance) == 0u);
            value = takes_less ? min(value, other) : max(value, other);
        }
    }
    target[id] = value;
}
