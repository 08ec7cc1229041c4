/* Arithmetic, bit and relational instructions on integers and bools (SPV 3.3.13 to 3.3.15). */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/registers.h"

#include <spirv/unified1/GLSL.std.450.h>

__extension__ typedef __int128 Signed128;
__extension__ typedef unsigned __int128 Unsigned128;

/* `a` and `b` are signed in `sa` and `sb`. `bits` and `top` are the width and top bit of `a`. */
typedef struct {
    uint64_t a, b, c, d, top;
    int64_t sa, sb;
    unsigned bits;
} IntegerOperands;

static inline uint64_t field_mask(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline uint64_t signed_field(uint64_t value, uint64_t offset, uint64_t count)
{
    uint64_t sign = count ? (uint64_t)1 << (count - 1) : 0;
    return ((value >> offset % 64 & field_mask(count)) ^ sign) - sign;
}

static inline uint64_t reversed(uint64_t value, unsigned bits)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < bits; i++)
        result = result << 1 | (value >> i & 1);
    return result;
}

static inline uint64_t highest_bit(uint64_t value)
{
    return value ? 63 - (uint64_t)__builtin_clzll(value) : UINT64_MAX;
}

static inline bool outside(uint64_t offset, uint64_t count, unsigned bits)
{
    return offset > bits || count > bits || offset + count > bits;
}

static const char by_zero[] = "divides by zero", overflowing[] = "divides by zero, or overflows",
                  negative[] = "takes a signed remainder of a negative number, or by one or by "
                               "zero, which Vulkan leaves undefined",
                  oversized[] = "shifts by the width or more",
                  beyond[] = "names a bit field that goes beyond the width";

/* Each row: a name, the opcode, how many operands, the result, and when and why it is undefined.
 * The signed remainders are so by Env, unless maintenance8 is enabled. */
