/* The scalar ALU: the SOP1, SOP2, SOPK and SOPC instructions of the ISA. */
#include "amdgpu/emulator/alu/bits.h"
#include "amdgpu/emulator/families.h"
#include "base/text.h"

#include <string.h>

/* What SCC becomes. CARRY and OVERFLOW look at the result before it is cut to 32 bits. */
typedef enum { KEPT, NONZERO, CARRY, OVERFLOW, FIRST_LESS, FIRST_GREATER } SccRule;

typedef enum {
    PLAIN,
    IMMEDIATE,  /* the last operand is 16 bits, to be sign-extended */
    SAVE_EXEC,  /* b is EXEC, which takes the result after its old value is saved */
    WRITE_EXEC, /* b is EXEC, which takes the result too */
} ScalarForm;

static uint64_t fill_quads(uint64_t lanes)
{
    lanes |= lanes >> 1;
    return ((lanes | lanes >> 2) & 0x1111111111111111) * 15;
}

static uint64_t double_bits(uint64_t value)
{
    uint64_t doubled = 0;
    while (value)
        doubled |= (uint64_t)3 << 2 * take_lane(&value);
    return doubled;
}

static int64_t wide(uint64_t value)
{
    return (int64_t)value;
}

// clang-format off
#define LOGIC(ROW, name, value)                                                                    \
    ROW(s_##name##_b32,          U32, U32, U32,  PLAIN,     NONZERO, value)                        \
    ROW(s_##name##_b64,          U64, U64, U64,  PLAIN,     NONZERO, value)                        \
    ROW(s_##name##_saveexec_b32, U32, U32, NONE, SAVE_EXEC, NONZERO, value)                        \
    ROW(s_##name##_saveexec_b64, U64, U64, NONE, SAVE_EXEC, NONZERO, value)

/* Name, the types of the result and of a and b, form, SCC, and the result. Sources arrive extended
 * to 64 bits as their type says, and d is the destination's old value. */
#define SCALAR_TABLE(ROW)                                                                          \
    ROW(s_mov_b32,         U32,  U32, NONE, PLAIN,     KEPT,          a)                           \
    ROW(s_mov_b64,         U64,  U64, NONE, PLAIN,     KEPT,          a)                           \
    ROW(s_movk_i32,        I32,  I32, NONE, IMMEDIATE, KEPT,          a)                           \
    LOGIC(ROW, and, a & b)                                                                         \
    LOGIC(ROW, or, a | b)                                                                          \
    LOGIC(ROW, xor, a ^ b)                                                                         \
    LOGIC(ROW, andn2, a & ~b)                                                                      \
    LOGIC(ROW, orn2, a | ~b)                                                                       \
    LOGIC(ROW, andn1, ~a & b)                                                                      \
    LOGIC(ROW, orn1, ~a | b)                                                                       \
    LOGIC(ROW, nand, ~(a & b))                                                                     \
    LOGIC(ROW, nor, ~(a | b))                                                                      \
    LOGIC(ROW, xnor, ~(a ^ b))                                                                     \
    ROW(s_andn1_wrexec_b32, U32, U32, NONE, WRITE_EXEC, NONZERO,      ~a & b)                      \
    ROW(s_andn1_wrexec_b64, U64, U64, NONE, WRITE_EXEC, NONZERO,      ~a & b)                      \
    ROW(s_andn2_wrexec_b32, U32, U32, NONE, WRITE_EXEC, NONZERO,      a & ~b)                      \
    ROW(s_andn2_wrexec_b64, U64, U64, NONE, WRITE_EXEC, NONZERO,      a & ~b)                      \
    ROW(s_not_b32,         U32,  U32, NONE, PLAIN,     NONZERO,       ~a)                          \
    ROW(s_not_b64,         U64,  U64, NONE, PLAIN,     NONZERO,       ~a)                          \
    ROW(s_cmov_b32,        U32,  U32, NONE, PLAIN,     KEPT,          scc ? a : d)                 \
    ROW(s_cmov_b64,        U64,  U64, NONE, PLAIN,     KEPT,          scc ? a : d)                 \
    ROW(s_cmovk_i32,       I32,  I32, NONE, IMMEDIATE, KEPT,          scc ? a : d)                 \
    ROW(s_cselect_b32,     U32,  U32, U32,  PLAIN,     KEPT,          scc ? a : b)                 \
    ROW(s_cselect_b64,     U64,  U64, U64,  PLAIN,     KEPT,          scc ? a : b)                 \
    ROW(s_add_u32,         U32,  U32, U32,  PLAIN,     CARRY,         a + b)                       \
    ROW(s_sub_u32,         U32,  U32, U32,  PLAIN,     CARRY,         a - b)                       \
    ROW(s_addc_u32,        U32,  U32, U32,  PLAIN,     CARRY,         a + b + scc)                 \
    ROW(s_subb_u32,        U32,  U32, U32,  PLAIN,     CARRY,         a - b - scc)                 \
    ROW(s_add_i32,         I32,  I32, I32,  PLAIN,     OVERFLOW,      a + b)                       \
    ROW(s_sub_i32,         I32,  I32, I32,  PLAIN,     OVERFLOW,      a - b)                       \
    ROW(s_addk_i32,        I32,  I32, NONE, IMMEDIATE, OVERFLOW,      d + a)                       \
    ROW(s_lshl1_add_u32,   U32,  U32, U32,  PLAIN,     CARRY,         (a << 1) + b)                \
    ROW(s_lshl2_add_u32,   U32,  U32, U32,  PLAIN,     CARRY,         (a << 2) + b)                \
    ROW(s_lshl3_add_u32,   U32,  U32, U32,  PLAIN,     CARRY,         (a << 3) + b)                \
    ROW(s_lshl4_add_u32,   U32,  U32, U32,  PLAIN,     CARRY,         (a << 4) + b)                \
    ROW(s_add_u64,         U64,  U64, U64,  PLAIN,     KEPT,          a + b)                       \
    ROW(s_sub_u64,         U64,  U64, U64,  PLAIN,     KEPT,          a - b)                       \
    ROW(s_mul_u64,         U64,  U64, U64,  PLAIN,     KEPT,          a * b)                       \
    ROW(s_mul_i32,         I32,  I32, I32,  PLAIN,     KEPT,          a * b)                       \
    ROW(s_mulk_i32,        I32,  I32, NONE, IMMEDIATE, KEPT,          d * a)                       \
    ROW(s_mul_hi_u32,      U32,  U32, U32,  PLAIN,     KEPT,          a * b >> 32)                 \
    ROW(s_mul_hi_i32,      I32,  I32, I32,  PLAIN,     KEPT,          a * b >> 32)                 \
    ROW(s_min_u32,         U32,  U32, U32,  PLAIN,     FIRST_LESS,    MIN(a, b))                   \
    ROW(s_max_u32,         U32,  U32, U32,  PLAIN,     FIRST_GREATER, MAX(a, b))                   \
    ROW(s_min_i32,         I32,  I32, I32,  PLAIN,     FIRST_LESS,    MIN(wide(a), wide(b)))       \
    ROW(s_max_i32,         I32,  I32, I32,  PLAIN,     FIRST_GREATER, MAX(wide(a), wide(b)))       \
    ROW(s_abs_i32,         I32,  I32, NONE, PLAIN,     NONZERO,       wide(a) < 0 ? -a : a)        \
    ROW(s_absdiff_i32,     I32,  I32, I32,  PLAIN,     NONZERO,       (a - b) >> 31 & 1 ? b - a : a - b) \
    ROW(s_lshl_b32,        U32,  U32, U32,  PLAIN,     NONZERO,       a << (b & 31))               \
    ROW(s_lshl_b64,        U64,  U64, U32,  PLAIN,     NONZERO,       a << (b & 63))               \
    ROW(s_lshr_b32,        U32,  U32, U32,  PLAIN,     NONZERO,       a >> (b & 31))               \
    ROW(s_lshr_b64,        U64,  U64, U32,  PLAIN,     NONZERO,       a >> (b & 63))               \
    ROW(s_ashr_i32,        I32,  I32, U32,  PLAIN,     NONZERO,       wide(a) >> (b & 31))         \
    ROW(s_ashr_i64,        I64,  I64, U32,  PLAIN,     NONZERO,       wide(a) >> (b & 63))         \
    ROW(s_bfm_b32,         U32,  U32, U32,  PLAIN,     KEPT,          low_bits(a & 31) << (b & 31)) \
    ROW(s_bfm_b64,         U64,  U32, U32,  PLAIN,     KEPT,          low_bits(a & 63) << (b & 63)) \
    ROW(s_bfe_u32,         U32,  U32, U32,  PLAIN,     NONZERO,       a >> (b & 31) & low_bits(b >> 16 & 127)) \
    ROW(s_bfe_u64,         U64,  U64, U32,  PLAIN,     NONZERO,       a >> (b & 63) & low_bits(b >> 16 & 127)) \
    ROW(s_bfe_i32,         I32,  I32, U32,  PLAIN,     NONZERO,       signed_field(wide(a), b & 31, b >> 16 & 127)) \
    ROW(s_bfe_i64,         I64,  I64, U32,  PLAIN,     NONZERO,       signed_field(wide(a), b & 63, b >> 16 & 127)) \
    ROW(s_sext_i32_i8,     I32,  U32, NONE, PLAIN,     KEPT,          sign_extend(a, 8))           \
    ROW(s_sext_i32_i16,    I32,  U32, NONE, PLAIN,     KEPT,          sign_extend(a, 16))          \
    ROW(s_pack_ll_b32_b16, U32,  U32, U32,  PLAIN,     KEPT,          (a & 0xffff) | b << 16)      \
    ROW(s_pack_lh_b32_b16, U32,  U32, U32,  PLAIN,     KEPT,          (a & 0xffff) | (b & 0xffff0000)) \
    ROW(s_pack_hl_b32_b16, U32,  U32, U32,  PLAIN,     KEPT,          a >> 16 | b << 16)           \
    ROW(s_pack_hh_b32_b16, U32,  U32, U32,  PLAIN,     KEPT,          a >> 16 | (b & 0xffff0000))  \
    ROW(s_brev_b32,        U32,  U32, NONE, PLAIN,     KEPT,          reverse_bits(a, 32))         \
    ROW(s_brev_b64,        U64,  U64, NONE, PLAIN,     KEPT,          reverse_bits(a, 64))         \
    ROW(s_bcnt1_i32_b32,   U32,  U32, NONE, PLAIN,     NONZERO,       __builtin_popcountll(a))     \
    ROW(s_bcnt1_i32_b64,   U32,  U64, NONE, PLAIN,     NONZERO,       __builtin_popcountll(a))     \
    ROW(s_bcnt0_i32_b32,   U32,  U32, NONE, PLAIN,     NONZERO,       32 - __builtin_popcountll(a)) \
    ROW(s_bcnt0_i32_b64,   U32,  U64, NONE, PLAIN,     NONZERO,       64 - __builtin_popcountll(a)) \
    ROW(s_ff1_i32_b32,     I32,  U32, NONE, PLAIN,     KEPT,          lowest_one(a))               \
    ROW(s_ff1_i32_b64,     I32,  U64, NONE, PLAIN,     KEPT,          lowest_one(a))               \
    ROW(s_ff0_i32_b32,     I32,  U32, NONE, PLAIN,     KEPT,          lowest_one(a ^ UINT32_MAX))  \
    ROW(s_ff0_i32_b64,     I32,  U64, NONE, PLAIN,     KEPT,          lowest_one(~a))              \
    ROW(s_flbit_i32_b32,   I32,  U32, NONE, PLAIN,     KEPT,          leading_zeros(a, 32))        \
    ROW(s_flbit_i32_b64,   I32,  U64, NONE, PLAIN,     KEPT,          leading_zeros(a, 64))        \
    ROW(s_flbit_i32,       I32,  I32, NONE, PLAIN,     KEPT,          leading_sign_bits(wide(a), 32)) \
    ROW(s_flbit_i32_i64,   I32,  I64, NONE, PLAIN,     KEPT,          leading_sign_bits(wide(a), 64)) \
    ROW(s_bitset0_b32,     U32,  U32, NONE, PLAIN,     KEPT,          d & ~(1ull << (a & 31)))     \
    ROW(s_bitset0_b64,     U64,  U32, NONE, PLAIN,     KEPT,          d & ~(1ull << (a & 63)))     \
    ROW(s_bitset1_b32,     U32,  U32, NONE, PLAIN,     KEPT,          d | 1ull << (a & 31))        \
    ROW(s_bitset1_b64,     U64,  U32, NONE, PLAIN,     KEPT,          d | 1ull << (a & 63))        \
    ROW(s_bitcmp0_b32,     NONE, U32, U32,  PLAIN,     NONZERO,       ~a >> (b & 31) & 1)          \
    ROW(s_bitcmp0_b64,     NONE, U64, U32,  PLAIN,     NONZERO,       ~a >> (b & 63) & 1)          \
    ROW(s_bitcmp1_b32,     NONE, U32, U32,  PLAIN,     NONZERO,       a >> (b & 31) & 1)           \
    ROW(s_bitcmp1_b64,     NONE, U64, U32,  PLAIN,     NONZERO,       a >> (b & 63) & 1)           \
    ROW(s_wqm_b32,         U32,  U32, NONE, PLAIN,     NONZERO,       fill_quads(a))               \
    ROW(s_wqm_b64,         U64,  U64, NONE, PLAIN,     NONZERO,       fill_quads(a))               \
    ROW(s_bitreplicate_b64_b32, U64, U32, NONE, PLAIN, KEPT,          double_bits(a))
// clang-format on

typedef struct {
    const char *name;
    DataType result, a, b;
    ScalarForm form;
    void (*run)(Wave *wave, const void *detail);
} ScalarOperation;

typedef struct {
    unsigned destination, words;
    ScalarSource a, b;
} ScalarStep;

static uint64_t extend(uint64_t value, DataType type)
{
    return type == DATA_I32 ? (uint64_t)(int32_t)value : value;
}

/* Inlined into each row's function, where all but one of the forms and rules fall away. */
__attribute__((always_inline)) static inline void finish(Wave *wave, const ScalarStep *step,
                                                         ScalarForm form, SccRule rule, uint64_t a,
                                                         uint64_t b, uint64_t whole)
{
    uint32_t *scc = &wave->sgprs[REGISTER_SCC];
    uint64_t result = whole & low_bits(32 * step->words);
    const bool outcomes[] = {
        [KEPT] = *scc,
        [NONZERO] = result != 0,
        [CARRY] = whole != result,
        [OVERFLOW] = whole != extend(result, DATA_I32),
        [FIRST_LESS] = wide(a) < wide(b),
        [FIRST_GREATER] = wide(a) > wide(b),
    };
    *scc = outcomes[rule];
    wave_set(wave, step->destination, step->words, form == SAVE_EXEC ? b : result);
    if (form >= SAVE_EXEC)
        wave_set(wave, REGISTER_EXEC, step->words, result);
}

#define DEFINE(name, result, first, second, form, rule, value)                                     \
    static void name(Wave *wave, const void *detail)                                               \
    {                                                                                              \
        const ScalarStep *step = detail;                                                           \
        uint64_t a = extend(wave_read(wave, &step->a), DATA_##first);                              \
        uint64_t b = extend(wave_read(wave, &step->b), DATA_##second);                             \
        uint64_t d = extend(wave_pair(wave, step->destination), DATA_##result);                    \
        bool scc = wave->sgprs[REGISTER_SCC];                                                      \
        (void)d, (void)scc;                                                                        \
        finish(wave, step, form, rule, a, b, (uint64_t)(value));                                   \
    }
SCALAR_TABLE(DEFINE)

#define DESCRIBE(name, result, first, second, form, rule, value)                                   \
    {#name, DATA_##result, DATA_##first, DATA_##second, form, name},
static const ScalarOperation operations[] = {SCALAR_TABLE(DESCRIBE)};

static ScalarSource take_immediate(Decoder *decoder, DataType type)
{
    ScalarSource source = take_scalar(decoder, type);
    if (source.words)
        decoder_fail(decoder, "expected a constant");
    source.constant =
        type == DATA_I32 ? (uint32_t)sign_extend(source.constant, 16) : (uint16_t)source.constant;
    return source;
}

static void decode_operation(Decoder *decoder, const ScalarOperation *operation, ScalarStep *step)
{
    step->words = data_words(decoder, operation->result);
    step->destination =
        operation->result ? take_sgprs(decoder, step->words, ROLE_WRITE) : REGISTER_SINK;
    step->a = (operation->form == IMMEDIATE ? take_immediate : take_scalar)(decoder, operation->a);
    if (operation->b)
        step->b = take_scalar(decoder, operation->b);
    if (operation->form >= SAVE_EXEC)
        step->b = (ScalarSource){.sgpr = REGISTER_EXEC, .words = step->words};
}

typedef struct {
    DataType type;
    unsigned relations;
    ScalarSource a, b;
} ScalarComparison;

/* Only equality is asked of 64-bit values, so one signed comparison serves all types. */
static void run_comparison(Wave *wave, const void *detail)
{
    const ScalarComparison *step = detail;
    int64_t a = wide(extend(wave_read(wave, &step->a), step->type));
    int64_t b = wide(extend(wave_read(wave, &step->b), step->type));
    unsigned relation = a < b ? LESS : a > b ? GREATER : EQUAL;
    wave->sgprs[REGISTER_SCC] = (step->relations & relation) != 0;
}

static bool decode_comparison(Decoder *decoder)
{
    static const struct ComparedType {
        const char *name;
        DataType type;
    } types[] = {{"i32", DATA_I32}, {"u32", DATA_U32}, {"u64", DATA_U64}};
    bool immediate = starts_with(decoder->name, "s_cmpk_");
    unsigned relations;
    const char *type_name;
    if ((!immediate && !starts_with(decoder->name, "s_cmp_")) ||
        !parse_condition(decoder->name + strlen("s_cmp_") + immediate, &relations, &type_name))
        return false;
    const struct ComparedType *row = FIND_ROW(types, type_name);
    if (!row)
        return false;
    ScalarComparison *comparison = step_detail(decoder, run_comparison, sizeof *comparison);
    comparison->type = row->type;
    comparison->relations = relations;
    comparison->a = take_scalar(decoder, row->type);
    comparison->b = (immediate ? take_immediate : take_scalar)(decoder, row->type);
    return true;
}

bool decode_scalar(Decoder *decoder)
{
    const ScalarOperation *operation = FIND_ROW(operations, decoder->name);
    if (!operation)
        return decode_comparison(decoder);
    decode_operation(decoder, operation, step_detail(decoder, operation->run, sizeof(ScalarStep)));
    return true;
}
