/* A kernel computes one vector instruction for every lane, active or not, in a loop that the host's
 * compiler can vectorize. Operand selection, modifiers and EXEC are dealt with around it. */
#pragma once

#include "amdgpu/emulator/alu/bits.h"
#include "amdgpu/emulator/alu/float_mode.h"
#include "amdgpu/emulator/decoder.h"
#include "amdgpu/emulator/registers.h"
#include "base/type.h"

enum { MAX_SOURCES = 3 };

typedef struct {
    const uint32_t *low[MAX_SOURCES], *high[MAX_SOURCES];
    size_t lanes;
    FloatMode mode;
} KernelInput;

typedef struct {
    Vgpr low, high;
    Vgpr carry; /* all ones or zero */
} KernelOutput;

typedef enum {
    WRITES_CARRY = 1 << 0, /* has a second, scalar destination */
    ACCUMULATES = 1 << 1,  /* c is the destination, and not written out */
    KEEPS_HALF = 1 << 2,   /* a 16-bit result leaves the register's other half even on GFX9 */
    MIXED = 1 << 3,        /* op_sel_hi says which sources are halves */
    HIGH_HALF = 1 << 4,    /* the result goes to the high 16 bits */
    FLUSHES = 1 << 5,      /* single denormals, whatever the mode says */
    PICKS = 1 << 6,        /* a minimum or maximum, which before GFX9 never flushes its result */
    REVERSED = 1 << 7,     /* DPP moves b, and not a (ACO's README-ISA.md; LLVM's GCNDPPCombine) */
    REVERSED_SHIFT = 1 << 8, /* the same before GFX11; from there on the two sources disagree */
    QUAD_THIRD =
        1 << 9, /* a is that of the quad's third lane (RDNA3 ISA, "VINTERP Instructions") */
} OperationTraits;

typedef struct {
    const char *name; /* ends in "_clamp" for what that modifier makes of an integer operation */
    DataType result, sources[MAX_SOURCES];
    unsigned traits;
    void (*kernel)(const KernelInput *input, KernelOutput *restrict output);
} VectorOperation;

/* Each gives NULL for a name that it doesn't know. */
const VectorOperation *find_integer_operation(const char *name);
const VectorOperation *find_float_operation(const char *name);
/* Takes "u32" or "class_f32". The kernel gives a relation; a class that matches is EQUAL. */
const VectorOperation *find_comparison(const char *name);

static inline float single_value(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t single_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The C type in which a row's expression sees each type of source, and how it is read. */
#define LOAD_WIDE(n) (input->low[n][lane] | (uint64_t)input->high[n][lane] << 32)
#define LOAD_NONE(name, n) const int name = 0
#define LOAD_MASK(name, n) const uint32_t name = input->low[n][lane] & 1
#define LOAD_U16(name, n) const uint32_t name = input->low[n][lane] & 0xffff
#define LOAD_I16(name, n) const int32_t name = (int16_t)input->low[n][lane]
#define LOAD_F16(name, n)                                                                          \
    const double name = half_to_double((uint16_t)flush_half(input->low[n][lane], mode.other_in))
#define LOAD_U32(name, n) const uint32_t name = input->low[n][lane]
#define LOAD_I32(name, n) const int32_t name = (int32_t)input->low[n][lane]
#define LOAD_F32(name, n)                                                                          \
    const float name = single_value(flush_single(input->low[n][lane], mode.single_in))
#define LOAD_U64(name, n) const uint64_t name = LOAD_WIDE(n)
#define LOAD_I64(name, n) const int64_t name = (int64_t)LOAD_WIDE(n)
#define LOAD_F64(name, n)                                                                          \
    const double name = float_to_double(SCALAR_F64, flush_double(LOAD_WIDE(n), mode.other_in))

#define STORE_U32(value) output->low[lane] = (uint32_t)(value)
#define STORE_U16(value) STORE_U32((uint16_t)(value))
#define STORE_F16(value)                                                                           \
    STORE_U32(flush_half(round_to_half((double)(value), mode.other_rounding), mode.other_out))
#define STORE_F32(value) STORE_U32(flush_single(single_bits((float)(value)), mode.single_out))
#define STORE_F64(value)                                                                           \
    STORE_U64(flush_double(float_from_double(SCALAR_F64, (double)(value)), mode.other_out))
#define STORE_U64(value)                                                                           \
    const uint64_t both = (uint64_t)(value);                                                       \
    output->low[lane] = (uint32_t)both;                                                            \
    output->high[lane] = (uint32_t)(both >> 32)

/* B16 and B32 are floats that the expression takes and gives as bits. */
#define DATA_B16 DATA_F16
#define DATA_B32 DATA_F32
#define LOAD_B16 LOAD_U16
#define LOAD_B32 LOAD_U32
#define STORE_B16 STORE_U16
#define STORE_B32 STORE_U32

/* In a row's expression: sets the lane's carry, and yields the value. */
#define WITH_CARRY(value, carries) (output->carry[lane] = -(uint32_t)(carries), (value))

/* A table's rows are: name, the types of the result and of a, b and c, traits, and the result. */
#define DEFINE_KERNEL(name, result, first, second, third, traits, value)                           \
    WHOLE_REGISTERS static void name(const KernelInput *input, KernelOutput *restrict output)      \
    {                                                                                              \
        const FloatMode mode = input->mode;                                                        \
        (void)mode;                                                                                \
        for (size_t lane = 0, lanes = whole_halves(input->lanes); lane < lanes; lane++) {          \
            LOAD_##first(a, 0);                                                                    \
            LOAD_##second(b, 1);                                                                   \
            LOAD_##third(c, 2);                                                                    \
            (void)b, (void)c;                                                                      \
            STORE_##result(value);                                                                 \
        }                                                                                          \
    }

#define DESCRIBE_KERNEL(name, result, first, second, third, traits, value)                         \
    {#name, DATA_##result, {DATA_##first, DATA_##second, DATA_##third}, traits, name},
