/* The AVX2 code for routes, against the plain code. */
#include "machine.h"

#include "amdgpu/emulator/lanes/route.h"
#include "base/random.h"

#ifdef __x86_64__
/* Sources lie within `reach` lanes of their reader: in its quad, its row, or anywhere. */
static void compare_random_route(Random *random, unsigned size, unsigned reach)
{
    Route route = {0};
    Vgpr source, plain = {0}, vectorized = {0};
    for (unsigned lane = 0; lane < WAVE_LANES; lane++) {
        source[lane] = (uint32_t)random_bits(random);
        route.from[lane] = (uint8_t)(lane ^ random_below(random, reach));
    }
    route_permute_plain(&route, size, source, plain);
    route_permute_avx2(&route, size, source, vectorized);
    assert_memory_equal(plain, vectorized, sizeof plain);
    uint64_t lanes = random_bits(random);
    assert_int_equal(route_readers_plain(&route, size, lanes),
                     route_readers_avx2(&route, size, lanes));
}
#endif

TEST(both_kinds_of_host_move_the_same_lanes)
{
#ifdef __x86_64__
    Random random = {1};
    for (unsigned i = 0; __builtin_cpu_supports("avx2") && i < 1000; i++)
        compare_random_route(&random, 32u << i % 2, 4u << i % 5);
    if (__builtin_cpu_supports("avx2"))
        return;
#endif
    skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_kinds_of_host_move_the_same_lanes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
