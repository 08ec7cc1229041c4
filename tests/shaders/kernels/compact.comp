#version 450
// Stream compaction. Where each subgroup's survivors go depends on the order of the atomics.
#extension GL_KHR_shader_subgroup_ballot : require

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { uint values[]; };
layout(binding = 1) buffer Output { uint count; uint kept[]; };

void main()
{
    uint value = values[gl_GlobalInvocationID.x];
    bool keep = value % 3 == 0;
    uvec4 keepers = subgroupBallot(keep);
    uint total = subgroupBallotBitCount(keepers), first = atomicAdd(count, subgroupElect() ? total : 0);
    uint place = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(keepers);
    if (keep)
        kept[place] = value;
}
