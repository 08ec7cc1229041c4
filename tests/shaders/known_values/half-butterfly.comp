#version 450
// Each exchange of a vector of halves takes the sum that the one before made.
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#include "words.glsl"

void main()
{
    f16vec4 sums = f16vec4(1, 2, 3, 4) * float16_t(words[LANE]);
    for (uint partner = 1; partner < LANES; partner <<= 1)
        sums += subgroupShuffleXor(sums, partner);
    words[LANE] = uint(sums[0] + sums[1] + sums[2] + sums[3]);
}
