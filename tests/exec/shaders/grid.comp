#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 3, local_size_y = 5, local_size_z = 7) in;
layout(buffer_reference) buffer Cells { uint cells[28][20][12]; };
layout(push_constant) uniform Push { Cells grid; };

void main()
{
    uvec3 at = gl_GlobalInvocationID, groups = gl_NumWorkGroups;
    atomicAdd(grid.cells[at.z][at.y][at.x],
              groups.z << 24 | groups.y << 16 | groups.x << 8 | gl_LocalInvocationIndex);
}
