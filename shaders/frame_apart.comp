#version 450
${extensions}layout(local_size_x = ${size_x}${more_sizes}) in;
${declarations}
void main()
{
    ${id} = ${invocation};
    ${at} = ${slot};
    ids[id] = gl_SubgroupID << 16 | ${size} << 8 | gl_SubgroupInvocationID;
${body}}
