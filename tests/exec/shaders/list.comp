#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; uint value, sum; };
layout(buffer_reference) buffer Heads { Node heads[]; };
layout(push_constant) uniform Push { Heads lists; uint steps; };

void main()
{
    Node head = lists.heads[gl_GlobalInvocationID.x], node = head;
    uint sum = 0;
    for (uint i = 0; i < steps; i++, node = node.next)
        sum += node.value;
    head.sum = sum;
}
