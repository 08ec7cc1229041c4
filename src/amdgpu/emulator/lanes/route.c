#include "amdgpu/emulator/lanes/route.h"

void route_permute_plain(const Route *route, size_t size, const uint32_t *source,
                         uint32_t *restrict values)
{
    for (size_t lane = 0; lane < size; lane++)
        values[lane] = source[route->from[lane]];
}

uint64_t route_readers_plain(const Route *route, size_t size, uint64_t lanes)
{
    uint64_t readers = 0;
    for (size_t lane = 0; lane < size; lane++)
        readers |= (lanes >> route->from[lane] & 1) << lane;
    return readers;
}

#ifdef __x86_64__
#define BEST(name, ...)                                                                            \
    (__builtin_cpu_supports("avx2") ? name##_avx2(__VA_ARGS__) : name##_plain(__VA_ARGS__))
#else
#define BEST(name, ...) name##_plain(__VA_ARGS__)
#endif

uint64_t route_read(const Wave *wave, const Route *route, const uint32_t *source,
                    uint32_t *restrict values)
{
    uint64_t exec = wave_exec(wave), found = route->in_range;
    BEST(route_permute, route, wave->size, source, values);
    if (!route->fetch_inactive && exec != low_bits(wave->size))
        found &= BEST(route_readers, route, wave->size, exec);
    if (!route->zero_if_missing)
        return exec & route->enabled & found;
    for (uint64_t missing = exec & ~found; missing;)
        values[take_lane(&missing)] = 0;
    return exec & route->enabled;
}
