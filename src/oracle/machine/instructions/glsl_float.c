/* GLSL.std.450's float instructions, by the formulas of Env's table of their precision. */
#include "oracle/machine/instructions/float.h"

#include <spirv/unified1/GLSL.std.450.h>

#define ADD(a, b) formula_apply(f, FLOAT_ADD, a, b)
#define SUB(a, b) formula_apply(f, FLOAT_SUBTRACT, a, b)
#define MUL(a, b) formula_apply(f, FLOAT_MULTIPLY, a, b)
#define DIV(a, b) formula_apply(f, FLOAT_DIVIDE, a, b)
#define OF(operation, a) formula_apply(f, FLOAT_##operation, a, 0)
#define NUMBER(value) formula_constant(f, value)

static const struct {
    uint32_t code;
    FloatOperation operation;
} single_operations[] = {
    {GLSLstd450Round, FLOAT_ROUND},
    {GLSLstd450RoundEven, FLOAT_ROUND_EVEN},
    {GLSLstd450Trunc, FLOAT_TRUNC},
    {GLSLstd450FAbs, FLOAT_ABS},
    {GLSLstd450FSign, FLOAT_SIGN},
    {GLSLstd450Floor, FLOAT_FLOOR},
    {GLSLstd450Ceil, FLOAT_CEIL},
    {GLSLstd450Sin, FLOAT_SIN},
    {GLSLstd450Cos, FLOAT_COS},
    {GLSLstd450Atan, FLOAT_ATAN},
    {GLSLstd450Atan2, FLOAT_ATAN2},
    {GLSLstd450Exp, FLOAT_EXP},
    {GLSLstd450Log, FLOAT_LOG},
    {GLSLstd450Exp2, FLOAT_EXP2},
    {GLSLstd450Log2, FLOAT_LOG2},
    {GLSLstd450Sqrt, FLOAT_SQRT},
    {GLSLstd450InverseSqrt, FLOAT_INVERSE_SQRT},
    {GLSLstd450FMin, FLOAT_MIN},
    {GLSLstd450FMax, FLOAT_MAX},
    {GLSLstd450NMin, FLOAT_NUMBER_MIN},
    {GLSLstd450NMax, FLOAT_NUMBER_MAX},
};

/* Each of these takes one component of each operand. */
typedef uint32_t ScalarFormula(Formula *f, const uint32_t *x);

static uint32_t fraction(Formula *f, const uint32_t *x)
{
    return SUB(x[0], OF(FLOOR, x[0]));
}

/* The factor may be rounded either way, and that of a double to a float. */
static uint32_t scaled(Formula *f, uint32_t x, double factor)
{
    uint32_t wide = constant_register(f->loader, float_from_double(SCALAR_F64, factor));
    return MUL(x, formula_convert(f, wide, SCALAR_F64, f->scalar));
}

static uint32_t radians(Formula *f, const uint32_t *x)
{
    return scaled(f, x[0], M_PI / 180);
}

static uint32_t degrees(Formula *f, const uint32_t *x)
{
    return scaled(f, x[0], 180 / M_PI);
}

static uint32_t tangent(Formula *f, const uint32_t *x)
{
    return DIV(OF(SIN, x[0]), OF(COS, x[0]));
}

static uint32_t other_side(Formula *f, uint32_t x)
{
    return OF(SQRT, SUB(NUMBER(1), MUL(x, x)));
}

static uint32_t arc_sine(Formula *f, const uint32_t *x)
{
    return formula_apply(f, FLOAT_ATAN2, x[0], other_side(f, x[0]));
}

static uint32_t arc_cosine(Formula *f, const uint32_t *x)
{
    return formula_apply(f, FLOAT_ATAN2, other_side(f, x[0]), x[0]);
}

static uint32_t hyperbolic_sine(Formula *f, const uint32_t *x)
{
    return MUL(SUB(OF(EXP, x[0]), OF(EXP, OF(NEGATE, x[0]))), NUMBER(0.5));
}

static uint32_t hyperbolic_cosine(Formula *f, const uint32_t *x)
{
    return MUL(ADD(OF(EXP, x[0]), OF(EXP, OF(NEGATE, x[0]))), NUMBER(0.5));
}

