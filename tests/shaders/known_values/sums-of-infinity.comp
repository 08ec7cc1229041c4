#version 450
// A uniform sum done as a product gives 0 * infinity, which is NaN, to the first lane.
#extension GL_EXT_shader_atomic_float : require
#include "words.glsl"

shared float total;

void main()
{
    float infinity = uintBitsToFloat(words[8] + (INFINITY_BITS - 8));
    if (subgroupElect())
        total = 5.0;
    barrier();
    words[LANE] = floatBitsToUint(subgroupExclusiveAdd(infinity));
    uint firsts = subgroupAdd(uint(atomicAdd(total, infinity) == 5.0));
    if (subgroupElect())
        words[16] = firsts;
}
