#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 5, r32ui) uniform writeonly uimage2D picture;

void main()
{
    imageStore(picture, ivec2(0), uvec4(7));
}