static uint32_t hyperbolic_tangent(Formula *f, const uint32_t *x)
{
    return DIV(hyperbolic_sine(f, x), hyperbolic_cosine(f, x));
}

static uint32_t area_sine(Formula *f, const uint32_t *x)
{
    return OF(LOG, ADD(x[0], OF(SQRT, ADD(MUL(x[0], x[0]), NUMBER(1)))));
}

static uint32_t area_cosine(Formula *f, const uint32_t *x)
{
    return OF(LOG, ADD(x[0], OF(SQRT, SUB(MUL(x[0], x[0]), NUMBER(1)))));
}

static uint32_t area_tangent(Formula *f, const uint32_t *x)
{
    return MUL(OF(LOG, DIV(ADD(NUMBER(1), x[0]), SUB(NUMBER(1), x[0]))), NUMBER(0.5));
}

static uint32_t power(Formula *f, const uint32_t *x)
{
    return OF(EXP2, MUL(x[1], OF(LOG2, x[0])));
}

static uint32_t clamp_by(Formula *f, FloatOperation min, FloatOperation max, const uint32_t *x)
{
    uint32_t value = formula_apply(f, min, formula_apply(f, max, x[0], x[1]), x[2]);
    Formula listed = {f->loader, f->scalar, FLOAT_LISTED_FOR_SPECIALS};
    return emit_undefined_if(f->loader, formula_compare(&listed, IS_GREATER, x[1], x[2]), value,
                             "clamps to a minimum that is above the maximum");
}

static uint32_t clamp(Formula *f, const uint32_t *x)
{
    return clamp_by(f, FLOAT_MIN, FLOAT_MAX, x);
}

static uint32_t number_clamp(Formula *f, const uint32_t *x)
{
    return clamp_by(f, FLOAT_NUMBER_MIN, FLOAT_NUMBER_MAX, x);
}

static uint32_t mix(Formula *f, const uint32_t *x)
{
    return ADD(MUL(x[0], SUB(NUMBER(1), x[2])), MUL(x[1], x[2]));
}

static uint32_t step(Formula *f, const uint32_t *x)
{
    return emit_select(f->loader, formula_compare(f, IS_LESS, x[1], x[0]), NUMBER(0), NUMBER(1));
}

static uint32_t smooth_step(Formula *f, const uint32_t *x)
{
    uint32_t t =
        clamp(f, (uint32_t[]){DIV(SUB(x[2], x[0]), SUB(x[1], x[0])), NUMBER(0), NUMBER(1)});
    return emit_undefined_if(f->loader, formula_compare(f, IS_GREATER | IS_EQUAL, x[0], x[1]),
                             MUL(MUL(t, t), SUB(NUMBER(3), MUL(NUMBER(2), t))),
                             "gives smoothstep edges that don't rise");
}

static uint32_t multiply_add(Formula *f, const uint32_t *x)
{
    return ADD(MUL(x[0], x[1]), x[2]);
}

static const struct {
    uint32_t code;
    ScalarFormula *formula;
} scalar_formulas[] = {
    {GLSLstd450Fract, fraction},
    {GLSLstd450Radians, radians},
    {GLSLstd450Degrees, degrees},
    {GLSLstd450Tan, tangent},
    {GLSLstd450Asin, arc_sine},
    {GLSLstd450Acos, arc_cosine},
    {GLSLstd450Sinh, hyperbolic_sine},
    {GLSLstd450Cosh, hyperbolic_cosine},
    {GLSLstd450Tanh, hyperbolic_tangent},
    {GLSLstd450Asinh, area_sine},
    {GLSLstd450Acosh, area_cosine},
    {GLSLstd450Atanh, area_tangent},
    {GLSLstd450Pow, power},
    {GLSLstd450FClamp, clamp},
    {GLSLstd450NClamp, number_clamp},
    {GLSLstd450FMix, mix},
    {GLSLstd450Step, step},
    {GLSLstd450SmoothStep, smooth_step},
    {GLSLstd450Fma, multiply_add},
};

enum { MAX_OPERANDS = 3 };

