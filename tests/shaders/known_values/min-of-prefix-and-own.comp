#version 450
// Not an inclusive scan: lane 0 has NaN, which NMin passes over in favour of the identity.
#extension GL_EXT_spirv_intrinsics : require
#include "words.glsl"

spirv_instruction(set = "GLSL.std.450", id = 79) float number_min(float a, float b);

void main()
{
    uint word = words[LANE];
    float own = word == 0 ? uintBitsToFloat(NAN_BITS | word) : float(word);
    float before = subgroupExclusiveMin(own);
    words[LANE] = floatBitsToUint(number_min(before, own));
}
