#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 2) in;
layout(buffer_reference) buffer Numbers { float numbers[]; };
layout(push_constant) uniform Push { Numbers data; };

void main()
{
    data.numbers[gl_LocalInvocationIndex] += 0.5;
}