typedef struct {
    uint32_t x[MAX_OPERANDS][MAX_COMPONENTS];
    uint32_t count; /* the first operand's components */
    const IdInfo *second;
} VectorOperands;

/* Each of these takes whole operands, and fills in up to twice their components. */
typedef void VectorFormula(Formula *f, const VectorOperands *in, uint32_t *out);

static uint32_t dot(Formula *f, const VectorOperands *in, const uint32_t *a, const uint32_t *b)
{
    return formula_dot(f, in->count, a, 1, b, 1);
}

static void length(Formula *f, const VectorOperands *in, uint32_t *out)
{
    out[0] = OF(SQRT, dot(f, in, in->x[0], in->x[0]));
}

static void distance(Formula *f, const VectorOperands *in, uint32_t *out)
{
    VectorOperands difference = {.count = in->count};
    for (uint32_t c = 0; c < in->count; c++)
        difference.x[0][c] = SUB(in->x[0][c], in->x[1][c]);
    length(f, &difference, out);
}

static void cross(Formula *f, const VectorOperands *in, uint32_t *out)
{
    const uint32_t *a = in->x[0], *b = in->x[1];
    for (uint32_t c = 0; c < 3; c++)
        out[c] = SUB(MUL(a[(c + 1) % 3], b[(c + 2) % 3]), MUL(b[(c + 1) % 3], a[(c + 2) % 3]));
}

static void normalize(Formula *f, const VectorOperands *in, uint32_t *out)
{
    uint32_t scale = OF(INVERSE_SQRT, dot(f, in, in->x[0], in->x[0]));
    for (uint32_t c = 0; c < in->count; c++)
        out[c] = MUL(in->x[0][c], scale);
}

static void face_forward(Formula *f, const VectorOperands *in, uint32_t *out)
{
    uint32_t facing = formula_compare(f, IS_LESS, dot(f, in, in->x[2], in->x[1]), NUMBER(0));
    for (uint32_t c = 0; c < in->count; c++)
        out[c] = emit_select(f->loader, facing, in->x[0][c], OF(NEGATE, in->x[0][c]));
}

static void reflect(Formula *f, const VectorOperands *in, uint32_t *out)
{
    uint32_t twice = MUL(NUMBER(2), dot(f, in, in->x[1], in->x[0]));
    for (uint32_t c = 0; c < in->count; c++)
        out[c] = SUB(in->x[0][c], MUL(twice, in->x[1][c]));
}

static void refract(Formula *f, const VectorOperands *in, uint32_t *out)
{
    uint32_t eta = in->x[2][0], cosine = dot(f, in, in->x[1], in->x[0]);
    uint32_t k = SUB(NUMBER(1), MUL(MUL(eta, eta), SUB(NUMBER(1), MUL(cosine, cosine))));
    uint32_t reflected = formula_compare(f, IS_LESS, k, NUMBER(0));
    uint32_t along = ADD(MUL(eta, cosine), OF(SQRT, k));
    for (uint32_t c = 0; c < in->count; c++)
        out[c] = emit_select(f->loader, reflected, NUMBER(0),
                             SUB(MUL(eta, in->x[0][c]), MUL(along, in->x[1][c])));
}

static void load_exponent(Formula *f, const VectorOperands *in, uint32_t *out)
{
    Scalar exponent = scalar_of(KIND_SIGNED, scalar_info[in->second->type->scalar].bits);
    for (uint32_t c = 0; c < in->count && exponent != SCALAR_COUNT; c++)
        out[c] = formula_apply(f, FLOAT_LDEXP, in->x[0][c],
                               formula_convert(f, in->x[1][c], exponent, f->scalar));
}

static void split_whole(Formula *f, const VectorOperands *in, uint32_t *out)
{
    for (uint32_t c = 0; c < in->count; c++) {
        out[in->count + c] = OF(TRUNC, in->x[0][c]);
        out[c] = SUB(in->x[0][c], out[in->count + c]);
    }
}

static void split_exponent(Formula *f, const VectorOperands *in, uint32_t *out)
{
    for (uint32_t c = 0; c < in->count; c++) {
        out[c] = OF(SIGNIFICAND, in->x[0][c]);
        out[in->count + c] = formula_convert(f, OF(EXPONENT, in->x[0][c]), f->scalar, SCALAR_I32);
    }
}

