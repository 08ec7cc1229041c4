// One subgroup over one buffer, whose words start as their own indices.
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_shuffle : enable
#extension GL_KHR_shader_subgroup_shuffle_relative : enable

#ifndef LANES
#define LANES 8
#endif
#define LANE gl_SubgroupInvocationID

layout(local_size_x = LANES) in;
layout(binding = 0) buffer Words { uint words[]; };

const uint INFINITY_BITS = 0x7f800000, NAN_BITS = 0x7fc00000;
