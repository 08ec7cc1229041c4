#version 450
// Uses all that a target passes to a shader: both buffers, push constants and a spec constant.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_AMD_shader_ballot : enable

layout(local_size_x = 64) in;
layout(constant_id = 7) const uint factor = 1;
layout(push_constant) uniform Push { layout(offset = 124) uint addend; };
layout(binding = 0) buffer Input { uint values[]; };
layout(binding = 1) buffer Output { uint total; uint scaled[]; };

void main()
{
    uint value = values[gl_GlobalInvocationID.x];
    scaled[gl_GlobalInvocationID.x] = value * factor + addend;
#ifdef AMD
    uint sum = (addInvocationsAMD(value) + addInvocationsNonUniformAMD(value)) / 2;
#else
    uint sum = subgroupAdd(value);
#endif
    if (subgroupElect())
        atomicAdd(total, sum);
}