static const struct {
    uint32_t code;
    VectorFormula *formula;
} vector_formulas[] = {
    {GLSLstd450Length, length},
    {GLSLstd450Distance, distance},
    {GLSLstd450Cross, cross},
    {GLSLstd450Normalize, normalize},
    {GLSLstd450FaceForward, face_forward},
    {GLSLstd450Reflect, reflect},
    {GLSLstd450Refract, refract},
    {GLSLstd450Ldexp, load_exponent},
    {GLSLstd450Modf, split_whole},
    {GLSLstd450ModfStruct, split_whole},
    {GLSLstd450Frexp, split_exponent},
    {GLSLstd450FrexpStruct, split_exponent},
};

static Formula read_operands(Loader *loader, const SpirvOp *op, VectorOperands *in)
{
    const IdInfo *first = operand(loader, op, EXTENDED_OPERANDS_WORD);
    *in = (VectorOperands){.count = MIN(scalars_in(first), (uint32_t)MAX_COMPONENTS), first};
    for (unsigned i = 0; i < MAX_OPERANDS && EXTENDED_OPERANDS_WORD + i < op->count; i++) {
        const IdInfo *value = operand(loader, op, EXTENDED_OPERANDS_WORD + i);
        in->second = i == 1 ? value : in->second;
        for (uint32_t c = 0; c < in->count; c++)
            in->x[i][c] = register_of(loader, value, c);
    }
    /* Any form of a formula will do, whatever its decorations (Env, Inherited From). */
    Formula f = formula_for(loader, op, first->type, 0);
    f.flags = 0;
    return f;
}

/* `formula` is NULL for a single operation. */
static void decode_by_component(Loader *loader, const SpirvOp *op, FloatOperation operation,
                                ScalarFormula *formula)
{
    VectorOperands in;
    Formula f = read_operands(loader, op, &in);
    NewValue result = define_result(loader, op);
    for (uint32_t c = 0; c < in.count; c++) {
        uint32_t x[MAX_OPERANDS] = {in.x[0][c], in.x[1][c], in.x[2][c]};
        result.registers[c] = formula ? formula(&f, x) : formula_apply(&f, operation, x[0], x[1]);
    }
}

static void decode_whole(Loader *loader, const SpirvOp *op, VectorFormula *formula)
{
    uint32_t code = spirv_word(op, EXTENDED_OPCODE_WORD);
    VectorOperands in;
    Formula f = read_operands(loader, op, &in);
    NewValue result = define_result(loader, op);
    formula(&f, &in, result.registers);
    if (code == GLSLstd450Modf || code == GLSLstd450Frexp)
        emit_store(loader, in.second, result.registers + in.count, in.count, 0);
}

/* Neither is in the table, so their precision is the driver's to choose. */
static void decode_imprecise(Loader *loader, const SpirvOp *op)
{
    NewValue result = define_result(loader, op);
    uint32_t open = emit_undefined_if(
        loader, constant_register(loader, 1), 0,
        "takes a determinant or an inverse, of which Vulkan requires no precision");
    for (uint32_t i = 0; i < result.count; i++)
        result.registers[i] = open;
}

bool decode_glsl_float(Loader *loader, const SpirvOp *op)
{
    uint32_t code = spirv_word(op, EXTENDED_OPCODE_WORD);
    for (size_t i = 0; i < COUNT_OF(single_operations); i++)
        if (single_operations[i].code == code)
            decode_by_component(loader, op, single_operations[i].operation, NULL);
    for (size_t i = 0; i < COUNT_OF(scalar_formulas); i++)
        if (scalar_formulas[i].code == code)
            decode_by_component(loader, op, 0, scalar_formulas[i].formula);
    for (size_t i = 0; i < COUNT_OF(vector_formulas); i++)
        if (vector_formulas[i].code == code)
            decode_whole(loader, op, vector_formulas[i].formula);
    if (code == GLSLstd450Determinant || code == GLSLstd450MatrixInverse)
        decode_imprecise(loader, op);
    return id_info(loader, op->id)->registers != NULL;
}