#define CORE_TABLE(ROW)                                                                            \
    ROW(add, SpvOpIAdd, 2, x.a + x.b, false, NULL)                                                 \
    ROW(subtract, SpvOpISub, 2, x.a - x.b, false, NULL)                                            \
    ROW(multiply, SpvOpIMul, 2, (x.a * x.b), false, NULL)                                          \
    ROW(negate, SpvOpSNegate, 1, -x.a, false, NULL)                                                \
    ROW(udiv, SpvOpUDiv, 2, x.a / x.b, !x.b, by_zero)                                              \
    ROW(umod, SpvOpUMod, 2, x.a % x.b, !x.b, by_zero)                                              \
    ROW(sdiv, SpvOpSDiv, 2, x.sa / x.sb, !x.sb || (x.a == x.top && x.sb == -1), overflowing)       \
    ROW(srem, SpvOpSRem, 2, x.sa % x.sb, x.sa < 0 || x.sb <= 0, negative)                          \
    ROW(smod, SpvOpSMod, 2, x.sa % x.sb, x.sa < 0 || x.sb <= 0, negative)                          \
    ROW(umul_high, SpvOpUMulExtended, 2, ((Unsigned128)x.a * x.b >> x.bits), false, NULL)          \
    ROW(smul_high, SpvOpSMulExtended, 2, ((Signed128)x.sa * x.sb >> x.bits), false, NULL)          \
    ROW(carry, SpvOpIAddCarry, 2, ((Unsigned128)x.a + x.b) >> x.bits, false, NULL)                 \
    ROW(borrow, SpvOpISubBorrow, 2, x.a < x.b, false, NULL)                                        \
    ROW(shift_left, SpvOpShiftLeftLogical, 2, x.a << x.b, x.b >= x.bits, oversized)                \
    ROW(shift_right, SpvOpShiftRightLogical, 2, x.a >> x.b, x.b >= x.bits, oversized)              \
    ROW(shift_signed, SpvOpShiftRightArithmetic, 2, x.sa >> x.b, x.b >= x.bits, oversized)         \
    ROW(bit_or, SpvOpBitwiseOr, 2, x.a | x.b, false, NULL)                                         \
    ROW(bit_xor, SpvOpBitwiseXor, 2, x.a ^ x.b, false, NULL)                                       \
    ROW(bit_and, SpvOpBitwiseAnd, 2, (x.a & x.b), false, NULL)                                     \
    ROW(bit_not, SpvOpNot, 1, ~x.a, false, NULL)                                                   \
    ROW(insert, SpvOpBitFieldInsert, 4,                                                            \
        x.a ^ ((x.a ^ x.b << x.c % 64) & field_mask(x.d) << x.c % 64), outside(x.c, x.d, x.bits),  \
        beyond)                                                                                    \
    ROW(uextract, SpvOpBitFieldUExtract, 3, x.a >> x.b % 64 & field_mask(x.c),                     \
        outside(x.b, x.c, x.bits), beyond)                                                         \
    ROW(sextract, SpvOpBitFieldSExtract, 3, signed_field(x.a, x.b, x.c),                           \
        outside(x.b, x.c, x.bits), beyond)                                                         \
    ROW(reverse, SpvOpBitReverse, 1, reversed(x.a, x.bits), false, NULL)                           \
    ROW(count, SpvOpBitCount, 1, __builtin_popcountll(x.a), false, NULL)                           \
    ROW(uconvert, SpvOpUConvert, 1, x.a, false, NULL)                                              \
    ROW(sconvert, SpvOpSConvert, 1, x.sa, false, NULL)                                             \
    ROW(to_address, SpvOpConvertUToPtr, 1, x.a, false, NULL)                                       \
    ROW(from_address, SpvOpConvertPtrToU, 1, x.a, false, NULL)                                     \
    ROW(equal, SpvOpIEqual, 2, x.a == x.b, false, NULL)                                            \
    ROW(unequal, SpvOpINotEqual, 2, x.a != x.b, false, NULL)                                       \
    ROW(same_pointer, SpvOpPtrEqual, 2, x.a == x.b, false, NULL)                                   \
    ROW(other_pointer, SpvOpPtrNotEqual, 2, x.a != x.b, false, NULL)                               \
    ROW(ult, SpvOpULessThan, 2, x.a < x.b, false, NULL)                                            \
    ROW(ule, SpvOpULessThanEqual, 2, x.a <= x.b, false, NULL)                                      \
    ROW(ugt, SpvOpUGreaterThan, 2, x.a > x.b, false, NULL)                                         \
    ROW(uge, SpvOpUGreaterThanEqual, 2, x.a >= x.b, false, NULL)                                   \
    ROW(slt, SpvOpSLessThan, 2, x.sa < x.sb, false, NULL)                                          \
    ROW(sle, SpvOpSLessThanEqual, 2, x.sa <= x.sb, false, NULL)                                    \
    ROW(sgt, SpvOpSGreaterThan, 2, x.sa > x.sb, false, NULL)                                       \
    ROW(sge, SpvOpSGreaterThanEqual, 2, x.sa >= x.sb, false, NULL)                                 \
    ROW(alike, SpvOpLogicalEqual, 2, x.a == x.b, false, NULL)                                      \
    ROW(unlike, SpvOpLogicalNotEqual, 2, x.a != x.b, false, NULL)                                  \
    ROW(logical_not, SpvOpLogicalNot, 1, !x.a, false, NULL)

#define GLSL_TABLE(ROW)                                                                            \
    ROW(sabs, GLSLstd450SAbs, 1, x.sa < 0 ? -x.a : x.a, false, NULL)                               \
    ROW(ssign, GLSLstd450SSign, 1, (int64_t)(x.sa > 0) - (x.sa < 0), false, NULL)                  \
    ROW(umin, GLSLstd450UMin, 2, MIN(x.a, x.b), false, NULL)                                       \
    ROW(umax, GLSLstd450UMax, 2, MAX(x.a, x.b), false, NULL)                                       \
    ROW(smin, GLSLstd450SMin, 2, MIN(x.sa, x.sb), false, NULL)                                     \
    ROW(smax, GLSLstd450SMax, 2, MAX(x.sa, x.sb), false, NULL)                                     \
    ROW(lowest, GLSLstd450FindILsb, 1, highest_bit(x.a & -x.a), false, NULL)                       \
    ROW(uhighest, GLSLstd450FindUMsb, 1, highest_bit(x.a), false, NULL)                            \
    ROW(shighest, GLSLstd450FindSMsb, 1, highest_bit((uint64_t)(x.sa < 0 ? ~x.sa : x.sa)), false,  \
        NULL)

