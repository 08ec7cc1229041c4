#version 450
// Every way in but addresses: sets, a uniform buffer, an array of buffers, and both kinds of constant.
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x_id = 3) in;
layout(constant_id = 0) const bool NEGATE = false;
layout(push_constant) uniform Push { int offset; float scale; };
layout(set = 2, binding = 1) uniform Table { ivec4 rows[2]; };
layout(set = 0, binding = 5) readonly buffer Term { int term; } terms[2];
layout(set = 0, binding = 2) writeonly buffer Output { float scaled; int sums[]; };

#include "Position.glsl"

void main()
{
    uint at = flat_position();
    int sum = rows[at / 4 % 2][at % 4] + TIMES * terms[0].term + terms[1].term + offset;
    sums[at] = subgroupMax(0) + (NEGATE ? -sum : sum);
    if (at == 0)
        scaled = scale * float(sums.length());
}
