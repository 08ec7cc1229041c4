/* The integer and bitwise instructions of the vector ALU. */
#include "amdgpu/emulator/alu/table.h"

#define MIN3(a, b, c) MIN(MIN(a, b), c)
#define MAX3(a, b, c) MAX(MAX(a, b), c)
#define MEDIAN(a, b, c) MAX(MIN(a, b), MIN(MAX(a, b), c))
#define CARRIED(sum) WITH_CARRY(sum, (sum) >> 32 != 0)

static inline uint64_t product_u24(uint32_t a, uint32_t b)
{
    return (uint64_t)(a & 0xffffff) * (b & 0xffffff);
}

static inline int64_t product_i24(uint32_t a, uint32_t b)
{
    return sign_extend(a, 24) * sign_extend(b, 24);
}

static inline uint64_t join(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* The bits for the lanes before this one, among the 32 from `first`. A table vectorizes on every
 * host, unlike a shift that varies by lane. */
#define EIGHT_FULL_WORDS ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u
#define FOUR_PREFIXES(n) (1u << (n)) - 1, (2u << (n)) - 1, (4u << (n)) - 1, (8u << (n)) - 1
static inline uint32_t lanes_before(size_t lane, size_t first)
{
    // clang-format off
    static const uint32_t prefixes[3 * HALF_WAVE] = {
        [HALF_WAVE] =
        FOUR_PREFIXES(0),  FOUR_PREFIXES(4),  FOUR_PREFIXES(8),  FOUR_PREFIXES(12),
        FOUR_PREFIXES(16), FOUR_PREFIXES(20), FOUR_PREFIXES(24), FOUR_PREFIXES(28),
        EIGHT_FULL_WORDS,  EIGHT_FULL_WORDS,  EIGHT_FULL_WORDS,  EIGHT_FULL_WORDS,
    };
    // clang-format on
    return prefixes[HALF_WAVE + lane - first];
}

/* V_PERM_B32: a selector picks a byte, the sign of one of the four 16-bit halves, 0 or 0xff. */
static uint32_t permute_bytes(uint64_t bytes, uint32_t selectors)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        unsigned selector = selectors >> shift & 0xff;
        uint64_t byte = selector < 8    ? bytes >> 8 * selector
                        : selector < 12 ? -(bytes >> (16 * (selector - 8) + 15) & 1)
                                        : -(uint64_t)(selector > 12);
        result |= (uint32_t)(byte & 0xff) << shift;
    }
    return result;
}

static inline int64_t element(uint32_t word, unsigned index, unsigned bits, bool is_signed)
{
    uint64_t field = word >> index * bits & low_bits(bits);
    return is_signed ? sign_extend(field, bits) : (int64_t)field;
}

static inline int64_t dot(uint32_t a, bool a_signed, uint32_t b, bool b_signed, unsigned bits)
{
    int64_t sum = 0;
    for (unsigned i = 0; i < 32 / bits; i++)
        sum += element(a, i, bits, a_signed) * element(b, i, bits, b_signed);
    return sum;
}

/* V_SAD_U8, and V_MSAD_U8, which leaves out the bytes where b is 0. */
static uint32_t byte_distance(uint32_t a, uint32_t b, bool masked)
{
    int64_t sum = 0;
    for (unsigned i = 0; i < 4; i++) {
        int64_t x = element(a, i, 8, false), y = element(b, i, 8, false);
        sum += masked && !y ? 0 : MAX(x, y) - MIN(x, y);
    }
    return (uint32_t)sum;
}

#define CLAMP_I16(value) saturate(value, INT16_MIN, INT16_MAX)
#define CLAMP_I32(value) saturate(value, INT32_MIN, INT32_MAX)
#define CLAMP_U32(value) saturate(value, 0, UINT32_MAX)

