#include "value.h"

const ValueType word_type = {SCALAR_U32, 1, false};

Value value_number(uint64_t number)
{
    return (Value){0, word_type, number};
}

Value value_defined_by(const SpirvModule *module, const SpirvOp *op)
{
    Value value = {op->id, {SCALAR_BOOL, 1}};
    spirv_value_type(module, op->type, &value.type);
    return value;
}

Value value_emit(Cursor cursor, SpvOp code, ValueType type, Spirv operands)
{
    uint32_t *words = ARENA_NEW(cursor.module->arena, uint32_t, operands.count + 2);
    words[0] = spirv_type_id(cursor.module, type);
    words[1] = cursor.module->next_id++;
    memcpy(words + 2, operands.words, operands.count * sizeof *words);
    spirv_insert(cursor.module, cursor.at, code, (Spirv){words, operands.count + 2});
    return (Value){words[1], type};
}

Value value_constant(Cursor cursor, ValueType type, uint64_t bits)
{
    SpirvModule *module = cursor.module;
    const ScalarInfo *info = &scalar_info[type.scalar];
    bits &= scalar_all_ones(type.scalar);
    uint64_t extended =
        info->kind == KIND_SIGNED ? (uint64_t)scalar_to_signed(type.scalar, bits) : bits;
    uint32_t words[MAX_COMPONENTS] = {(uint32_t)extended, (uint32_t)(extended >> 32)};
    SpvOp code = info->kind != KIND_BOOL ? SpvOpConstant
                 : bits                  ? SpvOpConstantTrue
                                         : SpvOpConstantFalse;
    size_t count = info->kind == KIND_BOOL ? 0 : (info->bits + 31) / 32;
    if (type.width > 1) {
        code = SpvOpConstantComposite;
        for (count = 0; count < type.width; count++)
            words[count] = value_constant(cursor, (ValueType){type.scalar, 1}, bits).id;
    }
    return (Value){spirv_declare(module, code, spirv_type_id(module, type), (Spirv){words, count}),
                   type};
}

static Scalar unsigned_like(Scalar scalar)
{
    return scalar_of(KIND_UNSIGNED, MAX(scalar_info[scalar].bits, 8u));
}

static Value reinterpret(Cursor cursor, Value value, Scalar scalar)
{
    return value.type.scalar == scalar
               ? value
               : value_emit(cursor, SpvOpBitcast, (ValueType){scalar, value.type.width},
                            SPIRV_WORDS(value.id));
}

Value value_bits(Cursor cursor, Value value)
{
    return value.id ? reinterpret(cursor, value, unsigned_like(value.type.scalar)) : value;
}

static Value change_scalar(Cursor cursor, Value value, Scalar scalar)
{
    static const SpvOp conversions[KIND_COUNT][KIND_COUNT] = {
        [KIND_SIGNED] = {SpvOpSConvert, SpvOpSConvert, SpvOpConvertSToF},
        [KIND_UNSIGNED] = {SpvOpUConvert, SpvOpUConvert, SpvOpConvertUToF},
        [KIND_FLOAT] = {SpvOpConvertFToS, SpvOpConvertFToU, SpvOpFConvert}};
    const ScalarInfo *from = &scalar_info[value.type.scalar], *to = &scalar_info[scalar];
    ValueType type = {scalar, value.type.width};
    if (from == to)
        return value;
    if (to->kind == KIND_BOOL)
        return value_operate(cursor, "!=", value, value_number(0));
    if (from->kind == KIND_BOOL)
        return value_select(cursor, value, value_convert(cursor, value_number(1), type),
                            value_number(0));
    SpvOp code = conversions[from->kind][to->kind];
    if (code == SpvOpUConvert)
        type.scalar = unsigned_like(scalar);
    if (from->bits != to->bits || from->kind == KIND_FLOAT || to->kind == KIND_FLOAT)
        value = value_emit(cursor, code, type, SPIRV_WORDS(value.id));
    return reinterpret(cursor, value, scalar);
}

Value value_convert(Cursor cursor, Value value, ValueType type)
{
    if (!value.id)
        return value_constant(cursor, type,
                              scalar_is_float(type.scalar)
                                  ? float_from_double(type.scalar, (double)(int64_t)value.number)
                                  : value.number);
    value = change_scalar(cursor, value, type.scalar);
    uint32_t copies[] = {value.id, value.id, value.id, value.id};
    return value.type.width == type.width
               ? value
               : value_emit(cursor, SpvOpCompositeConstruct, type, (Spirv){copies, type.width});
}

static ValueType common_type(Value left, Value right)
{
    return (ValueType){(left.id ? left : right).type.scalar,
                       MAX(left.type.width, right.type.width)};
}

Value value_select(Cursor cursor, Value condition, Value yes, Value no)
{
    ValueType type = common_type(yes, no);
    type.width = MAX(type.width, condition.type.width);
    condition = value_convert(cursor, condition, (ValueType){SCALAR_BOOL, type.width});
    yes = value_convert(cursor, yes, type);
    no = value_convert(cursor, no, type);
    return value_emit(cursor, SpvOpSelect, type, SPIRV_WORDS(condition.id, yes.id, no.id));
}

typedef struct {
    const char *symbol;
    SpvOp codes[KIND_COUNT]; /* by ScalarKind */
    bool compares;
} Operator;

static const Operator operators[] = {
    {"+", {SpvOpIAdd, SpvOpIAdd, SpvOpFAdd}},
    {"-", {SpvOpISub, SpvOpISub, SpvOpFSub}},
    {"*", {SpvOpIMul, SpvOpIMul, SpvOpFMul}},
    {"&", {SpvOpBitwiseAnd, SpvOpBitwiseAnd, SpvOpNop, SpvOpLogicalAnd}},
    {"|", {SpvOpBitwiseOr, SpvOpBitwiseOr, SpvOpNop, SpvOpLogicalOr}},
    {"^", {SpvOpBitwiseXor, SpvOpBitwiseXor, SpvOpNop, SpvOpLogicalNotEqual}},
    {"<<", {SpvOpShiftLeftLogical, SpvOpShiftLeftLogical}},
    {">>", {SpvOpShiftRightArithmetic, SpvOpShiftRightLogical}},
    {"=", {SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual, SpvOpLogicalEqual}, true},
    {"!=", {SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual, SpvOpLogicalNotEqual}, true},
    {"<", {SpvOpSLessThan, SpvOpULessThan, SpvOpFOrdLessThan}, true},
    {">", {SpvOpSGreaterThan, SpvOpUGreaterThan, SpvOpFOrdGreaterThan}, true},
};

static const Operator *find_operator(const char *symbol)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (strcmp(operators[i].symbol, symbol) == 0)
            return &operators[i];
    return NULL;
}

bool is_operator(const char *symbol)
{
    return find_operator(symbol) != NULL;
}

Value value_operate(Cursor cursor, const char *symbol, Value left, Value right)
{
    const Operator *row = find_operator(symbol);
    ValueType type = common_type(left, right);
    SpvOp code = row->codes[scalar_info[type.scalar].kind];
    if (!code && scalar_is_float(type.scalar)) {
        Value bits =
            value_operate(cursor, symbol, value_bits(cursor, left), value_bits(cursor, right));
        return reinterpret(cursor, bits, type.scalar);
    }
    left = value_convert(cursor, left, type);
    right = value_convert(cursor, right, type);
    type.scalar = row->compares ? SCALAR_BOOL : type.scalar;
    return value_emit(cursor, code, type, SPIRV_WORDS(left.id, right.id));
}
