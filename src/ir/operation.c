#include "ir/operation.h"

const Operation *operation_named(const Family *family, const char *name)
{
    for (size_t i = 0; i < family->operation_count; i++)
        if (strcmp(family->operations[i].name, name) == 0)
            return &family->operations[i];
    return NULL;
}

bool operation_takes_mode(const Operation *operation, Mode mode)
{
    if (mode.kind == MODE_CONSTANT && operation->argument == ARGUMENT_QUAD_LANE &&
        mode.number[0] > 3)
        return false;
    return operation->modes ? operation->modes & MODE_BIT(mode.kind) : mode.kind == MODE_NONE;
}

bool operation_only_type(const Operation *operation, ValueType *type)
{
    if (!operation->scalars) {
        *type = (ValueType){SCALAR_U32, 1, false};
        return true;
    }
    if (!operation->only_width || __builtin_popcount(operation->scalars) != 1)
        return false;
    *type = (ValueType){(Scalar)__builtin_ctz(operation->scalars), operation->only_width, false};
    return true;
}

bool operation_takes_scalar(const Operation *operation, Scalar scalar)
{
    return operation->scalars ? operation->scalars & SCALAR_BIT(scalar) : scalar == SCALAR_U32;
}

bool operation_takes_width(const Operation *operation, ValueType type)
{
    unsigned only = operation->scalars ? operation->only_width : 1;
    return only ? only == type.width && !type.matrix : !type.matrix || operation->translation;
}

ValueType result_type(ResultKind result, ValueType operand)
{
    switch (result) {
    case RESULT_BOOL:
        return (ValueType){SCALAR_BOOL, 1, false};
    case RESULT_BOOLS:
        return (ValueType){SCALAR_BOOL, operand.width, operand.matrix};
    case RESULT_UINT:
        return (ValueType){SCALAR_U32, 1, false};
    case RESULT_BALLOT:
        return (ValueType){SCALAR_U32, 4, false};
    default:
        return operand;
    }
}
