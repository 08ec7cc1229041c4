#version 460
#extension GL_AMD_gcn_shader : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Vector { vec4 value; };
layout(push_constant) uniform Push { Vector direction; };

void main()
{
    direction.value.w = cubeFaceIndexAMD(direction.value.xyz);
}
