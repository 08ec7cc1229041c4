#version 450
${extensions}layout(local_size_x = ${size_x}, local_size_y = ${size_y}, local_size_z = ${size_z}) in;
${declarations}
void main()
{
    ${id} = gl_WorkGroupID.x * ${invocations}u + gl_LocalInvocationIndex;
    ${at} = (gl_WorkGroupID.x * ${subgroups}u + gl_SubgroupID) % ${trials}u * ${lanes}u + gl_SubgroupInvocationID;
    out_u32[id] = gl_SubgroupID << 16 | ${size} << 8 | gl_SubgroupInvocationID;
${body}}
