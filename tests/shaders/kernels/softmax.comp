#version 450
// A row's softmax, whose results are ranges.
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x = 64) in;
layout(binding = 0) buffer Row { float x[]; };
shared float sums[64];

void main()
{
    float power = exp(x[gl_GlobalInvocationID.x] - 4.0), sum = subgroupAdd(power);
    if (subgroupElect())
        sums[gl_SubgroupID] = sum;
    barrier();
    sum = 0.0;
    for (uint i = 0; i < gl_NumSubgroups; i++)
        sum += sums[i];
    x[gl_GlobalInvocationID.x] = power / sum;
}
