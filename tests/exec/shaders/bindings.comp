#version 460
layout(local_size_x = 96) in;
layout(push_constant) uniform Push { uint first; uint table[31]; };
layout(set = 0, binding = 0) uniform Factors { uvec4 factors[4]; };
layout(set = 0, binding = 3) readonly buffer Input { uint words[]; } inputs[2];
layout(set = 1, binding = 1) writeonly buffer Output { uint results[]; };
shared uint exchanged[96];

void main()
{
    uint i = gl_GlobalInvocationID.x, local = gl_LocalInvocationIndex;
    exchanged[95 - local] = inputs[1].words[i];
    barrier();
    results[i] = inputs[0].words[i] * factors[i % 4].y + exchanged[local] + (table[15 * gl_WorkGroupID.x] ^ first);
}
