#include "amdgpu/emulator/wave.h"

#include <string.h>

#define FOUR_BITS(first) 1u << (first), 2u << (first), 4u << (first), 8u << (first)

/* A table, because a shift that varies by lane doesn't vectorize on every host. */
static const uint32_t lane_bits[HALF_WAVE] = {
    FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
};

void lanes_expand(uint64_t lanes, uint32_t *restrict words)
{
    for (unsigned half = 0; half < WAVE_LANES; half += HALF_WAVE) {
        uint32_t bits = (uint32_t)(lanes >> half);
        for (size_t i = 0; i < HALF_WAVE; i++)
            words[half + i] = -(uint32_t)((bits & lane_bits[i]) != 0);
    }
}

uint64_t lanes_collect(const uint32_t *words, unsigned count)
{
    uint64_t lanes = 0;
    for (unsigned half = 0; half < count; half += HALF_WAVE) {
        uint32_t bits = 0;
        for (size_t i = 0; i < HALF_WAVE; i++)
            bits |= words[half + i] & lane_bits[i];
        lanes |= (uint64_t)bits << half;
    }
    return lanes;
}

static void write_half(uint32_t *restrict to, const uint32_t *restrict from, uint32_t lanes)
{
    if (lanes == UINT32_MAX) {
        memcpy(to, from, HALF_WAVE * sizeof *to);
    } else if (lanes) {
        for (size_t i = 0; i < HALF_WAVE; i++)
            to[i] ^= (to[i] ^ from[i]) & -(uint32_t)((lanes & lane_bits[i]) != 0);
    }
}

void wave_write(Wave *wave, unsigned vgpr, const uint32_t *restrict values, uint64_t lanes)
{
    uint32_t *low = wave->vgprs[vgpr], *high = low + HALF_WAVE;
    if (lanes == UINT64_MAX && vgpr < wave->first_shared_vgpr) {
        memcpy(low, values, sizeof(Vgpr));
        return;
    }
    write_half(low, values, (uint32_t)lanes);
    if (vgpr < wave->first_shared_vgpr) {
        write_half(high, values + HALF_WAVE, (uint32_t)(lanes >> HALF_WAVE));
        return;
    }
    write_half(low, values + HALF_WAVE, (uint32_t)(lanes >> HALF_WAVE));
    memcpy(high, low, HALF_WAVE * sizeof *low);
}

void wave_fault(Wave *wave, const char *cause)
{
    wave->state = WAVE_FAULTED;
    wave->fault = cause;
}

void wave_start(Wave *wave, const MachineProgram *program)
{
    const ShaderConfig *config = &program->config;
    wave->program = program;
    wave->first_shared_vgpr = config->shared_vgprs ? config->first_shared_vgpr : VGPR_COUNT;
    wave->size = config->wave_size;
    wave->next = 0;
    wave->state = WAVE_RUNNING;
    wave->sgprs[REGISTER_SCC] &= 1;
    wave->sgprs[REGISTER_SCC + 1] = 0;
}

unsigned wave_run(Wave *wave, unsigned steps)
{
    const MachineStep *all = wave->program->steps;
    unsigned taken = 0;
    for (; taken < steps && wave->state == WAVE_RUNNING; taken++) {
        const MachineStep *step = &all[wave->next++];
        step->run(wave, step->detail);
    }
    return taken;
}
