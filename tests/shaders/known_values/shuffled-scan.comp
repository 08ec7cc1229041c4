#version 450
// The lowest lanes read below lane 0, and leave what they get unused.
#include "words.glsl"

void main()
{
    uint sum = 1 + words[LANE];
    for (uint reach = 1; reach < LANES; reach <<= 1) {
        uint other = subgroupShuffleUp(sum, reach);
        if (reach <= LANE)
            sum += other;
    }
    words[LANE] = sum;
}
