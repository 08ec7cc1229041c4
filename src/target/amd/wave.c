#include "target/amd/wave.h"

#include <string.h>

/* Hundreds of times what the longest shader of the suite takes. */
enum { MAX_STEPS = 1 << 22 };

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

uint8_t *wave_memory(const Wave *wave, uint64_t address, uint64_t size)
{
    for (size_t i = 0; i < wave->region_count; i++) {
        const Region *region = &wave->regions[i];
        uint64_t offset = address - region->address;
        if (offset <= region->size && size <= region->size - offset)
            return region->bytes + offset;
    }
    return NULL;
}

void wave_fault(Wave *wave, const char *cause)
{
    wave->state = WAVE_FAULTED;
    wave->fault = cause;
}

void wave_start(Wave *wave, const Program *program)
{
    const ShaderConfig *config = &program->config;
    /* RDNA ISA, "Shared VGPRs": past a wave64's own registers lie some in which lanes i and
     * i + 32 are one. ACO moves values between the halves through them. */
    bool shares = (config->generation == GFX10 || config->generation == GFX10_3) &&
                  config->wave_size == WAVE_LANES;
    wave->first_shared_vgpr = shares ? (unsigned)round_up(config->vgprs, 4) : VGPR_COUNT;
    wave->size = config->wave_size;
    wave->next = 0;
    wave->steps_left = MAX_STEPS;
    wave->state = WAVE_RUNNING;
    wave->sgprs[REGISTER_SCC] &= 1;
    wave->sgprs[REGISTER_SCC + 1] = 0;
}

void wave_run(Wave *wave, const Program *program)
{
    while (wave->state == WAVE_RUNNING) {
        if (wave->next >= program->count) {
            wave_fault(wave, "the wave ran past the last instruction");
        } else if (wave->steps_left-- == 0) {
            wave->state = WAVE_HUNG;
        } else {
            const Step *step = &program->steps[wave->next++];
            step->run(wave, step->detail);
        }
    }
}
