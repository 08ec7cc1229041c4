#include "amdgpu/emulator/lanes/route.h"

uint64_t route_read(const Wave *wave, const Route *route, const uint32_t *source,
                    uint32_t *restrict values)
{
    uint64_t exec = wave_exec(wave), found = route->in_range;
    size_t size = whole_halves(wave->size);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < size; lane++)
        values[lane] = source[route->from[lane]];
    if (!route->fetch_inactive && exec != low_bits(wave->size))
        for (uint64_t rest = exec; rest;) {
            unsigned lane = take_lane(&rest);
            found &= ~((~exec >> route->from[lane] & 1) << lane);
        }
    if (!route->zero_if_missing)
        return exec & route->enabled & found;
    for (uint64_t missing = exec & ~found; missing;)
        values[take_lane(&missing)] = 0;
    return exec & route->enabled;
}
