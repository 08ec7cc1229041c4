/* Which lane each lane reads: DPP, DPP8, permlane and swizzle all come down to this. */
#pragma once

#include "amdgpu/emulator/decoder.h"

typedef struct {
    uint8_t from[WAVE_LANES];
    uint64_t in_range;    /* lanes whose source exists */
    uint64_t enabled;     /* by the row and bank masks */
    bool fetch_inactive;  /* an inactive source can be read */
    bool zero_if_missing; /* a lane without a source reads 0; otherwise it is not written */
} Route;

/* Fills `values`, and returns the lanes to write. */
uint64_t route_read(const Wave *wave, const Route *route, const uint32_t *source,
                    uint32_t *restrict values);

/* Its two halves, for any host and for one with AVX2. The second gives the lanes whose source is
 * one of `lanes`. */
void route_permute_plain(const Route *route, size_t size, const uint32_t *source,
                         uint32_t *restrict values);
void route_permute_avx2(const Route *route, size_t size, const uint32_t *source,
                        uint32_t *restrict values);
uint64_t route_readers_plain(const Route *route, size_t size, uint64_t lanes);
uint64_t route_readers_avx2(const Route *route, size_t size, uint64_t lanes);

const Route *take_dpp(Decoder *decoder);
/* Every lane reads this one of its quad, active or not. */
const Route *quad_route(Arena *arena, unsigned member);
/* From the offset of a ds_swizzle_b32. */
const Route *take_swizzle(Decoder *decoder);
