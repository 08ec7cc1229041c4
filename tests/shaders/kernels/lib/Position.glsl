uint flat_position()
{
    uvec3 extent = gl_NumWorkGroups * gl_WorkGroupSize, at = gl_GlobalInvocationID;
    return (at.z * extent.y + at.y) * extent.x + at.x;
}