// clang-format off
#define DOT(ROW, name, a_signed, b_signed, bits, C)                                                \
    ROW(name,         U32, U32, U32, C, 0, dot(a, a_signed, b, b_signed, bits) + c)                \
    ROW(name##_clamp, U32, U32, U32, C, 0, CLAMP_##C(dot(a, a_signed, b, b_signed, bits) + c))

#define INTEGER_TABLE(ROW)                                                                         \
    ROW(v_mov_b32,          U32, U32, NONE, NONE, 0, a)                                            \
    ROW(v_cndmask_b32,      U32, U32, U32,  MASK, 0, a ^ ((a ^ b) & -c))                           \
    ROW(v_add_u32,          U32, U32, U32,  NONE, 0, a + b)                                        \
    ROW(v_sub_u32,          U32, U32, U32,  NONE, 0, a - b)                                        \
    ROW(v_subrev_u32,       U32, U32, U32,  NONE, REVERSED, b - a)                                        \
    ROW(v_add_i32,          U32, U32, U32,  NONE, 0, a + b)                                        \
    ROW(v_sub_i32,          U32, U32, U32,  NONE, 0, a - b)                                        \
    ROW(v_add_u32_clamp,    U32, U32, U32,  NONE, 0, a + MIN(b, ~a))                               \
    ROW(v_sub_u32_clamp,    U32, U32, U32,  NONE, 0, a - MIN(a, b))                                \
    ROW(v_add_i32_clamp,    U32, I32, I32,  NONE, 0, CLAMP_I32((int64_t)a + b))                    \
    ROW(v_sub_i32_clamp,    U32, I32, I32,  NONE, 0, CLAMP_I32((int64_t)a - b))                    \
    ROW(v_subrev_u32_clamp, U32, U32, U32,  NONE, REVERSED, b - MIN(a, b))                         \
    ROW(v_add_co_u32,       U32, U32, U32,  NONE, WRITES_CARRY, WITH_CARRY(a + b, a + b < a))      \
    ROW(v_sub_co_u32,       U32, U32, U32,  NONE, WRITES_CARRY, WITH_CARRY(a - b, a < b))          \
    ROW(v_subrev_co_u32,    U32, U32, U32,  NONE, WRITES_CARRY | REVERSED, WITH_CARRY(b - a, b < a))          \
    ROW(v_add_co_u32_clamp, U32, U32, U32,  NONE, WRITES_CARRY, WITH_CARRY(a + MIN(b, ~a), b > ~a)) \
    ROW(v_sub_co_u32_clamp, U32, U32, U32,  NONE, WRITES_CARRY, WITH_CARRY(a - MIN(a, b), a < b))  \
    ROW(v_addc_co_u32,      U32, U32, U32,  MASK, WRITES_CARRY, CARRIED((uint64_t)a + b + c))      \
    ROW(v_addc_co_u32_clamp, U32, U32, U32, MASK, WRITES_CARRY, \
        WITH_CARRY(MIN((uint64_t)a + b + c, UINT32_MAX), ((uint64_t)a + b + c) >> 32 != 0)) \
    ROW(v_subb_co_u32,      U32, U32, U32,  MASK, WRITES_CARRY, CARRIED((uint64_t)a - b - c))      \
    ROW(v_subbrev_co_u32,   U32, U32, U32,  MASK, WRITES_CARRY | REVERSED, CARRIED((uint64_t)b - a - c))      \
    ROW(v_and_b32,          U32, U32, U32,  NONE, 0, a & b)                                        \
    ROW(v_or_b32,           U32, U32, U32,  NONE, 0, a | b)                                        \
    ROW(v_xor_b32,          U32, U32, U32,  NONE, 0, a ^ b)                                        \
    ROW(v_xnor_b32,         U32, U32, U32,  NONE, 0, ~(a ^ b))                                     \
    ROW(v_not_b32,          U32, U32, NONE, NONE, 0, ~a)                                           \
    ROW(v_lshlrev_b32,      U32, U32, U32,  NONE, REVERSED_SHIFT, b << (a & 31))                                \
    ROW(v_lshrrev_b32,      U32, U32, U32,  NONE, REVERSED_SHIFT, b >> (a & 31))                                \
    ROW(v_ashrrev_i32,      U32, U32, I32,  NONE, REVERSED_SHIFT, b >> (a & 31))                                \
    ROW(v_lshl_b32,         U32, U32, U32,  NONE, 0, a << (b & 31))                                \
    ROW(v_lshr_b32,         U32, U32, U32,  NONE, 0, a >> (b & 31))                                \
    ROW(v_ashr_i32,         U32, I32, U32,  NONE, 0, a >> (b & 31))                                \
    ROW(v_lshlrev_b64,      U64, U32, U64,  NONE, 0, b << (a & 63))                                \
    ROW(v_lshrrev_b64,      U64, U32, U64,  NONE, 0, b >> (a & 63))                                \
    ROW(v_ashrrev_i64,      U64, U32, I64,  NONE, 0, b >> (a & 63))                                \
    ROW(v_lshl_b64,         U64, U64, U32,  NONE, 0, a << (b & 63))                                \
    ROW(v_lshr_b64,         U64, U64, U32,  NONE, 0, a >> (b & 63))                                \
    ROW(v_ashr_i64,         U64, I64, U32,  NONE, 0, a >> (b & 63))                                \
    ROW(v_min_u32,          U32, U32, U32,  NONE, 0, MIN(a, b))                                    \
    ROW(v_max_u32,          U32, U32, U32,  NONE, 0, MAX(a, b))                                    \
    ROW(v_min_i32,          U32, I32, I32,  NONE, 0, MIN(a, b))                                    \
    ROW(v_max_i32,          U32, I32, I32,  NONE, 0, MAX(a, b))                                    \
    ROW(v_min3_u32,         U32, U32, U32,  U32,  0, MIN3(a, b, c))                                \
    ROW(v_max3_u32,         U32, U32, U32,  U32,  0, MAX3(a, b, c))                                \
    ROW(v_med3_u32,         U32, U32, U32,  U32,  0, MEDIAN(a, b, c))                              \
    ROW(v_min3_i32,         U32, I32, I32,  I32,  0, MIN3(a, b, c))                                \
    ROW(v_max3_i32,         U32, I32, I32,  I32,  0, MAX3(a, b, c))                                \
    ROW(v_med3_i32,         U32, I32, I32,  I32,  0, MEDIAN(a, b, c))                              \
    ROW(v_minmax_u32,       U32, U32, U32,  U32,  0, MAX(MIN(a, b), c))                            \
    ROW(v_maxmin_u32,       U32, U32, U32,  U32,  0, MIN(MAX(a, b), c))                            \
    ROW(v_minmax_i32,       U32, I32, I32,  I32,  0, MAX(MIN(a, b), c))                            \
    ROW(v_maxmin_i32,       U32, I32, I32,  I32,  0, MIN(MAX(a, b), c))                            \
    ROW(v_add3_u32,         U32, U32, U32,  U32,  0, a + b + c)                                    \
    ROW(v_or3_b32,          U32, U32, U32,  U32,  0, a | b | c)                                    \
    ROW(v_xor3_b32,         U32, U32, U32,  U32,  0, a ^ b ^ c)                                    \
    ROW(v_and_or_b32,       U32, U32, U32,  U32,  0, (a & b) | c)                                  \
    ROW(v_xad_u32,          U32, U32, U32,  U32,  0, (a ^ b) + c)                                  \
    ROW(v_lshl_add_u32,     U32, U32, U32,  U32,  0, (a << (b & 31)) + c)                          \
    ROW(v_add_lshl_u32,     U32, U32, U32,  U32,  0, (a + b) << (c & 31))                          \
    ROW(v_lshl_or_b32,      U32, U32, U32,  U32,  0, a << (b & 31) | c)                            \
    ROW(v_sad_u32,          U32, U32, U32,  U32,  0, MAX(a, b) - MIN(a, b) + c)                    \
    ROW(v_sad_u8,           U32, U32, U32,  U32,  0, byte_distance(a, b, false) + c)               \
    ROW(v_msad_u8,          U32, U32, U32,  U32,  0, byte_distance(a, b, true) + c)                \
    DOT(ROW, v_dot4_u32_u8,  false, false, 8,  U32)                                                \
    DOT(ROW, v_dot4_i32_i8,  true,  true,  8,  I32)                                                \
    DOT(ROW, v_dot4_i32_iu8, true,  false, 8,  I32)                                                \
    DOT(ROW, v_dot2_u32_u16, false, false, 16, U32)                                                \
    DOT(ROW, v_dot2_i32_i16, true,  true,  16, I32)                                                \
    ROW(v_dot4c_i32_i8,     U32, U32, U32,  U32,  ACCUMULATES, dot(a, true, b, true, 8) + c)       \
    ROW(v_mul_lo_u32,       U32, U32, U32,  NONE, 0, a * b)                                        \
    ROW(v_mul_lo_i32,       U32, U32, U32,  NONE, 0, a * b)                                        \
    ROW(v_mul_hi_u32,       U32, U32, U32,  NONE, 0, (uint64_t)a * b >> 32)                        \
    ROW(v_mul_hi_i32,       U32, I32, I32,  NONE, 0, (int64_t)a * b >> 32)                         \
    ROW(v_mul_u32_u24,      U32, U32, U32,  NONE, 0, product_u24(a, b))                            \
    ROW(v_mul_i32_i24,      U32, U32, U32,  NONE, 0, product_i24(a, b))                            \
    ROW(v_mul_hi_u32_u24,   U32, U32, U32,  NONE, 0, product_u24(a, b) >> 32)                      \
    ROW(v_mul_hi_i32_i24,   U32, U32, U32,  NONE, 0, product_i24(a, b) >> 32)                      \
    ROW(v_mad_u32_u24,      U32, U32, U32,  U32,  0, product_u24(a, b) + c)                        \
    ROW(v_mad_i32_i24,      U32, U32, U32,  U32,  0, product_i24(a, b) + c)                        \
    ROW(v_mad_u32_u16,      U32, U16, U16,  U32,  0, a * b + c)                                    \
    ROW(v_mad_i32_i16,      U32, I16, I16,  U32,  0, (uint32_t)(a * b) + c)                        \
    ROW(v_mad_u64_u32,      U64, U32, U32,  U64,  WRITES_CARRY,                                    \
        WITH_CARRY((uint64_t)a * b + c, (uint64_t)a * b + c < c))                                  \
    ROW(v_mad_i64_i32,      U64, I32, I32,  I64,  WRITES_CARRY,                                    \
        WITH_CARRY((uint64_t)((int64_t)a * b) + (uint64_t)c, c < -((int64_t)a * b)))               \
    ROW(v_bfe_u32,          U32, U32, U32,  U32,  0, a >> (b & 31) & ((1u << (c & 31)) - 1))       \
    ROW(v_bfe_i32,          U32, I32, U32,  U32,  0, signed_field(a, b & 31, c & 31))              \
    ROW(v_bfi_b32,          U32, U32, U32,  U32,  0, (a & b) | (~a & c))                           \
    ROW(v_bfm_b32,          U32, U32, U32,  NONE, 0, low_bits(a & 31) << (b & 31))                 \
    ROW(v_bfrev_b32,        U32, U32, NONE, NONE, 0, reverse_bits(a, 32))                          \
    ROW(v_alignbit_b32,     U32, U32, U32,  U32,  0, join(a, b) >> (c & 31))                       \
    ROW(v_alignbyte_b32,    U32, U32, U32,  U32,  0, join(a, b) >> 8 * (c & 3))                    \
    ROW(v_perm_b32,         U32, U32, U32,  U32,  0, permute_bytes(join(a, b), c))                 \
    ROW(v_bcnt_u32_b32,     U32, U32, U32,  NONE, 0, count_ones(a) + b)                            \
    ROW(v_mbcnt_lo_u32_b32, U32, U32, U32,  NONE, 0, count_ones(a & lanes_before(lane, 0)) + b)   \
    ROW(v_mbcnt_hi_u32_b32, U32, U32, U32,  NONE, 0, count_ones(a & lanes_before(lane, 32)) + b)  \
    ROW(v_ffbl_b32,         U32, U32, NONE, NONE, 0, lowest_one(a))                                \
    ROW(v_ffbh_u32,         U32, U32, NONE, NONE, 0, leading_zeros(a, 32))                         \
    ROW(v_ffbh_i32,         U32, I32, NONE, NONE, 0, leading_sign_bits(a, 32))                     \
    ROW(v_cvt_pk_u16_u32,   U32, U32, U32,  NONE, 0, MIN(a, 0xffff) | MIN(b, 0xffff) << 16)        \
    ROW(v_cvt_pk_i16_i32,   U32, I32, I32,  NONE, 0,                                               \
        (uint16_t)CLAMP_I16(a) | (uint32_t)CLAMP_I16(b) << 16)                                     \
    ROW(v_cvt_u32_u16,      U32, U16, NONE, NONE, 0, a)                                            \
    ROW(v_cvt_i32_i16,      U32, I16, NONE, NONE, 0, a)                                            \
    ROW(v_mov_b16,          U16, U16, NONE, NONE, 0, a)                                            \
    ROW(v_cndmask_b16,      U16, U16, U16,  MASK, 0, c ? b : a)                                    \
    ROW(v_and_b16,          U16, U16, U16,  NONE, 0, a & b)                                        \
    ROW(v_or_b16,           U16, U16, U16,  NONE, 0, a | b)                                        \
    ROW(v_xor_b16,          U16, U16, U16,  NONE, 0, a ^ b)                                        \
    ROW(v_not_b16,          U16, U16, NONE, NONE, 0, ~a)                                           \
    ROW(v_add_u16,          U16, U16, U16,  NONE, 0, a + b)                                        \
    ROW(v_sub_u16,          U16, U16, U16,  NONE, 0, a - b)                                        \
    ROW(v_subrev_u16,       U16, U16, U16,  NONE, REVERSED, b - a)                                        \
    ROW(v_add_i16,          U16, I16, I16,  NONE, KEEPS_HALF, a + b)                               \
    ROW(v_sub_i16,          U16, I16, I16,  NONE, KEEPS_HALF, a - b)                               \
    ROW(v_add_u16_clamp,    U16, U16, U16,  NONE, 0, MIN(a + b, 0xffff))                           \
    ROW(v_sub_u16_clamp,    U16, U16, U16,  NONE, 0, a - MIN(a, b))                                \
    ROW(v_add_i16_clamp,    U16, I16, I16,  NONE, KEEPS_HALF, CLAMP_I16(a + b))                    \
    ROW(v_sub_i16_clamp,    U16, I16, I16,  NONE, KEEPS_HALF, CLAMP_I16(a - b))                    \
    ROW(v_mul_lo_u16,       U16, U16, U16,  NONE, 0, a * b)                                        \
    ROW(v_mad_u16,          U16, U16, U16,  U16,  KEEPS_HALF, a * b + c)                           \
    ROW(v_mad_i16,          U16, I16, I16,  I16,  KEEPS_HALF, a * b + c)                           \
    ROW(v_mad_legacy_u16,   U16, U16, U16,  U16,  0, a * b + c)                                    \
    ROW(v_mad_legacy_i16,   U16, I16, I16,  I16,  0, a * b + c)                                    \
    ROW(v_lshlrev_b16,      U16, U16, U16,  NONE, REVERSED_SHIFT, b << (a & 15))                                \
    ROW(v_lshrrev_b16,      U16, U16, U16,  NONE, REVERSED_SHIFT, b >> (a & 15))                                \
    ROW(v_ashrrev_i16,      U16, U16, I16,  NONE, REVERSED_SHIFT, b >> (a & 15))                                \
    ROW(v_min_u16,          U16, U16, U16,  NONE, 0, MIN(a, b))                                    \
    ROW(v_max_u16,          U16, U16, U16,  NONE, 0, MAX(a, b))                                    \
    ROW(v_min_i16,          U16, I16, I16,  NONE, 0, MIN(a, b))                                    \
    ROW(v_max_i16,          U16, I16, I16,  NONE, 0, MAX(a, b))                                    \
    ROW(v_min3_u16,         U16, U16, U16,  U16,  KEEPS_HALF, MIN3(a, b, c))                       \
    ROW(v_max3_u16,         U16, U16, U16,  U16,  KEEPS_HALF, MAX3(a, b, c))                       \
    ROW(v_med3_u16,         U16, U16, U16,  U16,  KEEPS_HALF, MEDIAN(a, b, c))                     \
    ROW(v_min3_i16,         U16, I16, I16,  I16,  KEEPS_HALF, MIN3(a, b, c))                       \
    ROW(v_max3_i16,         U16, I16, I16,  I16,  KEEPS_HALF, MAX3(a, b, c))                       \
    ROW(v_med3_i16,         U16, I16, I16,  I16,  KEEPS_HALF, MEDIAN(a, b, c))
// clang-format on

INTEGER_TABLE(DEFINE_KERNEL)

const VectorOperation *find_integer_operation(const char *name)
{
    static const VectorOperation operations[] = {INTEGER_TABLE(DESCRIBE_KERNEL)};
    return FIND_ROW(operations, name);
}
