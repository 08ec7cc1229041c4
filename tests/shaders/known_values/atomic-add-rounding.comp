#version 450
// Rounded to nearest, 2^24 absorbs each 1.0, but would not absorb their sum.
#extension GL_EXT_shader_atomic_float : require
#include "words.glsl"

shared float total;

void main()
{
    if (subgroupElect())
        total = float(1 << 24);
    barrier();
    atomicAdd(total, 1.0);
    barrier();
    words[LANE] = floatBitsToUint(total);
}
