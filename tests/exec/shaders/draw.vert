#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Word { uint value; };
layout(push_constant) uniform Push { Word result; };

void main()
{
    result.value = 7;
    gl_Position = vec4(0);
}
