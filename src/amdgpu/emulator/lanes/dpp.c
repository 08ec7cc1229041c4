/* Data-parallel primitives: the ISA's DPP_CTRL enumeration, and DPP8. A row is 16 lanes, and a
 * bank is the same four lanes of every row. */
#include "amdgpu/emulator/lanes/route.h"

enum { NO_LANE = -1 };

static int in_row(int lane, int position)
{
    return position >= 0 && position < ROW_LANES ? (lane & ~15) + position : NO_LANE;
}

// clang-format off
/* Name, generations, bits in each item if the value is a list, the least and most that any other
 * value may be, and the lane that `lane` reads for the value n. */
#define CONTROL_TABLE(ROW)                                                                         \
    ROW(quad_perm,       GFX8,  GFX12, 2, 0, 0,  (lane & ~3) + (n >> 2 * (lane & 3) & 3))          \
    ROW(dpp8,            GFX10, GFX12, 3, 0, 0,  (lane & ~7) + (n >> 3 * (lane & 7) & 7))          \
    ROW(row_shl,         GFX8,  GFX12, 0, 1, 15, in_row(lane, (lane & 15) + n))                    \
    ROW(row_shr,         GFX8,  GFX12, 0, 1, 15, in_row(lane, (lane & 15) - n))                    \
    ROW(row_ror,         GFX8,  GFX12, 0, 1, 15, in_row(lane, (lane - n) & 15))                    \
    ROW(row_mirror,      GFX8,  GFX12, 0, 0, 0,  lane ^ 15)                                        \
    ROW(row_half_mirror, GFX8,  GFX12, 0, 0, 0,  lane ^ 7)                                         \
    ROW(row_share,       GFX10, GFX12, 0, 0, 15, in_row(lane, n))                                  \
    ROW(row_xmask,       GFX10, GFX12, 0, 0, 15, lane ^ n)                                         \
    ROW(wave_shl,        GFX8,  GFX9,  0, 1, 1,  lane == 63 ? NO_LANE : lane + 1)                  \
    ROW(wave_shr,        GFX8,  GFX9,  0, 1, 1,  lane == 0 ? NO_LANE : lane - 1)                   \
    ROW(wave_rol,        GFX8,  GFX9,  0, 1, 1,  (lane + 1) & 63)                                  \
    ROW(wave_ror,        GFX8,  GFX9,  0, 1, 1,  (lane - 1) & 63)                                  \
    ROW(row_bcast,       GFX8,  GFX9,  0, 15, 31, lane <= n ? NO_LANE : (lane & ~n) - 1)
// clang-format on

typedef struct {
    const char *name;
    Generation first, last;
    unsigned item_bits, least, most;
    int (*source)(int lane, int n);
} DppControl;

#define DEFINE(name, first, last, item_bits, least, most, source)                                  \
    static int name(int lane, int n)                                                               \
    {                                                                                              \
        (void)n;                                                                                   \
        return (source);                                                                           \
    }
CONTROL_TABLE(DEFINE)

#define DESCRIBE(name, first, last, item_bits, least, most, source)                                \
    {#name, first, last, item_bits, least, most, name},
static const DppControl controls[] = {CONTROL_TABLE(DESCRIBE)};

static const DppControl *take_control(Decoder *decoder)
{
    Generation generation = decoder->config->generation;
    for (const DppControl *control = controls; control < controls + COUNT_OF(controls); control++)
        if (generation >= control->first && generation <= control->last &&
            take_modifier(decoder, control->name))
            return control;
    decoder_fail(decoder, "unknown DPP control");
    return controls;
}

static unsigned take_value(Decoder *decoder, const DppControl *control)
{
    if (control->item_bits)
        return take_list(decoder, control->name, control->item_bits, 0) & 0xffffff;
    if (!control->most)
        return 0;
    unsigned value = take_number(decoder, control->name, 0, control->most);
    if (value < control->least || (control->source == row_bcast && value % ROW_LANES != 15))
        decoder_fail(decoder, "unknown value in %s:%u", control->name, value);
    return value;
}

const Route *quad_route(Arena *arena, unsigned member)
{
    Route *route = ARENA_NEW(arena, Route, 1);
    *route = (Route){.in_range = UINT64_MAX, .enabled = UINT64_MAX, .fetch_inactive = true};
    for (unsigned lane = 0; lane < WAVE_LANES; lane++)
        route->from[lane] = (uint8_t)((lane & ~3u) + member);
    return route;
}

const Route *take_dpp(Decoder *decoder)
{
    const DppControl *control = take_control(decoder);
    int value = (int)take_value(decoder, control);
    unsigned rows = take_number(decoder, "row_mask", 15, 15);
    unsigned banks = take_number(decoder, "bank_mask", 15, 15);
    Route *route = ARENA_NEW(decoder->arena, Route, 1);
    route->fetch_inactive =
        decoder->config->generation >= GFX10 && take_number(decoder, "fi", 0, 1);
    /* LLVM spells the set bit "bound_ctrl:1", and before version 13 "bound_ctrl:0". */
    route->zero_if_missing = take_modifier(decoder, "bound_ctrl") || control->source == dpp8;
    for (int lane = 0; lane < WAVE_LANES; lane++) {
        int source = control->source(lane, value);
        route->from[lane] = (uint8_t)(source == NO_LANE ? lane : source);
        route->in_range |= (uint64_t)(source != NO_LANE) << lane;
        route->enabled |= (uint64_t)(rows >> lane / ROW_LANES & banks >> lane / 4 % 4 & 1) << lane;
    }
    return route;
}
