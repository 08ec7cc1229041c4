/* Instructions that move values between lanes, or between a lane and a scalar register. */
#include "amdgpu/emulator/families.h"
#include "amdgpu/emulator/lanes/route.h"
#include "amdgpu/emulator/registers.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    unsigned destination, source, address;
    ScalarSource scalars[2];
    unsigned offset;
    unsigned reach; /* how many lanes a permutation spans */
    Route route;
} LaneMove;

static void run_read_lane(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    uint64_t lane = wave_read(wave, &move->scalars[0]) % wave->size;
    wave->sgprs[move->destination] = wave->vgprs[move->source][lane];
}

static void run_read_first_lane(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    uint64_t exec = wave_exec(wave);
    wave->sgprs[move->destination] = wave->vgprs[move->source][exec ? take_lane(&exec) : 0];
}

static void run_write_lane(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    uint64_t lane = wave_read(wave, &move->scalars[1]) % wave->size;
    wave->vgprs[move->destination][lane] = (uint32_t)wave_read(wave, &move->scalars[0]);
}

static void follow(Wave *wave, const LaneMove *move, const Route *route)
{
    Vgpr values;
    uint64_t lanes = route_read(wave, route, wave->vgprs[move->source], values);
    wave_write(wave, move->destination, values, lanes);
}

WHOLE_REGISTERS static void run_fixed_route(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    follow(wave, move, &move->route);
}

/* Sixteen selectors of four bits pick from the lane's own row, or from its neighbour. */
WHOLE_REGISTERS static void run_permlane(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    uint64_t selectors = wave_read(wave, &move->scalars[0]) | wave_read(wave, &move->scalars[1])
                                                                  << 32;
    Route route = move->route;
    uint8_t places[ROW_LANES];
    for (unsigned place = 0; place < ROW_LANES; place++)
        places[place] = selectors >> 4 * place & 15;
    for (unsigned row = 0; row < WAVE_LANES; row += ROW_LANES)
        for (unsigned place = 0; place < ROW_LANES; place++)
            route.from[row + place] = (uint8_t)((row ^ move->offset) | places[place]);
    follow(wave, move, &route);
}

/* The same with a selector in each lane of a register. */
static void run_variable_permlane(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    Route route = move->route;
    for (unsigned lane = 0; lane < WAVE_LANES; lane++)
        route.from[lane] =
            (uint8_t)(((lane & ~15u) ^ move->offset) | (wave->vgprs[move->address][lane] & 15));
    follow(wave, move, &route);
}

static unsigned addressed_lane(const Wave *wave, const LaneMove *move, unsigned lane)
{
    unsigned index = (wave->vgprs[move->address][lane] + move->offset) / 4;
    return (lane & -move->reach) | (index & (move->reach - 1));
}

WHOLE_REGISTERS static void run_backward_permute(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    Route route = move->route;
    for (unsigned lane = 0; lane < wave->size; lane++)
        route.from[lane] = (uint8_t)addressed_lane(wave, move, lane);
    follow(wave, move, &route);
}

/* Of several lanes that send to one, the highest wins. */
static void run_forward_permute(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    Vgpr values = {0};
    for (uint64_t lanes = wave_exec(wave); lanes;) {
        unsigned lane = take_lane(&lanes);
        values[addressed_lane(wave, move, lane)] = wave->vgprs[move->source][lane];
    }
    wave_write(wave, move->destination, values, wave_exec(wave));
}

static void run_swap(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    Vgpr first, second;
    memcpy(first, wave->vgprs[move->destination], sizeof first);
    memcpy(second, wave->vgprs[move->source], sizeof second);
    wave_write(wave, move->destination, second, wave_exec(wave));
    wave_write(wave, move->source, first, wave_exec(wave));
}

/* From GFX11 on. The top bit of a register's number picks the high half. */
static void run_swap_halves(Wave *wave, const void *detail)
{
    const LaneMove *move = detail;
    uint32_t *first = wave->vgprs[move->destination % 128],
             *second = wave->vgprs[move->source % 128];
    unsigned first_shift = move->destination / 128 * 16, second_shift = move->source / 128 * 16;
    for (uint64_t lanes = wave_exec(wave); lanes;) {
        unsigned lane = take_lane(&lanes);
        uint32_t difference = (first[lane] >> first_shift ^ second[lane] >> second_shift) & 0xffff;
        first[lane] ^= difference << first_shift;
        second[lane] ^= difference << second_shift;
    }
}

static void take_permlane(Decoder *decoder, LaneMove *move)
{
    unsigned flags = take_list(decoder, "op_sel", 1, 0);
    move->route.fetch_inactive = flags & 1;
    move->route.zero_if_missing = flags & 2;
    move->offset = starts_with(decoder->name, "v_permlanex16_") ? ROW_LANES : 0;
    decoder->step->traits |= STEP_PERMLANE;
}

