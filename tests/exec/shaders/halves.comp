#version 460
#extension GL_AMD_shader_ballot : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 64) in;
layout(buffer_reference) buffer Pairs { uint pairs[]; };
layout(push_constant) uniform Push { Pairs data; };

void main()
{
    uint i = gl_LocalInvocationIndex, own = data.pairs[i];
    uint other = swizzleInvocationsAMD(own, uvec4(1, 0, 3, 2));
    data.pairs[i] = packFloat2x16(unpackFloat2x16(other) - unpackFloat2x16(own));
}
