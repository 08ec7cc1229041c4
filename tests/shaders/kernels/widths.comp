#version 450
// A subgroup operation of each width, with a sum of 32-bit integers last.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require

layout(local_size_x = 16) in;
struct Item { u64vec2 wide; f16vec2 halves; int16_t narrow; uint8_t byte; int word; };
layout(binding = 0) buffer Items { Item items[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    items[i].wide = subgroupXor(items[i].wide);
    items[i].halves = subgroupMax(items[i].halves);
    items[i].narrow = subgroupOr(items[i].narrow);
    items[i].byte = subgroupAny(items[i].word < 0) ? subgroupXor(items[i].byte) : uint8_t(1);
    items[i].word = subgroupInclusiveAdd(items[i].word);
}
