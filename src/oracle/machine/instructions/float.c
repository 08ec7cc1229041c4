/* Decodes the core instructions on floats (SPV 3.3.11, 3.3.13 and 3.3.15). */
#include "oracle/machine/instructions/float.h"

#include "oracle/floats.h"
#include "oracle/machine/run/registers.h"

enum { LISTED = FLOAT_LISTED_FOR_SPECIALS | FLOAT_LISTED_FOR_DENORMALS };

Formula formula_for(Loader *loader, const SpirvOp *op, const ShaderType *type, uint32_t flags)
{
    bool is_float = type->kind <= SHADER_MATRIX && scalar_is_float(type->scalar);
    if (!is_float)
        refuse_as_invalid(loader);
    if (find_decoration(loader, op->id, NO_MEMBER, SpvDecorationNoContraction, NULL))
        flags |= FLOAT_NO_CONTRACTION;
    /* Whatever it allows, assuming that it allows everything blames nobody. */
    if (find_decoration(loader, op->id, NO_MEMBER, SpvDecorationFPFastMathMode, NULL))
        flags &= ~(uint32_t)(FLOAT_LISTED_FOR_SPECIALS | FLOAT_NO_CONTRACTION);
    return (Formula){loader, is_float ? type->scalar : SCALAR_F32, flags};
}

/* A rounding mode settles a result only where the step can't be fused with another. */
static void apply_rounding_mode(Formula *f, const SpirvOp *op, Scalar result)
{
    FloatControls controls = f->loader->machine->floats[result];
    uint32_t mode;
    if (promised_precision(result) != result)
        return;
    if (find_decoration(f->loader, op->id, NO_MEMBER, SpvDecorationFPRoundingMode, &mode))
        f->flags |= mode == SpvFPRoundingModeRTE   ? FLOAT_TO_NEAREST
                    : mode == SpvFPRoundingModeRTZ ? FLOAT_TO_ZERO
                                                   : 0;
    else if (f->flags & FLOAT_NO_CONTRACTION)
        f->flags |= controls.to_nearest ? FLOAT_TO_NEAREST : controls.to_zero ? FLOAT_TO_ZERO : 0;
}

uint32_t formula_constant(Formula *f, double value)
{
    return constant_register(f->loader, float_from_double(f->scalar, value));
}

uint32_t formula_apply(Formula *f, FloatOperation operation, uint32_t a, uint32_t b)
{
    return emit_value(f->loader, (MicroOp){run_float_operation, .in = {a, b}, f->scalar, f->scalar,
                                           f->flags, operation});
}

uint32_t formula_compare(Formula *f, unsigned relation, uint32_t a, uint32_t b)
{
    return emit_value(f->loader, (MicroOp){run_float_comparison, .in = {a, b}, f->scalar,
                                           SCALAR_BOOL, f->flags, relation});
}

uint32_t formula_convert(Formula *f, uint32_t a, Scalar from, Scalar to)
{
    MicroFunction *run = !scalar_is_float(from) ? run_integer_to_float
                         : scalar_is_float(to)  ? run_float_to_float
                                                : run_float_to_integer;
    return emit_value(f->loader, (MicroOp){run, .in = {a}, from, to, f->flags});
}

/* Its terms may be summed in any order, whatever its decorations (Env, Inherited From). */
uint32_t formula_dot(Formula *f, uint32_t count, const uint32_t *a, uint32_t a_stride,
                     const uint32_t *b, uint32_t b_stride)
{
    Formula loose = {f->loader, f->scalar, f->flags & LISTED};
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t term = formula_apply(&loose, FLOAT_MULTIPLY, a[i * a_stride], b[i * b_stride]);
        sum = i ? formula_apply(&loose, FLOAT_ADD, sum, term) : term;
    }
    return sum;
}

typedef enum { FORM_ARITHMETIC, FORM_REMAINDER, FORM_COMPARISON, FORM_CLASS } FloatForm;

