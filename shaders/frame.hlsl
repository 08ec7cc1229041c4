${declarations}
// HLSL has no number for a wave, so each takes one from its first lane's thread, which no other
// wave has. The formula is one to one whichever threads share a wave, and gives 0, 1, 2... where
// waves are runs of consecutive threads.
uint wave_number(uint thread)
{
    uint first = WaveReadLaneFirst(thread);
    return first % ${lanes}u == 0u ? first / ${lanes}u : ${subgroups}u + first - first / ${lanes}u - 1u;
}

[numthreads(${size_x}, ${size_y}, ${size_z})]
void main(uint3 group_id : SV_GroupID, uint thread : SV_GroupIndex)
{
    uint wave = wave_number(thread);
    ${lane} = WaveGetLaneIndex();
    ${group} = group_id.x;
    ${id} = group * ${invocations}u + thread;
    ${at} = (group * ${subgroups}u + wave) % ${trials}u * ${lanes}u + lane;
    out_u32[id] = wave << 16 | ${size} << 8 | lane;
${body}}
