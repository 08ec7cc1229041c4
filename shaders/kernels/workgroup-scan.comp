#version 450
// An inclusive sum over each workgroup. The first subgroup scans all subgroups' totals, as many at a
// time as it has lanes.
#include "kernel.glsl"

shared T totals[gl_WorkGroupSize.x];

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint id = gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize + lane;
    T prefix = subgroupInclusiveAdd(source[id]);
    if (lane == gl_SubgroupSize - 1u)
        totals[gl_SubgroupID] = prefix;
    barrier();
    T carry = T(0);
    for (uint first = 0u; first < gl_NumSubgroups; first += gl_SubgroupSize) {
        if (gl_SubgroupID == 0u && first + lane < gl_NumSubgroups) {
            T total = totals[first + lane];
            totals[first + lane] = carry + subgroupExclusiveAdd(total);
            carry += subgroupAdd(total);
        }
    }
    barrier();
    target[id] = totals[gl_SubgroupID] + prefix;
}
