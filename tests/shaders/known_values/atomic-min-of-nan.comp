#version 450
// Only NaN goes into the cell, so it can't end as the infinity that stands for an inactive lane.
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#include "words.glsl"

shared float least;

void main()
{
    float own = uintBitsToFloat(NAN_BITS | words[LANE]);
    if (subgroupElect())
        least = own;
    barrier();
    if (LANE % 2 == 0)
        atomicMin(least, own);
    barrier();
    words[LANE] = floatBitsToUint(least);
}
