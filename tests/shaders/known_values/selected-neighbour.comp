#version 450
// A select between a constant and a float that was shuffled.
#include "words.glsl"

void main()
{
    float own = float(1 + words[LANE]);
    float neighbour = mix(0.0, subgroupShuffleUp(own, 1), LANE != 0);
    words[LANE] = uint(neighbour + own);
}
