/* The floating-point instructions of the vector ALU. Reciprocals, roots and the other
 * transcendental functions are rounded correctly, where the hardware may be one unit out. */
#include "amdgpu/emulator/alu/table.h"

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

#define EXTREME_HALF(greatest)                                                                     \
    flush_half(extreme_bits(flush_half(a, mode.other_in), flush_half(b, mode.other_in), 0x8000,    \
                            0x7c00, greatest),                                                     \
               mode.other_out)
#define EXTREME_SINGLE(greatest)                                                                   \
    flush_single(extreme_bits(flush_single(a, mode.single_in), flush_single(b, mode.single_in),    \
                              0x80000000, 0x7f800000, greatest),                                   \
                 mode.single_out)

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
    return single_value(flush_single(single_bits(value), 0));
}

/* GFX12's V_MINIMUM and V_MAXIMUM, in which a NaN wins. */
static inline double minimum(double a, double b)
{
    return isnan(a) || isnan(b) ? NAN : lesser(a, b);
}

static inline double maximum(double a, double b)
{
    return isnan(a) || isnan(b) ? NAN : greater(a, b);
}

/* The rule of Direct3D 9: zero times anything is zero. */
static inline float legacy_product(float a, float b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

/* V_FRACT never reaches 1, however a tiny negative number rounds. */
static inline double fraction(double value, double below_one)
{
    return isfinite(value) ? fmin(value - floor(value), below_one) : NAN;
}

static inline double mantissa(double value)
{
    return frexp(value, &(int){0});
}

static inline int exponent(double value)
{
    int power = 0;
    if (isfinite(value))
        frexp(value, &power);
    return power;
}

/* The sine and the cosine take turns of the circle. */
static inline double radians(double turns)
{
    return 2 * M_PI * (turns - trunc(turns));
}

static inline uint32_t normalized_pair(double a, double b, double least, double scale)
{
    return (uint16_t)to_integer(roundeven(a * scale), least * scale, scale) |
           (uint32_t)to_integer(roundeven(b * scale), least * scale, scale) << 16;
}

static inline double dot_of_halves(uint32_t a, uint32_t b)
{
    return half_to_double((uint16_t)a) * half_to_double((uint16_t)b) +
           half_to_double((uint16_t)(a >> 16)) * half_to_double((uint16_t)(b >> 16));
}

#define HALF_TOWARD_ZERO(value) flush_half(round_to_half(value, ROUND_TO_ZERO), mode.other_out)

static inline uint32_t with_byte(uint32_t word, unsigned place, int64_t byte)
{
    return (word & ~(0xffu << 8 * place)) | (uint32_t)byte << 8 * place;
}

// clang-format off
#define EVERY_WIDTH(ROW, f, F, below_one)                                                          \
    ROW(v_add_##f,        F, F, F,    NONE, 0, a + b)                                              \
    ROW(v_mul_##f,        F, F, F,    NONE, 0, a * b)                                              \
    ROW(v_minimum_##f,    F, F, F,    NONE, 0, minimum(a, b))                                      \
    ROW(v_maximum_##f,    F, F, F,    NONE, 0, maximum(a, b))                                      \
    ROW(v_trunc_##f,      F, F, NONE, NONE, 0, trunc((double)a))                                   \
    ROW(v_floor_##f,      F, F, NONE, NONE, 0, floor((double)a))                                   \
    ROW(v_ceil_##f,       F, F, NONE, NONE, 0, ceil((double)a))                                    \
    ROW(v_rndne_##f,      F, F, NONE, NONE, 0, roundeven((double)a))                               \
    ROW(v_fract_##f,      F, F, NONE, NONE, 0, fraction(a, below_one))                             \
    ROW(v_frexp_mant_##f, F, F, NONE, NONE, 0, mantissa(a))                                        \
    ROW(v_rcp_##f,        F, F, NONE, NONE, FLUSHES, 1 / a)                                        \
    ROW(v_sqrt_##f,       F, F, NONE, NONE, FLUSHES, sqrt((double)a))                              \
    ROW(v_rsq_##f,        F, F, NONE, NONE, FLUSHES, 1 / sqrt((double)a))

#define NARROW_WIDTH(ROW, f, F, fused)                                                             \
    ROW(v_sub_##f,      F, F, F, NONE, 0, a - b)                                                   \
    ROW(v_subrev_##f,   F, F, F, NONE, 0, b - a)                                                   \
    ROW(v_exp_##f,      F, F, NONE, NONE, FLUSHES, exp2((double)a))                                \
    ROW(v_log_##f,      F, F, NONE, NONE, FLUSHES, log2((double)a))                                \
    ROW(v_sin_##f,      F, F, NONE, NONE, 0, sin(radians(a)))                                      \
    ROW(v_cos_##f,      F, F, NONE, NONE, 0, cos(radians(a)))                                      \
    ROW(v_fma_##f,      F, F, F, F, KEEPS_HALF,  fused(a, b, c))                                   \
    ROW(v_fmac_##f,     F, F, F, F, ACCUMULATES, fused(a, b, c))                                   \
    ROW(v_fmaak_##f,    F, F, F, F, 0,           fused(a, b, c))                                   \
    ROW(v_fmamk_##f,    F, F, F, F, 0,           fused(a, b, c))                                   \
    ROW(v_min3_##f,     F, F, F, F, KEEPS_HALF | PICKS, lesser(lesser(a, b), c))                   \
    ROW(v_max3_##f,     F, F, F, F, KEEPS_HALF | PICKS, greater(greater(a, b), c))                 \
    ROW(v_med3_##f,     F, F, F, F, KEEPS_HALF | PICKS, median(a, b, c))                           \
    ROW(v_minmax_##f,   F, F, F, F, 0,           greater(lesser(a, b), c))                         \
    ROW(v_maxmin_##f,   F, F, F, F, 0,           lesser(greater(a, b), c))                         \
    ROW(v_minimum3_##f, F, F, F, F, 0,           minimum(minimum(a, b), c))                        \
    ROW(v_maximum3_##f, F, F, F, F, 0,           maximum(maximum(a, b), c))                        \
    ROW(v_minimummaximum_##f, F, F, F, F, 0,     maximum(minimum(a, b), c))                        \
    ROW(v_maximumminimum_##f, F, F, F, F, 0,     minimum(maximum(a, b), c))

/* Compilers use the unfused forms for halves only where the mode flushes their denormals. */
#define ROUNDED_HALF(value) half_to_double((uint16_t)flush_half(round_to_half(value, mode.other_rounding), 0))
#define FLOAT_TABLE(ROW)                                                                           \
    EVERY_WIDTH(ROW, f16, F16, 0x1.ffcp-1)                                                         \
    EVERY_WIDTH(ROW, f32, F32, 0x1.fffffep-1)                                                      \
    EVERY_WIDTH(ROW, f64, F64, 0x1.fffffffffffffp-1)                                               \
    NARROW_WIDTH(ROW, f16, F16, fma)                                                               \
    NARROW_WIDTH(ROW, f32, F32, fmaf)                                                              \
    ROW(v_min_f16,        B16, B16, B16,  NONE, PICKS,       EXTREME_HALF(false))                  \
    ROW(v_max_f16,        B16, B16, B16,  NONE, PICKS,       EXTREME_HALF(true))                   \
    ROW(v_min_f32,        B32, B32, B32,  NONE, PICKS,       EXTREME_SINGLE(false))                \
    ROW(v_max_f32,        B32, B32, B32,  NONE, PICKS,       EXTREME_SINGLE(true))                 \
    ROW(v_min_f64,        F64, F64, F64,  NONE, PICKS,       lesser(a, b))                         \
    ROW(v_max_f64,        F64, F64, F64,  NONE, PICKS,       greater(a, b))                        \
    ROW(v_mad_f16,        F16, F16, F16,  F16,  KEEPS_HALF,  ROUNDED_HALF(a * b) + c)              \
    ROW(v_mad_legacy_f16, F16, F16, F16,  F16,  0,           ROUNDED_HALF(a * b) + c)              \
    ROW(v_mac_f16,        F16, F16, F16,  F16,  ACCUMULATES, ROUNDED_HALF(a * b) + c)              \
    ROW(v_madak_f16,      F16, F16, F16,  F16,  0,           ROUNDED_HALF(a * b) + c)              \
    ROW(v_madmk_f16,      F16, F16, F16,  F16,  0,           ROUNDED_HALF(a * b) + c)              \
    ROW(v_mul_legacy_f32, F32, F32, F32,  NONE, 0,           legacy_product(a, b))                 \
    ROW(v_mad_legacy_f32, F32, F32, F32,  F32,  FLUSHES,     flushed(legacy_product(a, b)) + c)    \
    ROW(v_mac_legacy_f32, F32, F32, F32,  F32,  FLUSHES | ACCUMULATES, flushed(legacy_product(a, b)) + c) \
    ROW(v_fma_legacy_f32, F32, F32, F32,  F32,  0,           a == 0 || b == 0 ? c : fmaf(a, b, c)) \
    ROW(v_fmac_legacy_f32, F32, F32, F32, F32,  ACCUMULATES, a == 0 || b == 0 ? c : fmaf(a, b, c)) \
    ROW(v_dot2_f32_f16,   F32, U32, U32,  F32,  0,           dot_of_halves(a, b) + c)              \
    ROW(v_dot2c_f32_f16,  F32, U32, U32,  F32,  ACCUMULATES, dot_of_halves(a, b) + c)              \
    ROW(v_dot2_f16_f16,   F16, U32, U32,  F16,  0,           dot_of_halves(a, b) + c)              \
    ROW(v_frexp_exp_i16_f16, U16, F16, NONE, NONE, 0,        exponent(a))                          \
    ROW(v_frexp_exp_i32_f32, U32, F32, NONE, NONE, 0,        exponent(a))                          \
    ROW(v_frexp_exp_i32_f64, U32, F64, NONE, NONE, 0,        exponent(a))                          \
    ROW(v_cvt_pknorm_i16_f32, U32, F32, F32, NONE, 0,        normalized_pair(a, b, -1, INT16_MAX)) \
    ROW(v_cvt_pknorm_u16_f32, U32, F32, F32, NONE, 0,        normalized_pair(a, b, 0, UINT16_MAX)) \
    ROW(v_cvt_pknorm_i16_f16, U32, F16, F16, NONE, 0,        normalized_pair(a, b, -1, INT16_MAX)) \
    ROW(v_cvt_pknorm_u16_f16, U32, F16, F16, NONE, 0,        normalized_pair(a, b, 0, UINT16_MAX)) \
    ROW(v_fma_f64,        F64, F64, F64,  F64,  0,           fma(a, b, c))                         \
    ROW(v_fma_legacy_f16, F16, F16, F16,  F16,  0,           fma(a, b, c))                         \
    ROW(v_mad_f32,        F32, F32, F32,  F32,  FLUSHES,           flushed(a * b) + c)                   \
    ROW(v_mac_f32,        F32, F32, F32,  F32,  ACCUMULATES | FLUSHES, flushed(a * b) + c)                   \
    ROW(v_madak_f32,      F32, F32, F32,  F32,  FLUSHES,           flushed(a * b) + c)                   \
    ROW(v_madmk_f32,      F32, F32, F32,  F32,  FLUSHES,           flushed(a * b) + c)                   \
    ROW(v_interp_p2_f32,  F32, F32, F32,  F32,  QUAD_THIRD,  fmaf(a, b, c))                        \
    ROW(v_fma_mix_f32,    F32, F32, F32,  F32,  MIXED,       fmaf(a, b, c))                        \
    ROW(v_fma_mixlo_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF, fmaf(a, b, c))                 \
    ROW(v_fma_mixhi_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF | HIGH_HALF, fmaf(a, b, c))     \
    ROW(v_mad_mix_f32,    F32, F32, F32,  F32,  MIXED | FLUSHES,       flushed(a * b) + c)                   \
    ROW(v_mad_mixlo_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF, flushed(a * b) + c)            \
    ROW(v_mad_mixhi_f16,  F16, F32, F32,  F32,  MIXED | KEEPS_HALF | HIGH_HALF, flushed(a * b) + c) \
    ROW(v_min_legacy_f32, F32, F32, F32,  NONE, 0, a < b ? a : b)                                  \
    ROW(v_max_legacy_f32, F32, F32, F32,  NONE, 0, a >= b ? a : b)                                 \
    ROW(v_rcp_iflag_f32,  F32, F32, NONE, NONE, FLUSHES, 1 / a)                                          \
    ROW(v_ldexp_f16,      F16, F16, I16,  NONE, 0, ldexp(a, b))                                    \
    ROW(v_ldexp_f32,      F32, F32, I32,  NONE, 0, ldexpf(a, b))                                   \
    ROW(v_ldexp_f64,      F64, F64, I32,  NONE, 0, ldexp(a, b))                                    \
    ROW(v_pack_b32_f16,   U32, B16, B16,  NONE, 0, flush_half(a, mode.other_in) | flush_half(b, mode.other_in) << 16)                                  \
    ROW(v_cvt_pkrtz_f16_f32, U32, F32, F32, NONE, 0, HALF_TOWARD_ZERO(a) | HALF_TOWARD_ZERO(b) << 16) \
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
