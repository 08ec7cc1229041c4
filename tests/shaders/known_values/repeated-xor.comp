#version 450
// Lane N goes round N times. From the second time the operand is uniform among those that remain.
#define LANES 4
#include "words.glsl"

void main()
{
    uint bits = 1u << words[LANE];
    for (uint left = LANE; left > 0; left--)
        bits = subgroupXor(bits);
    words[LANE] = bits;
}