static const struct FloatInstruction {
    SpvOp code;
    FloatForm form;
    unsigned which; /* a FloatOperation, or a relation */
    uint32_t flags;
} float_instructions[] = {
    {SpvOpFAdd, FORM_ARITHMETIC, FLOAT_ADD, LISTED},
    {SpvOpFSub, FORM_ARITHMETIC, FLOAT_SUBTRACT, LISTED},
    {SpvOpFMul, FORM_ARITHMETIC, FLOAT_MULTIPLY, LISTED},
    {SpvOpVectorTimesScalar, FORM_ARITHMETIC, FLOAT_MULTIPLY, LISTED},
    {SpvOpMatrixTimesScalar, FORM_ARITHMETIC, FLOAT_MULTIPLY, LISTED},
    {SpvOpFDiv, FORM_ARITHMETIC, FLOAT_DIVIDE, FLOAT_LISTED_FOR_SPECIALS},
    {SpvOpFNegate, FORM_ARITHMETIC, FLOAT_NEGATE, LISTED},
    {SpvOpFRem, FORM_REMAINDER, FLOAT_TRUNC},
    {SpvOpFMod, FORM_REMAINDER, FLOAT_FLOOR},
    {SpvOpIsNan, FORM_CLASS, 0, LISTED},
    {SpvOpIsInf, FORM_CLASS, 0, LISTED},
    {SpvOpFOrdEqual, FORM_COMPARISON, IS_EQUAL, LISTED},
    {SpvOpFUnordEqual, FORM_COMPARISON, IS_EQUAL | IS_UNORDERED, LISTED},
    {SpvOpFOrdNotEqual, FORM_COMPARISON, IS_LESS | IS_GREATER, LISTED},
    {SpvOpFUnordNotEqual, FORM_COMPARISON, IS_LESS | IS_GREATER | IS_UNORDERED, LISTED},
    {SpvOpFOrdLessThan, FORM_COMPARISON, IS_LESS, LISTED},
    {SpvOpFUnordLessThan, FORM_COMPARISON, IS_LESS | IS_UNORDERED, LISTED},
    {SpvOpFOrdGreaterThan, FORM_COMPARISON, IS_GREATER, LISTED},
    {SpvOpFUnordGreaterThan, FORM_COMPARISON, IS_GREATER | IS_UNORDERED, LISTED},
    {SpvOpFOrdLessThanEqual, FORM_COMPARISON, IS_LESS | IS_EQUAL, LISTED},
    {SpvOpFUnordLessThanEqual, FORM_COMPARISON, IS_LESS | IS_EQUAL | IS_UNORDERED, LISTED},
    {SpvOpFOrdGreaterThanEqual, FORM_COMPARISON, IS_GREATER | IS_EQUAL, LISTED},
    {SpvOpFUnordGreaterThanEqual, FORM_COMPARISON, IS_GREATER | IS_EQUAL | IS_UNORDERED, LISTED},
};

static uint32_t emit_component(Formula *f, const struct FloatInstruction *instruction, uint32_t a,
                               uint32_t b)
{
    if (instruction->form == FORM_ARITHMETIC)
        return formula_apply(f, instruction->which, a, b);
    if (instruction->form == FORM_COMPARISON)
        return formula_compare(f, instruction->which, a, b);
    if (instruction->form == FORM_CLASS)
        return emit_value(f->loader,
                          (MicroOp){instruction->code == SpvOpIsNan ? run_is_nan : run_is_infinite,
                                    .in = {a}, f->scalar, SCALAR_BOOL, f->flags});
    f->flags = 0;
    uint32_t whole = formula_apply(f, instruction->which, formula_apply(f, FLOAT_DIVIDE, a, b), 0);
    return formula_apply(f, FLOAT_SUBTRACT, a, formula_apply(f, FLOAT_MULTIPLY, b, whole));
}

static void decode_by_component(Loader *loader, const SpirvOp *op,
                                const struct FloatInstruction *instruction)
{
    bool unary = instruction->form == FORM_CLASS || op->code == SpvOpFNegate;
    const IdInfo *a = operand(loader, op, 3), *b = unary ? NULL : operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    Formula f = formula_for(loader, op, a->type, instruction->flags);
    if (instruction->form == FORM_ARITHMETIC)
        apply_rounding_mode(&f, op, f.scalar);
    for (uint32_t c = 0; c < result.count && !loader->failed; c++)
        result.registers[c] = emit_component(&f, instruction, register_of(loader, a, c),
                                             b ? register_of(loader, b, c) : 0);
}

/* The opcode, not the type, says whether an integer is signed. */
static Scalar as_opcode_takes(Loader *loader, const ShaderType *type, bool is_float, bool is_signed)
{
    ScalarKind kind = is_float ? KIND_FLOAT : is_signed ? KIND_SIGNED : KIND_UNSIGNED;
    Scalar scalar = scalar_of(kind, scalar_info[type->scalar].bits);
    if (scalar == SCALAR_COUNT)
        refuse_as_invalid(loader);
    return scalar == SCALAR_COUNT ? SCALAR_F32 : scalar;
}