/* Returns false if the result is undefined. */
typedef bool IntegerFunction(IntegerOperands x, uint64_t *result);

typedef struct {
    uint32_t code;
    unsigned operands;
    IntegerFunction *apply;
    MicroFunction *run;
    const char *why;
} IntegerInstruction;

static inline IntegerOperands operands_of(Scalar scalar, uint64_t a, uint64_t b, uint64_t c,
                                          uint64_t d)
{
    uint64_t top = scalar_top_bit(scalar);
    return (IntegerOperands){a,
                             b,
                             c,
                             d,
                             top,
                             (int64_t)((a ^ top) - top),
                             (int64_t)((b ^ top) - top),
                             scalar_info[scalar].bits};
}

__attribute__((always_inline)) static inline void run_with(SubgroupRun *sub, const MicroOp *op,
                                                           IntegerFunction *apply, unsigned count,
                                                           const char *why)
{
    LaneMask lanes = reg_inherit_bits(sub, op, count), undefined = 0;
    const uint64_t *a = reg(sub, op->in[0])->bits, *b = reg(sub, op->in[1])->bits;
    const uint64_t *c = reg(sub, op->in[2])->bits, *d = reg(sub, op->in[3])->bits;
    Reg *out = reg(sub, op->out);
    Scalar scalar = op->scalar;
    uint64_t ones = scalar_all_ones(op->result);
    FOR_EACH_LANE (lane, lanes) {
        uint64_t result = 0;
        if (!apply(operands_of(scalar, a[lane], b[lane], c[lane], d[lane]), &result))
            undefined |= lane_bit(lane);
        out->bits[lane] = result & ones;
    }
    if (lanes != sub->active)
        set_integer_ceilings(sub, op, sub->active & ~lanes);
    if (undefined)
        reg_make_unspecified(sub, out, undefined,
                             remark(sub->state, op->site, REMARK_OPERAND, "%s", why));
}

