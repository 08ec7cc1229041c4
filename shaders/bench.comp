#version 450
// The work of `wavects bench oracle`: hashing, a workgroup scan, a butterfly sum, floats and a
// histogram, in a few hundred instructions for each of 65,536 invocations.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require

layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) readonly buffer Weights { float weights[]; };
layout(binding = 2) writeonly buffer Offsets { uint offsets[]; };
layout(binding = 3) writeonly buffer Shares { float shares[]; };
layout(binding = 4) buffer Histogram { uint bins[16]; };

shared uint totals[256];

uint hash(uint key)
{
    for (uint round = 0; round < 3; round++)
        key = (key ^ key >> 15) * 0x9e3779b1u + round;
    return key;
}

uint scan_workgroup(uint count)
{
    uint total = subgroupAdd(count);
    if (subgroupElect())
        totals[gl_SubgroupID] = total;
    barrier();
    uint before = 0;
    for (uint i = 0; i < gl_NumSubgroups; i++)
        before += i < gl_SubgroupID ? totals[i] : 0;
    return before + subgroupExclusiveAdd(count);
}

void main()
{
    uint i = gl_GlobalInvocationID.x, key = hash(keys[i]);
    offsets[i] = scan_workgroup(bitCount(key));
    float weight = abs(weights[i]), sum = weight;
    for (uint distance = 1; distance < gl_SubgroupSize; distance *= 2)
        sum += subgroupShuffleXor(sum, distance);
    shares[i] = weight / sum;
    atomicAdd(bins[key >> 28], 1);
}
