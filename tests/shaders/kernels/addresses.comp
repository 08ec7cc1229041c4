#version 450
// One buffer comes as a pointer, and the other as an integer.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x = 4) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(push_constant) uniform Push { Words source; uint64_t destination; };

void main()
{
    uint i = gl_SubgroupInvocationID;
    Words(destination).at[i] = subgroupInclusiveAdd(source.at[i]);
}
