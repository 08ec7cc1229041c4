/* The offset of DS_SWIZZLE_B32, which LLVM prints as a macro where it has one. */
#include "amdgpu/emulator/lanes/route.h"
#include "base/text.h"

#include <string.h>

enum { QUAD_MODE = 0x8000, ROTATE_MODE = 0xc000, FFT_MODE = 0xe000, ROTATE_RIGHT = 1 << 10 };

static unsigned mask_offset(unsigned and_mask, unsigned or_mask, unsigned xor_mask)
{
    return (and_mask & 31) | (or_mask & 31) << 5 | (xor_mask & 31) << 10;
}

/* Five letters, the highest bit's first: force to 0 or 1, preserve, invert. */
static unsigned parse_bitmask(Decoder *decoder, const char *letters)
{
    unsigned offset = 0;
    if (strspn(letters, "01pi") != 5 || strcmp(letters + 5, "\")") != 0) {
        decoder_fail(decoder, "malformed swizzle mask");
        return 0;
    }
    for (const char *letter = letters; letter < letters + 5; letter++)
        offset = offset << 1 | mask_offset(*letter > '1', *letter == '1', *letter == 'i');
    return offset;
}

static unsigned take_offset(Decoder *decoder)
{
    const char *text = take_modifier(decoder, "offset"), *rest;
    if (!text || !(text = after_prefix(text, "swizzle(")))
        return take_number(decoder, "offset", 0, FFT_MODE - 1);
    if ((rest = after_prefix(text, "QUAD_PERM")))
        return QUAD_MODE | (parse_list(decoder, rest, 2) & 0xff);
    if ((rest = after_prefix(text, "BITMASK_PERM,\"")))
        return parse_bitmask(decoder, rest);
    if ((rest = after_prefix(text, "SWAP")))
        return mask_offset(31, 0, parse_list(decoder, rest, 8));
    if ((rest = after_prefix(text, "REVERSE")))
        return mask_offset(31, 0, parse_list(decoder, rest, 8) - 1);
    if ((rest = after_prefix(text, "BROADCAST"))) {
        unsigned size_and_lane = parse_list(decoder, rest, 8);
        return mask_offset(-size_and_lane, size_and_lane >> 8, 0);
    }
    if ((rest = after_prefix(text, "ROTATE"))) {
        unsigned way_and_count = parse_list(decoder, rest, 8);
        /* LLVM's macro leaves out the bits that keep a rotation within its cluster. */
        return ROTATE_MODE |
               mask_offset(decoder->instruction->words[0], way_and_count >> 8, way_and_count & 1);
    }
    decoder_fail(decoder, "unknown swizzle");
    return 0;
}

/* Within the lane's own 32. AMD documents rotation from GFX9, but GFX8 has it too (ACO's
 * README-ISA.md, ds_swizzle_b32 rotate/fft modes). */
static unsigned source_lane(unsigned offset, unsigned lane, Generation generation)
{
    unsigned low = offset & 31, middle = offset >> 5 & 31;
    if (offset >= ROTATE_MODE && generation >= GFX8)
        return (lane & low) | ((offset & ROTATE_RIGHT ? lane - middle : lane + middle) & ~low);
    if (offset >= QUAD_MODE)
        return (lane & ~3u) + (offset >> 2 * (lane & 3) & 3);
    return ((lane & low) | middle) ^ offset >> 10;
}

const Route *take_swizzle(Decoder *decoder)
{
    unsigned offset = take_offset(decoder);
    Route *route = ARENA_NEW(decoder->arena, Route, 1);
    *route = (Route){.in_range = UINT64_MAX, .enabled = UINT64_MAX, .zero_if_missing = true};
    for (unsigned lane = 0; lane < WAVE_LANES; lane++)
        route->from[lane] =
            (uint8_t)((lane & HALF_WAVE) |
                      source_lane(offset, lane, decoder->config->generation) % HALF_WAVE);
    return route;
}
