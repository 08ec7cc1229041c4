#version 450
// --depth exhaustive. src/execute/exhaustive/sweep.h explains runs, blocks and selectors, and
// sweep.c makes the same trials on the host. Nothing here knows a right answer, and the operation
// under test is the only one that crosses lanes.
${extensions}${definitions}
layout(local_size_x = SUBGROUPS * LANES) in;
layout(push_constant) uniform Push { uint key, first_block, recorded_block; };
layout(binding = 1) writeonly buffer Out { uint words[]; };
${helper}
const uint ALWAYS = 256u;
const uint HALVES = BITS > 32u ? 2u : 1u;
const uint ONES = BITS < 32u ? (1u << BITS % 32u) - 1u : ~0u;
const uvec4 COMPONENT = uvec4(0, 1, 2, 3);

uvec4 scramble(uvec4 bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

uvec4 operand_half(uint dice, uint lane, uint part)
{
    uvec4 spot = (lane * (dice | 1u) + (dice >> 16) + COMPONENT) % max(BITS, LANES);
    uvec4 bits = ONE_BIT != 0u ? uvec4(equal(spot / 32u, uvec4(part))) << spot % 32u
                               : scramble(dice + (lane * 8u + COMPONENT * 2u + part) * 0x9e3779b1u);
    return (bits & KEEP[part] | SET[part]) ^ FLIP[part];
}

uint mask_selector(uint run, uint dice, uint lane)
{
    bool windowed = LANES > 32u;
    uint place = windowed ? (lane - run / 32768u * 8u) % LANES : lane;
    uint background = run / 256u % 128u;
    uint choice = run >> (place - 8u) % 32u;
    if (windowed && place >= 16u)
        choice = background < 64u ? background >> (place / 8u - 2u) % 6u
                                  : scramble(uvec4(~dice + lane)).x;
    return place < 8u ? 1u << place % 8u : (choice & 1u) * ALWAYS;
}

uvec4 fold(uvec4 digest, uvec4 word)
{
    digest = (digest ^ word) * 0x9e3779b1u;
    return digest ^ digest >> 15;
}

void store_half(uint at, uvec4 value)
{
    words[at] = value.x;
    if (COMPONENTS > 1u)
        words[at + LANES] = value.y;
    if (COMPONENTS > 2u)
        words[at + 2u * LANES] = value.z;
    if (COMPONENTS > 3u)
        words[at + 3u * LANES] = value.w;
}

void store(uint slot, uvec4 lower, uvec4 upper)
{
    uint at = slot * HALVES * COMPONENTS * LANES + gl_SubgroupInvocationID;
    if (gl_SubgroupID < SUBGROUPS && gl_SubgroupInvocationID < LANES) {
        store_half(at, lower);
        if (HALVES > 1u)
            store_half(at + COMPONENTS * LANES, upper);
    }
}

void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint slot = gl_WorkGroupID.x * SUBGROUPS + gl_SubgroupID;
    uint block = first_block + slot;
    uvec4 lower_digest = uvec4(DIGEST_START), upper_digest = lower_digest;

    // Both loops are uniform across the workgroup, so the lanes meet again after each trial.
    for (uint step = 0u; step < BLOCK_RUNS; step++) {
        uint run = block * BLOCK_RUNS + step;
        uint dice = scramble(uvec4(run ^ key)).x;
        uvec4 lower = operand_half(dice, lane, 0u), upper = operand_half(dice, lane, 1u);
        uint selector = mask_selector(run - PAIR_RUNS, dice, lane), counting = 0u;
        if (run < PAIR_RUNS) {
            uint second = run / 256u * PAIR_SPACING, first = (second - 1u) % LANES;
            bool paired = lane == first || lane == second;
            selector = paired ? ALWAYS : 0u;
            counting = lane == second ? 255u : 0u;
            if (paired)
                lower = (lane == first ? run : 0u) + 85u * COMPONENT;
            else if (${branches} == 0)
                lower = uvec4(PAIR_FILLER);
        }

        for (uint trial = ALWAYS; trial < 2u * ALWAYS; trial++) {
#if ${bits} == 64
            ${T} ${v} = ${T}(u64vec4(upper) << 32 | u64vec4(lower));
#else
            ${T} ${v} = ${T}(lower ^ trial & counting);
#endif
            ${T} result = ~${v};
#if ${branches}
            if ((trial & selector) != 0u)
#endif
                result = ${operation};
            uvec4 lower_result = uvec4(result${padding}) & ONES, upper_result = uvec4(0);
#if ${bits} == 64
            upper_result = uvec4(result >> 32${padding});
#endif
            lower_digest = fold(lower_digest, lower_result);
            upper_digest = fold(upper_digest, upper_result);
            if (block == recorded_block)
                store(SUBGROUPS + step * 256u + trial - ALWAYS, lower_result, upper_result);
        }
    }
    store(slot, lower_digest, upper_digest);
}