/* RDNA3 ISA, V_PERMLANE64_B32: in a wave32 it writes nothing. */
static void take_permlane64(Decoder *decoder, LaneMove *move)
{
    decoder->step->traits |= STEP_PERMLANE;
    move->route.fetch_inactive = true;
    move->route.enabled = decoder->config->wave_size == WAVE_LANES ? UINT64_MAX : 0;
    for (unsigned lane = 0; lane < WAVE_LANES; lane++)
        move->route.from[lane] = (uint8_t)(lane ^ HALF_WAVE);
}

static void take_swizzle_route(Decoder *decoder, LaneMove *move)
{
    move->route = *take_swizzle(decoder);
}

/* RDNA ISA, "LDS Lane-permute Ops": a wave64 permutes as two independent waves of 32. GFX12 spans
 * the whole wave again. */
static void take_permute(Decoder *decoder, LaneMove *move)
{
    move->offset = take_number(decoder, "offset", 0, UINT16_MAX);
    move->reach = decoder->config->generation >= GFX10 && decoder->config->generation < GFX12
                      ? HALF_WAVE
                      : decoder->config->wave_size;
    move->route.zero_if_missing = true;
}

/* The operands are D and d, a vector and a scalar destination; V, the vector source; A, a vector
 * of addresses; X, a register to swap; s, a scalar source; and l, a scalar that selects a lane. */
static const struct LaneMoveForm {
    const char *name, *operands;
    void (*run)(Wave *wave, const void *detail);
    void (*take_modifiers)(Decoder *decoder, LaneMove *move);
} rows[] = {
    {"v_readlane_b32", "dVl", run_read_lane, NULL},
    {"v_readfirstlane_b32", "dV", run_read_first_lane, NULL},
    {"v_writelane_b32", "Dsl", run_write_lane, NULL},
    {"v_swap_b32", "XX", run_swap, NULL},
    {"v_swap_b16", "XX", run_swap_halves, NULL},
    {"v_permlane16_b32", "DVss", run_permlane, take_permlane},
    {"v_permlanex16_b32", "DVss", run_permlane, take_permlane},
    {"v_permlane16_var_b32", "DVA", run_variable_permlane, take_permlane},
    {"v_permlanex16_var_b32", "DVA", run_variable_permlane, take_permlane},
    {"v_permlane64_b32", "DV", run_fixed_route, take_permlane64},
    {"ds_swizzle_b32", "DV", run_fixed_route, take_swizzle_route},
    {"ds_bpermute_b32", "DAV", run_backward_permute, take_permute},
    {"ds_permute_b32", "DAV", run_forward_permute, take_permute},
};

static unsigned take_swapped(Decoder *decoder)
{
    const Operand *operand = take_operand(decoder);
    bool halves = decoder_is(decoder, "v_swap_b16");
    if (operand->kind != OPERAND_VGPR || operand->count != 1) {
        decoder_fail(decoder, "expected a vector register, not '%s'", operand->text);
        return 0;
    }
    unsigned vgpr = halves ? operand->index % 128 : operand->index;
    note_use(decoder, USE_VGPR + vgpr, 1, ROLE_READ);
    note_use(decoder, USE_VGPR + vgpr, 1, ROLE_WRITE);
    return halves && operand->high_half ? vgpr + 128 : operand->index;
}

static ScalarSource take_lane_select(Decoder *decoder)
{
    ScalarSource source = take_scalar(decoder, DATA_U32);
    if (source.words)
        note_use(decoder, source.sgpr, 1, ROLE_LANE_SELECT);
    return source;
}

bool decode_cross_lane(Decoder *decoder)
{
    const struct LaneMoveForm *row = FIND_ROW(rows, decoder->name);
    if (!row)
        return false;
    LaneMove *move = step_detail(decoder, row->run, sizeof *move);
    move->route.in_range = move->route.enabled = UINT64_MAX;
    decoder->step->traits |= STEP_CROSSES_LANES;
    ScalarSource *scalar = move->scalars;
    for (const char *kind = row->operands; *kind; kind++) {
        if (*kind == 's' || *kind == 'l')
            *scalar++ = *kind == 'l' ? take_lane_select(decoder) : take_scalar(decoder, DATA_U32);
        else if (*kind == 'X')
            *(kind == row->operands ? &move->destination : &move->source) = take_swapped(decoder);
        else if (*kind == 'V')
            move->source = take_vgprs(decoder, 1, ROLE_READ);
        else if (*kind == 'A')
            move->address = take_vgprs(decoder, 1, ROLE_READ);
        else
            move->destination = (*kind == 'D' ? take_vgprs : take_sgprs)(decoder, 1, ROLE_WRITE);
    }
    if (row->take_modifiers)
        row->take_modifiers(decoder, move);
    return true;
}
