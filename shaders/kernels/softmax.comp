#version 450
// The softmax of rows that have four elements for each lane of a subgroup.
#include "kernel.glsl"

void main()
{
    uint row = (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID) * gl_SubgroupSize * 4u;
    uint first = row + gl_SubgroupInvocationID;
    T values[4], greatest = source[first], sum = T(0);
    for (uint i = 0u; i < 4u; i++) {
        values[i] = source[first + i * gl_SubgroupSize];
        greatest = max(greatest, values[i]);
    }
    greatest = subgroupMax(greatest);
    for (uint i = 0u; i < 4u; i++) {
        values[i] = exp(values[i] - greatest);
        sum += values[i];
    }
    sum = subgroupAdd(sum);
    for (uint i = 0u; i < 4u; i++)
        target[first + i * gl_SubgroupSize] = values[i] / sum;
}