#define DEFINE(name, code, count, expression, undefined, why)                                      \
    static inline bool apply_##name(IntegerOperands x, uint64_t *result)                           \
    {                                                                                              \
        if (undefined)                                                                             \
            return false;                                                                          \
        *result = (uint64_t)(expression);                                                          \
        return true;                                                                               \
    }                                                                                              \
    static void run_##name(SubgroupRun *sub, const MicroOp *op)                                    \
    {                                                                                              \
        run_with(sub, op, apply_##name, count, why);                                               \
    }
CORE_TABLE(DEFINE)
GLSL_TABLE(DEFINE)

#define LIST(name, code, count, expression, undefined, why) {code, count, apply_##name, run_##name},
static const IntegerInstruction core_instructions[] = {CORE_TABLE(LIST){0}};
static const IntegerInstruction glsl_instructions[] = {GLSL_TABLE(LIST){0}};

static const IntegerInstruction *find(const IntegerInstruction *table, uint32_t code)
{
    while (table->run && table->code != code)
        table++;
    return table->run ? table : NULL;
}

static CeilingRule ceiling_rule(const IntegerInstruction *instruction)
{
    static const struct {
        const IntegerInstruction *table;
        uint32_t code;
        CeilingRule rule;
    } rules[] = {
        {core_instructions, SpvOpBitwiseAnd, CEILING_LESSER},
        {core_instructions, SpvOpIAdd, CEILING_SUM},
        {core_instructions, SpvOpIMul, CEILING_PRODUCT},
        {core_instructions, SpvOpUMod, CEILING_REMAINDER},
        {core_instructions, SpvOpShiftRightLogical, CEILING_SHIFTED},
        {glsl_instructions, GLSLstd450UMin, CEILING_LESSER},
        {glsl_instructions, GLSLstd450UMax, CEILING_GREATER},
        {glsl_instructions, GLSLstd450SMin, CEILING_SIGNED_LESSER},
        {glsl_instructions, GLSLstd450SMax, CEILING_SIGNED_GREATER},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (instruction == find(rules[i].table, rules[i].code))
            return rules[i].rule;
    return CEILING_NONE;
}

/* Constants are folded, since the sizes of arrays and workgroups may be expressions. */
static uint32_t emit_instruction(Loader *loader, const IntegerInstruction *instruction, MicroOp op)
{
    bool constant = true;
    uint64_t in[MAX_INPUTS], result;
    for (unsigned i = 0; i < MAX_INPUTS; i++) {
        constant &= is_constant(loader, op.in[i]);
        in[i] = constant_in(loader, op.in[i]);
    }
    if (constant && instruction->apply(operands_of(op.scalar, in[0], in[1], in[2], in[3]), &result))
        return constant_register(loader, result & scalar_all_ones(op.result));
    op.run = instruction->run;
    op.flags = ceiling_rule(instruction);
    return emit_value(loader, op);
}

uint32_t emit_integer(Loader *loader, SpvOp code, Scalar scalar, uint32_t a, uint32_t b)
{
    return emit_instruction(loader, find(core_instructions, code),
                            (MicroOp){.in = {a, b}, scalar, scalar});
}

uint32_t emit_glsl_integer(Loader *loader, uint32_t code, Scalar scalar, uint32_t a, uint32_t b)
{
    return emit_instruction(loader, find(glsl_instructions, code),
                            (MicroOp){.in = {a, b}, scalar, scalar});
}

uint32_t emit_resize(Loader *loader, Scalar from, Scalar to, bool is_signed, uint32_t a)
{
    return emit_instruction(loader,
                            find(core_instructions, is_signed ? SpvOpSConvert : SpvOpUConvert),
                            (MicroOp){.in = {a}, from, to});
}

static void decode_by_component(Loader *loader, const SpirvOp *op,
                                const IntegerInstruction *instruction, unsigned first_word)
{
    const IdInfo *in[MAX_INPUTS] = {operand(loader, op, first_word)};
    for (unsigned i = 1; i < instruction->operands; i++)
        in[i] = operand(loader, op, first_word + i);
    NewValue result = define_result(loader, op);
    for (uint32_t c = 0; c < result.count && !loader->failed; c++) {
        MicroOp micro = {.scalar = in[0]->type->scalar, .result = result.type->scalar};
        for (unsigned i = 0; i < MAX_INPUTS && in[i]; i++)
            micro.in[i] = register_of(loader, in[i], c);
        result.registers[c] = emit_instruction(loader, instruction, micro);
    }
}

/* The result is a struct: that of `low`, then the rest. */
static void decode_extended_result(Loader *loader, const SpirvOp *op, SpvOp low)
{
    const IdInfo *a = operand(loader, op, 3), *b = operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    for (uint32_t c = 0, half = result.count / 2; c < half && !loader->failed; c++) {
        uint32_t x = register_of(loader, a, c), y = register_of(loader, b, c);
        result.registers[c] = emit_integer(loader, low, a->type->scalar, x, y);
        result.registers[half + c] = emit_integer(loader, op->code, a->type->scalar, x, y);
    }
}

/* `false && x` is false even if x is unspecified, and so with `true || x`. */
static void run_logical(SubgroupRun *sub, const MicroOp *op)
{
    Reg *a = reg(sub, op->in[0]), *b = reg(sub, op->in[1]), *out = reg(sub, op->out);
    LaneMask lanes = reg_inherit_bits(sub, op, 2);
    uint64_t settling = op->number;
    FOR_EACH_LANE (lane, lanes)
        out->bits[lane] = a->bits[lane] == settling ? settling : b->bits[lane];
    FOR_EACH_LANE (lane, sub->active & ~lanes) {
        Datum known = reg_get(sub, lanes_have(a->open, lane) ? b : a, lane);
        if (known.certainty == VALUE_EXACT && known.bits == settling)
            reg_set(sub, out, lane, known);
    }
}

static uint32_t emit_logical(Loader *loader, bool is_or, uint32_t a, uint32_t b)
{
    if (is_constant(loader, a))
        return constant_in(loader, a) == is_or ? a : b;
    return emit_value(loader, (MicroOp){run_logical, .in = {a, b}, .number = is_or});
}

static void decode_logical(Loader *loader, const SpirvOp *op)
{
    bool folds = op->code == SpvOpAny || op->code == SpvOpAll;
    bool is_or = op->code == SpvOpAny || op->code == SpvOpLogicalOr;
    const IdInfo *a = operand(loader, op, 3), *b = folds ? a : operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    result.registers[0] = register_of(loader, a, 0);
    for (uint32_t c = folds; c < (folds ? scalars_in(a) : result.count) && !loader->failed; c++)
        result.registers[folds ? 0 : c] =
            emit_logical(loader, is_or, folds ? result.registers[0] : register_of(loader, a, c),
                         register_of(loader, b, c));
}

/* A component of a dot product's operand, which may be four bytes packed in a word. */
static uint32_t dot_factor(Loader *loader, const IdInfo *vector, uint32_t index, bool is_signed,
                           Scalar to)
{
    uint32_t part = register_of(loader, vector, index);
    if (scalars_in(vector) > 1)
        return emit_resize(loader, vector->type->scalar, to, is_signed, part);
    part = emit_integer(loader, SpvOpShiftRightLogical, SCALAR_U32, part,
                        constant_register(loader, 8 * (uint64_t)index));
    part = emit_resize(loader, SCALAR_U32, SCALAR_U8, false, part);
    return emit_resize(loader, SCALAR_U8, to, is_signed, part);
}

/* SPV_KHR_integer_dot_product. */
static void decode_dot(Loader *loader, const SpirvOp *op)
{
    const IdInfo *a = operand(loader, op, 3), *b = operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    Scalar to = result.type->scalar;
    for (uint32_t c = 0; c < (scalars_in(a) > 1 ? scalars_in(a) : 4) && !loader->failed; c++) {
        uint32_t x = dot_factor(loader, a, c, op->code != SpvOpUDot, to);
        uint32_t y = dot_factor(loader, b, c, op->code == SpvOpSDot, to);
        result.registers[0] = emit_integer(loader, SpvOpIAdd, to, result.registers[0],
                                           emit_integer(loader, SpvOpIMul, to, x, y));
    }
}

bool decode_integer(Loader *loader, const SpirvOp *op)
{
    const IntegerInstruction *instruction = find(core_instructions, op->code);
    SpvOp code = op->code;
    if (code == SpvOpIAddCarry || code == SpvOpISubBorrow)
        decode_extended_result(loader, op, code == SpvOpIAddCarry ? SpvOpIAdd : SpvOpISub);
    else if (code == SpvOpUMulExtended || code == SpvOpSMulExtended)
        decode_extended_result(loader, op, SpvOpIMul);
    else if (code == SpvOpAny || code == SpvOpAll || code == SpvOpLogicalOr ||
             code == SpvOpLogicalAnd)
        decode_logical(loader, op);
    else if (code == SpvOpSDot || code == SpvOpUDot || code == SpvOpSUDot)
        decode_dot(loader, op);
    else if (instruction)
        decode_by_component(loader, op, instruction, 3);
    else
        return false;
    return true;
}

static void decode_clamp(Loader *loader, const SpirvOp *op, bool is_signed)
{
    const IdInfo *x = operand(loader, op, 5), *least = operand(loader, op, 6);
    const IdInfo *most = operand(loader, op, 7);
    NewValue result = define_result(loader, op);
    Scalar scalar = result.type->scalar;
    for (uint32_t c = 0; c < result.count && !loader->failed; c++) {
        uint32_t low = register_of(loader, least, c), high = register_of(loader, most, c);
        uint32_t value = emit_glsl_integer(loader, is_signed ? GLSLstd450SMax : GLSLstd450UMax,
                                           scalar, register_of(loader, x, c), low);
        value = emit_glsl_integer(loader, is_signed ? GLSLstd450SMin : GLSLstd450UMin, scalar,
                                  value, high);
        uint32_t crossed = emit_integer(loader, is_signed ? SpvOpSGreaterThan : SpvOpUGreaterThan,
                                        scalar, low, high);
        result.registers[c] = emit_undefined_if(loader, crossed, value,
                                                "clamps to a minimum that is above the maximum");
    }
}

bool decode_glsl_integer(Loader *loader, const SpirvOp *op)
{
    uint32_t code = spirv_word(op, EXTENDED_OPCODE_WORD);
    const IntegerInstruction *instruction = find(glsl_instructions, code);
    if (instruction)
        decode_by_component(loader, op, instruction, EXTENDED_OPERANDS_WORD);
    else if (code == GLSLstd450UClamp || code == GLSLstd450SClamp)
        decode_clamp(loader, op, code == GLSLstd450SClamp);
    else
        return false;
    return true;
}
