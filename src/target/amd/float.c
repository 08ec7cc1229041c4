/* The floating-point instructions of the vector ALU. Results round to the nearest, ties to even.
 * Reciprocals and roots are rounded correctly, where the hardware may be one unit out. */
#include "target/amd/kernel.h"

#include <math.h>

/* V_MIN_F32 and V_MAX_F32 outside IEEE mode: a NaN loses, and -0 is less than +0. */
static inline double lesser(double a, double b)
{
    return isnan(b) || a < b || (a == b && signbit(a)) ? a : b;
}

static inline double greater(double a, double b)
{
    return isnan(b) || a > b || (a == b && !signbit(a)) ? a : b;
}

/* The same on the bits of a half or a single, which needs no branches. `sign` is the top bit. */
static inline uint32_t extreme_bits(uint32_t a, uint32_t b, uint32_t sign, uint32_t infinity,
                                    bool greatest)
{
    int32_t size_a = (int32_t)(a & (sign - 1)), size_b = (int32_t)(b & (sign - 1));
    int32_t rank_a = size_a ^ -(int32_t)((a & sign) != 0),
            rank_b = size_b ^ -(int32_t)((b & sign) != 0);
    uint32_t ahead = greatest ? rank_a > rank_b : rank_a < rank_b;
    uint32_t keep_a = (size_b > (int32_t)infinity) | (ahead & (size_a <= (int32_t)infinity));
    return b ^ ((a ^ b) & -keep_a);
}

#define EXTREME_HALF(greatest) extreme_bits(a, b, 0x8000, 0x7c00, greatest)
#define EXTREME_SINGLE(greatest)                                                                   \
    extreme_bits(flush_denormal(a), flush_denormal(b), 0x80000000, 0x7f800000, greatest)

static double median(double a, double b, double c)
{
    if (isnan(a) || isnan(b) || isnan(c))
        return lesser(lesser(a, b), c);
    return greater(lesser(a, b), lesser(greater(a, b), c));
}

/* Conversions to integers saturate, and turn NaN into 0. */
static inline int64_t to_integer(double value, double least, double most)
{
    return isnan(value) ? 0 : (int64_t)MAX(least, MIN(value, most));
}

static inline float flushed(float value)
{
    return single_value(flush_denormal(single_bits(value)));
}

static uint32_t half_toward_zero(float value)
{
    uint16_t bits = half_from_double(value);
    return bits - (fabs(half_to_double(bits)) > fabsf(value) ? 1u : 0u);
}

static inline uint32_t with_byte(uint32_t word, unsigned place, int64_t byte)
{
    return (word & ~(0xffu << 8 * place)) | (uint32_t)byte << 8 * place;
}

