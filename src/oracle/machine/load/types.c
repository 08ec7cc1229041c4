/* Types, with the layout that their decorations give, or else a natural one. */
#include "oracle/machine/load/loader.h"

enum { MAX_TYPE_DEPTH = 64, MAX_TYPE_SIZE = 1 << 30 };

static uint32_t bounded(Loader *loader, uint64_t amount)
{
    if (amount > MAX_TYPE_SIZE)
        refuse(loader, "declares a type that is too large for the oracle");
    return loader->failed ? 0 : (uint32_t)amount;
}

static unsigned natural_alignment(const ShaderType *type)
{
    while (type->kind == SHADER_ARRAY)
        type = type->element;
    return type->kind == SHADER_STRUCT ? 8 : scalar_info[type->scalar].bytes;
}

static ShaderType sequence_of(Loader *loader, ShaderTypeKind kind, const ShaderType *element,
                              uint64_t count, uint64_t stride)
{
    ShaderType type = {kind, element->scalar, bounded(loader, count), bounded(loader, stride),
                       .element = element};
    if (!stride)
        type.stride = (uint32_t)round_up(MAX(element->size, 1u), natural_alignment(element));
    type.size = bounded(loader, count ? (type.count - 1ull) * type.stride + element->size : 0);
    type.scalar_count = bounded(loader, (uint64_t)type.count * element->scalar_count);
    return type;
}

static const ShaderType *keep(Loader *loader, ShaderType type)
{
    return arena_copy(loader->arena, &type, 1, sizeof type);
}

/* A matrix's layout is a decoration of the member that it is in. */
static const ShaderType *with_matrix_layout(Loader *loader, const ShaderType *type, uint32_t stride,
                                            bool row_major)
{
    if (type->kind == SHADER_ARRAY) {
        const ShaderType *element = with_matrix_layout(loader, type->element, stride, row_major);
        return keep(loader, sequence_of(loader, SHADER_ARRAY, element, type->count, type->stride));
    }
    if (type->kind != SHADER_MATRIX)
        return type;
    const ShaderType *column = type->element;
    if (row_major) {
        column = keep(loader,
                      sequence_of(loader, SHADER_VECTOR, column->element, column->count, stride));
        stride = column->element->size;
    }
    return keep(loader, sequence_of(loader, SHADER_MATRIX, column, type->count, stride));
}

/* A part passes on its depth, and any reason to refuse it. */
static const ShaderType *part_named(Loader *loader, IdInfo *whole, uint32_t id)
{
    const IdInfo *part = id_info(loader, id);
    whole->depth = MAX(whole->depth, part->depth + 1);
    whole->refusal = whole->refusal ? whole->refusal : part->refusal;
    if (!part->depth || part == whole || whole->depth > MAX_TYPE_DEPTH)
        refuse_as_invalid(loader);
    return type_named(loader, loader->failed ? 0 : id);
}

static ShaderType read_struct(Loader *loader, const SpirvOp *op, IdInfo *info)
{
    ShaderMember *members = ARENA_NEW(loader->arena, ShaderMember, op->count - 2);
    ShaderType type = {SHADER_STRUCT, .count = op->count - 2, .members = members};
    for (uint32_t i = 0; i < type.count; i++) {
        const ShaderType *part = part_named(loader, info, op->words[i + 2]);
        uint32_t stride, offset = (uint32_t)round_up(type.size, natural_alignment(part));
        if (find_decoration(loader, op->id, i, SpvDecorationMatrixStride, &stride))
            part =
                with_matrix_layout(loader, part, stride,
                                   find_decoration(loader, op->id, i, SpvDecorationRowMajor, NULL));
        find_decoration(loader, op->id, i, SpvDecorationOffset, &offset);
        members[i] =
            (ShaderMember){member_name(loader, op->id, i), offset, part, type.scalar_count};
        type.size = bounded(loader, MAX(type.size, (uint64_t)offset + part->size));
        type.scalar_count = bounded(loader, (uint64_t)type.scalar_count + part->scalar_count);
        info->coherent |= id_info(loader, op->words[i + 2])->coherent ||
                          find_decoration(loader, op->id, i, SpvDecorationCoherent, NULL) ||
                          find_decoration(loader, op->id, i, SpvDecorationVolatile, NULL);
    }
    return type;
}

