#version 450
// Counts the keys by their low three bits. In each round the lanes that match the first waiting key
// are counted with one atomic. No lane leaves the loop early, so none has to rejoin.
#include "kernel.glsl"

layout(binding = 2) buffer Bins { uint bins[8]; };

void main()
{
    T key = source[gl_GlobalInvocationID.x] & T(7);
    uvec4 waiting = subgroupBallot(true);
    for (uint round = 0u; round < 8u; round++) {
        bool any_left = waiting != uvec4(0);
        uint leader = subgroupBallotFindLSB(any_left ? waiting : uvec4(1));
        T chosen = subgroupShuffle(key, leader);
        uvec4 matching = subgroupBallot(key == chosen) & waiting;
        uint count = subgroupBallotBitCount(matching);
        if (any_left && gl_SubgroupInvocationID == leader)
            atomicAdd(bins[uint(chosen)], count);
        waiting &= ~matching;
    }
}