// clang-format off
#define EVERY_WIDTH(ROW, f, F)                                                                     \
    ROW(v_add_##f,      F, F, F,    NONE, 0, a + b)                                                \
    ROW(v_mul_##f,      F, F, F,    NONE, 0, a * b)                                                \
    ROW(v_trunc_##f,    F, F, NONE, NONE, 0, trunc((double)a))                                       \
    ROW(v_floor_##f,    F, F, NONE, NONE, 0, floor((double)a))                                       \
    ROW(v_ceil_##f,     F, F, NONE, NONE, 0, ceil((double)a))                                        \
    ROW(v_rndne_##f,    F, F, NONE, NONE, 0, rint((double)a))                                        \
    ROW(v_rcp_##f,      F, F, NONE, NONE, 0, 1 / a)                                                \
    ROW(v_sqrt_##f,     F, F, NONE, NONE, 0, sqrt((double)a))

#define NARROW_WIDTH(ROW, f, F, fused)                                                             \
    ROW(v_sub_##f,      F, F, F, NONE, 0, a - b)                                                   \
    ROW(v_subrev_##f,   F, F, F, NONE, 0, b - a)                                                   \
    ROW(v_fma_##f,      F, F, F, F, KEEPS_HALF,  fused(a, b, c))                                   \
    ROW(v_fmac_##f,     F, F, F, F, ACCUMULATES, fused(a, b, c))                                   \
    ROW(v_fmaak_##f,    F, F, F, F, 0,           fused(a, b, c))                                   \
    ROW(v_fmamk_##f,    F, F, F, F, 0,           fused(a, b, c))                                   \
    ROW(v_min3_##f,     F, F, F, F, KEEPS_HALF,  lesser(lesser(a, b), c))                          \
    ROW(v_max3_##f,     F, F, F, F, KEEPS_HALF,  greater(greater(a, b), c))                        \
    ROW(v_med3_##f,     F, F, F, F, KEEPS_HALF,  median(a, b, c))                                  \
    ROW(v_minmax_##f,   F, F, F, F, 0,           greater(lesser(a, b), c))                         \
    ROW(v_maxmin_##f,   F, F, F, F, 0,           lesser(greater(a, b), c))

#define FLOAT_TABLE(ROW)                                                                           \
    EVERY_WIDTH(ROW, f16, F16)                                                                     \
    EVERY_WIDTH(ROW, f32, F32)                                                                     \
    EVERY_WIDTH(ROW, f64, F64)                                                                     \
    NARROW_WIDTH(ROW, f16, F16, fma)                                                               \
    NARROW_WIDTH(ROW, f32, F32, fmaf)                                                              \
    ROW(v_min_f16,        B16, B16, B16,  NONE, 0,           EXTREME_HALF(false))                  \
    ROW(v_max_f16,        B16, B16, B16,  NONE, 0,           EXTREME_HALF(true))                   \
    ROW(v_min_f32,        B32, B32, B32,  NONE, 0,           EXTREME_SINGLE(false))                \
    ROW(v_max_f32,        B32, B32, B32,  NONE, 0,           EXTREME_SINGLE(true))                 \
    ROW(v_min_f64,        F64, F64, F64,  NONE, 0,           lesser(a, b))                         \
    ROW(v_max_f64,        F64, F64, F64,  NONE, 0,           greater(a, b))                        \
    ROW(v_fma_f64,        F64, F64, F64,  F64,  0,           fma(a, b, c))                         \
    ROW(v_fma_legacy_f16, F16, F16, F16,  F16,  0,           fma(a, b, c))                         \
    ROW(v_mad_f32,        F32, F32, F32,  F32,  0,           flushed(a * b) + c)                   \
    ROW(v_mac_f32,        F32, F32, F32,  F32,  ACCUMULATES, flushed(a * b) + c)                   \
    ROW(v_madak_f32,      F32, F32, F32,  F32,  0,           flushed(a * b) + c)                   \
    ROW(v_madmk_f32,      F32, F32, F32,  F32,  0,           flushed(a * b) + c)                   \
    ROW(v_fma_mix_f32,    F32, F32, F32,  F32,  MIXED,       fmaf(a, b, c))                        \
    ROW(v_fma_mixlo_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF, fmaf(a, b, c))                 \
    ROW(v_fma_mixhi_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF | HIGH_HALF, fmaf(a, b, c))     \
    ROW(v_mad_mix_f32,    F32, F32, F32,  F32,  MIXED,       flushed(a * b) + c)                   \
    ROW(v_mad_mixlo_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF, flushed(a * b) + c)            \
    ROW(v_mad_mixhi_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF | HIGH_HALF, flushed(a * b) + c) \
    ROW(v_min_legacy_f32, F32, F32, F32,  NONE, 0, a < b ? a : b)                                  \
    ROW(v_max_legacy_f32, F32, F32, F32,  NONE, 0, a >= b ? a : b)                                 \
    ROW(v_rcp_iflag_f32,  F32, F32, NONE, NONE, 0, 1 / a)                                          \
    ROW(v_ldexp_f16,      F16, F16, I16,  NONE, 0, ldexp(a, b))                                    \
    ROW(v_ldexp_f32,      F32, F32, I32,  NONE, 0, ldexpf(a, b))                                   \
    ROW(v_ldexp_f64,      F64, F64, I32,  NONE, 0, ldexp(a, b))                                    \
    ROW(v_pack_b32_f16,   U32, U16, U16,  NONE, 0, a | b << 16)                                    \
    ROW(v_cvt_pkrtz_f16_f32, U32, F32, F32, NONE, 0, half_toward_zero(a) | half_toward_zero(b) << 16) \
    ROW(v_cvt_pk_u8_f32,  U32, F32, U32,  U32,  0, with_byte(c, b & 3, to_integer(rintf(a), 0, 255))) \
    ROW(v_cvt_f16_f32,    F16, F32, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f16_i16,    F16, I16, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f16_u16,    F16, U16, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f32_f16,    F32, F16, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f32_f64,    F32, F64, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f32_i32,    F32, I32, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f32_u32,    F32, U32, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f32_ubyte0, F32, U32, NONE, NONE, 0, a & 0xff)                                       \
    ROW(v_cvt_f32_ubyte1, F32, U32, NONE, NONE, 0, a >> 8 & 0xff)                                  \
    ROW(v_cvt_f32_ubyte2, F32, U32, NONE, NONE, 0, a >> 16 & 0xff)                                 \
    ROW(v_cvt_f32_ubyte3, F32, U32, NONE, NONE, 0, a >> 24)                                        \
    ROW(v_cvt_f64_f32,    F64, F32, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f64_i32,    F64, I32, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_f64_u32,    F64, U32, NONE, NONE, 0, a)                                              \
    ROW(v_cvt_i16_f16,    U16, F16, NONE, NONE, 0, to_integer(a, INT16_MIN, INT16_MAX))            \
    ROW(v_cvt_u16_f16,    U16, F16, NONE, NONE, 0, to_integer(a, 0, UINT16_MAX))                   \
    ROW(v_cvt_i32_f32,    U32, F32, NONE, NONE, 0, to_integer(a, INT32_MIN, INT32_MAX))            \
    ROW(v_cvt_u32_f32,    U32, F32, NONE, NONE, 0, to_integer(a, 0, UINT32_MAX))                   \
    ROW(v_cvt_i32_f64,    U32, F64, NONE, NONE, 0, to_integer(a, INT32_MIN, INT32_MAX))            \
    ROW(v_cvt_u32_f64,    U32, F64, NONE, NONE, 0, to_integer(a, 0, UINT32_MAX))
// clang-format on

FLOAT_TABLE(DEFINE_KERNEL)

const VectorOperation *find_float_operation(const char *name)
{
    static const VectorOperation operations[] = {FLOAT_TABLE(DESCRIBE_KERNEL)};
    return FIND_ROW(operations, name);
}
