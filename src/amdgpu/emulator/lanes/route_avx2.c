/* No compiler vectorizes a permutation that is known only at run time, and DPP is in every step of
 * a reduction. */
#include "amdgpu/emulator/lanes/route.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { VECTOR_LANES = 8 };

#define AVX2 __attribute__((target("avx2")))

AVX2 static __m256i load_vector(const uint32_t *words)
{
    return _mm256_loadu_si256((const __m256i *)words);
}

AVX2 static __m256i load_sources(const Route *route, size_t lane)
{
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(route->from + lane)));
}

AVX2 static unsigned sign_bits(__m256i words)
{
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(words));
}

/* Most routes stay in a row, which is two vectors. */
AVX2 static __m256i permute(const uint32_t *source, __m256i from, unsigned first_from)
{
    unsigned row = first_from & -(unsigned)ROW_LANES;
    __m256i in_row = _mm256_xor_si256(from, _mm256_set1_epi32((int)row));
    if (!_mm256_testz_si256(in_row, _mm256_set1_epi32(-ROW_LANES)))
        return _mm256_i32gather_epi32((const int *)source, from, sizeof *source);
    __m256i low = _mm256_permutevar8x32_epi32(load_vector(source + row), from);
    __m256i high = _mm256_permutevar8x32_epi32(load_vector(source + row + VECTOR_LANES), from);
    return _mm256_blendv_epi8(low, high,
                              _mm256_cmpgt_epi32(in_row, _mm256_set1_epi32(VECTOR_LANES - 1)));
}

AVX2 void route_permute_avx2(const Route *route, size_t size, const uint32_t *source,
                             uint32_t *restrict values)
{
    for (size_t lane = 0; lane < size; lane += VECTOR_LANES)
        _mm256_storeu_si256((__m256i *)(values + lane),
                            permute(source, load_sources(route, lane), route->from[lane]));
}

/* Each source's bit is shifted into the sign. A distance outside 0 to 31 gives 0. */
AVX2 uint64_t route_readers_avx2(const Route *route, size_t size, uint64_t lanes)
{
    __m256i low = _mm256_set1_epi32((int)lanes), high = _mm256_set1_epi32((int)(lanes >> 32));
    uint64_t readers = 0;
    for (size_t lane = 0; lane < size; lane += VECTOR_LANES) {
        __m256i from = load_sources(route, lane);
        __m256i bits = _mm256_or_si256(
            _mm256_sllv_epi32(low, _mm256_sub_epi32(_mm256_set1_epi32(HALF_WAVE - 1), from)),
            _mm256_sllv_epi32(high, _mm256_sub_epi32(_mm256_set1_epi32(WAVE_LANES - 1), from)));
        readers |= (uint64_t)sign_bits(bits) << lane;
    }
    return readers;
}
#endif
