#version 450
// A compiler that takes the sum to be as small as the count would drop these bits.
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_AMD_shader_ballot : require
#include "words.glsl"

void main()
{
    uint64_t low_eight = words[255];
    words[LANE] = (1000 + mbcntAMD(low_eight)) / 64;
}