static void decode_conversion(Loader *loader, const SpirvOp *op)
{
    SpvOp code = op->code;
    const IdInfo *a = operand(loader, op, 3);
    NewValue result = define_result(loader, op);
    bool from_float = code != SpvOpConvertSToF && code != SpvOpConvertUToF;
    bool to_float = code != SpvOpConvertFToS && code != SpvOpConvertFToU;
    Scalar from = as_opcode_takes(loader, a->type, from_float, code == SpvOpConvertSToF);
    Scalar to = as_opcode_takes(loader, result.type, to_float, code == SpvOpConvertFToS);
    Formula f = formula_for(loader, op, to_float ? result.type : a->type,
                            code == SpvOpFConvert ? LISTED : 0);
    if (to_float && code != SpvOpQuantizeToF16)
        apply_rounding_mode(&f, op, to);
    for (uint32_t c = 0; c < result.count && !loader->failed; c++) {
        uint32_t x = register_of(loader, a, c);
        result.registers[c] =
            code == SpvOpQuantizeToF16
                ? formula_convert(&f, formula_convert(&f, x, from, SCALAR_F16), SCALAR_F16, to)
                : formula_convert(&f, x, from, to);
    }
}

bool decode_float(Loader *loader, const SpirvOp *op)
{
    if ((op->code >= SpvOpConvertFToU && op->code <= SpvOpConvertUToF) ||
        op->code == SpvOpFConvert || op->code == SpvOpQuantizeToF16) {
        decode_conversion(loader, op);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(float_instructions); i++)
        if (float_instructions[i].code == op->code) {
            decode_by_component(loader, op, &float_instructions[i]);
            return true;
        }
    return false;
}

/* A driver may compute it in half precision (SPV 2.14), which changes nothing only if a half holds
 * it exactly. */
static void run_relaxed(SubgroupRun *sub, const MicroOp *op)
{
    Reg *out = reg(sub, op->out);
    LaneMask coarse = 0;
    run_copy(sub, op);
    FOR_EACH_LANE (lane, sub->active & ~out->open) {
        double value = float_to_double(SCALAR_F32, out->bits[lane]);
        double end = lanes_have(out->ranged, lane)
                         ? float_to_double(SCALAR_F32, reg_high(sub, out)[lane])
                         : value;
        if (end != value ||
            float_to_double(SCALAR_F16, float_from_double(SCALAR_F16, value)) != value)
            coarse |= lane_bit(lane);
    }
    if (coarse)
        reg_advise(out, coarse,
                   remark(sub->state, op->site, REMARK_UNSETTLED,
                          "is mediump, so a driver may compute it in half precision"));
}

void relax_precision(Loader *loader, const SpirvOp *op)
{
    IdInfo *result = id_info(loader, op->id);
    if (!op->id || loader->failed || !result->registers || result->type->kind > SHADER_MATRIX ||
        result->type->scalar != SCALAR_F32 ||
        !find_decoration(loader, op->id, NO_MEMBER, SpvDecorationRelaxedPrecision, NULL))
        return;
    const uint32_t *precise = result->registers;
    NewValue relaxed = define_result(loader, op);
    for (uint32_t i = 0; i < relaxed.count && !loader->failed; i++)
        relaxed.registers[i] = emit_value(loader, (MicroOp){run_relaxed, .in = {precise[i]}});
}

/* Every product is one of matrices, by columns, in which a vector is a row or a column. */
static void decode_product(Loader *loader, const SpirvOp *op)
{
    const IdInfo *a = operand(loader, op, 3), *b = operand(loader, op, 4);
    NewValue result = define_result(loader, op);
    Formula f = formula_for(loader, op, a->type, LISTED);
    uint32_t inner = op->code == SpvOpOuterProduct ? 1 : a->type->count;
    uint32_t rows = inner ? scalars_in(a) / inner : 0, columns = inner ? scalars_in(b) / inner : 0;
    if (!rows || columns > MAX_COMPONENTS || rows * columns != result.count)
        refuse_as_invalid(loader);
    for (uint32_t i = 0; rows && i < result.count && !loader->failed; i++)
        result.registers[i] = formula_dot(&f, inner, a->registers + i % rows, rows,
                                          b->registers + (size_t)(i / rows) * inner, 1);
}

static void decode_transpose(Loader *loader, const SpirvOp *op)
{
    const IdInfo *a = operand(loader, op, 3);
    NewValue result = define_result(loader, op);
    uint32_t columns = MAX(a->type->count, 1u);
    for (uint32_t i = 0; i < result.count; i++)
        result.registers[i] =
            register_of(loader, a, i % columns * (scalars_in(a) / columns) + i / columns);
}

bool decode_matrix(Loader *loader, const SpirvOp *op)
{
    if (op->code == SpvOpTranspose)
        decode_transpose(loader, op);
    else if (op->code >= SpvOpVectorTimesMatrix && op->code <= SpvOpDot)
        decode_product(loader, op);
    else
        return false;
    return true;
}