static ShaderType read_vector(Loader *loader, const SpirvOp *op, IdInfo *info)
{
    bool matrix = op->code == SpvOpTypeMatrix;
    const ShaderType *element = part_named(loader, info, spirv_word(op, 2));
    uint32_t count = spirv_word(op, 3);
    if (count < 2 || count > MAX_COMPONENTS)
        info->refusal = "a vector of more than four components";
    else if (!info->refusal && element->kind != (matrix ? SHADER_VECTOR : SHADER_SCALAR))
        refuse_as_invalid(loader);
    if (info->refusal || loader->failed)
        return (ShaderType){SHADER_OPAQUE};
    return sequence_of(loader, matrix ? SHADER_MATRIX : SHADER_VECTOR, element, count, 0);
}

static ShaderType read_array(Loader *loader, const SpirvOp *op, IdInfo *info)
{
    const ShaderType *element = part_named(loader, info, spirv_word(op, 2));
    uint64_t count = op->code == SpvOpTypeArray ? constant_operand(loader, op, 3) : 0;
    uint32_t stride = 0;
    if (op->code == SpvOpTypeArray && !count)
        refuse(loader, "declares an array of no elements");
    find_decoration(loader, op->id, NO_MEMBER, SpvDecorationArrayStride, &stride);
    info->coherent = id_info(loader, spirv_word(op, 2))->coherent;
    return sequence_of(loader, SHADER_ARRAY, element, count, stride);
}

static ShaderType read_scalar(Loader *loader, const SpirvOp *op, IdInfo *info)
{
    ValueType value;
    if (spirv_value_type(loader->module, op->id, &value))
        return (ShaderType){SHADER_SCALAR, value.scalar, .size = scalar_info[value.scalar].bytes,
                            .scalar_count = 1};
    info->refusal = "a number format other than the usual integers and IEEE floats";
    return (ShaderType){SHADER_OPAQUE};
}

/* Its `stride` is for OpPtrAccessChain. */
static ShaderType pointer_to(Loader *loader, uint32_t id, const ShaderType *target,
                             uint32_t storage)
{
    ShaderType type = {SHADER_POINTER,    SCALAR_U64,        .size = 8,
                       .scalar_count = 1, .element = target, .storage = storage};
    find_decoration(loader, id, NO_MEMBER, SpvDecorationArrayStride, &type.stride);
    return type;
}

static const char *opaque_name(SpvOp code)
{
    switch (code) {
    case SpvOpTypeImage:
    case SpvOpTypeSampledImage:
        return "an image";
    case SpvOpTypeSampler:
        return "a sampler";
    case SpvOpTypeRayQueryKHR:
        return "a ray query";
    case SpvOpTypeAccelerationStructureKHR:
        return "an acceleration structure";
    case SpvOpTypeCooperativeMatrixNV:
        return "a cooperative matrix";
    default:
        return NULL;
    }
}

static bool read_type(Loader *loader, const SpirvOp *op, IdInfo *info, ShaderType *type)
{
    switch (op->code) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        *type = read_scalar(loader, op, info);
        return true;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        *type = read_vector(loader, op, info);
        return true;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        *type = read_array(loader, op, info);
        return true;
    case SpvOpTypeStruct:
        *type = read_struct(loader, op, info);
        return true;
    case SpvOpTypePointer:
        *type =
            pointer_to(loader, op->id, type_named(loader, spirv_word(op, 3)), spirv_word(op, 2));
        info->refusal = id_info(loader, spirv_word(op, 3))->refusal;
        info->coherent = id_info(loader, spirv_word(op, 3))->coherent;
        return true;
    default:
        *type = (ShaderType){SHADER_OPAQUE};
        if (opaque_name(op->code))
            info->refusal = opaque_name(op->code);
        return opaque_name(op->code) || op->code == SpvOpTypeVoid || op->code == SpvOpTypeFunction;
    }
}

bool decode_type(Loader *loader, const SpirvOp *op)
{
    bool forward = op->code == SpvOpTypeForwardPointer;
    uint32_t id = forward ? spirv_word(op, 1) : op->id;
    IdInfo *info = id_info(loader, id);
    ShaderType type;
    if (forward &&
        (info->depth || spirv_definition(loader->module, id)->code != SpvOpTypePointer)) {
        refuse_as_invalid(loader);
        return true;
    }
    if (forward)
        type = pointer_to(loader, id, type_named(loader, 0), spirv_word(op, 2));
    else if (!read_type(loader, op, info, &type))
        return false;
    /* Types declared since a forward pointer already refer to it. */
    if (info->type)
        *(ShaderType *)info->type = type;
    else
        info->type = keep(loader, type);
    info->depth = MAX(info->depth, 1u);
    return true;
}
