// SPV_AMD_shader_ballot's extended instructions in KHR terms, for devices without it.
// Nothing here branches, so the lanes that enter a function leave it together.

//# swizzle
${T} ${function}(${T} x, uvec4 offset)
{
    uint source = (gl_SubgroupInvocationID & ~3u) + offset[gl_SubgroupInvocationID & 3u];
    bool present = subgroupBallotBitExtract(subgroupBallot(true), source);
    return mix(${T}(0), subgroupShuffle(x, source), ${B}(present));
}

//# swizzle-masked
${T} ${function}(${T} x, uvec3 masks)
{
    uint lane = gl_SubgroupInvocationID;
    uint source = ((lane & 32u) + (((lane & masks.x) | masks.y) ^ masks.z)) % gl_SubgroupSize;
    bool present = subgroupBallotBitExtract(subgroupBallot(true), source);
    return mix(${T}(0), subgroupShuffle(x, source), ${B}(present));
}

//# write-invocation
${T} ${function}(${T} x, ${T} written, uint lane)
{
    return mix(x, written, ${B}(gl_SubgroupInvocationID == lane));
}

//# mbcnt
uint mbcntLowered(uint64_t mask)
{
    ivec2 counts = bitCount(unpackUint2x32(mask) & gl_SubgroupLtMask.xy);
    return uint(counts.x + counts.y);
}
