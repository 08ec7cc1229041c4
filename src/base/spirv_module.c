/* The layout is that of SPIR-V 1.6, sections 2.3 and 2.4. */
#define SPV_ENABLE_UTILITY_CODE
#include "base/spirv_module.h"

/* The header's definition is an inline one. */
extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { GREATEST_BOUND = 0x3fffff }; /* SPIR-V 2.17, Universal Limits */

uint32_t spirv_version(Spirv spirv)
{
    bool has_header = spirv.count >= SPIRV_HEADER_WORDS && spirv.words[0] == SpvMagicNumber;
    return has_header ? spirv.words[SPIRV_VERSION_WORD] : 0;
}

bool spirv_gives_value(SpvOp code)
{
    bool has_result, has_type;
    SpvHasResultAndType(code, &has_result, &has_type);
    return has_type;
}

static bool count_ops(Spirv spirv, size_t *count, Error *error)
{
    *count = 0;
    for (size_t at = SPIRV_HEADER_WORDS, length; at < spirv.count; at += length, ++*count) {
        length = spirv.words[at] >> SpvWordCountShift;
        if (length == 0 || length > spirv.count - at)
            return error_set(error, "the instruction at word %zu %s", at,
                             length ? "runs past the module's end" : "has no length");
    }
    return true;
}

/* These two return what is wrong with the instruction, or NULL. */
static const char *define(SpirvModule *module, SpirvOp *op)
{
    bool has_result, has_type;
    SpvHasResultAndType(op->code, &has_result, &has_type);
    op->type = has_type ? spirv_word(op, 1) : 0;
    if (has_type && (op->type == 0 || op->type >= module->bound))
        return "lacks a type within the id bound";
    if (!has_result)
        return NULL;
    op->id = spirv_word(op, has_type ? 2 : 1);
    if (op->id == 0 || op->id >= module->bound)
        return "lacks a result within the id bound";
    if (module->definitions[op->id])
        return "defines an id again";
    module->definitions[op->id] = op;
    return NULL;
}

static const char *place(SpirvOp *op, const SpirvOp *previous)
{
    if (previous && previous->code != SpvOpFunctionEnd) {
        op->function = previous->function;
        op->block = previous->block;
    }
    if (op->code == SpvOpFunction && op->function)
        return "starts a function inside another";
    if ((op->code == SpvOpLabel || op->code == SpvOpFunctionEnd) && !op->function)
        return "stands outside any function";
    if (op->code == SpvOpFunction)
        op->function = op;
    else if (op->code == SpvOpLabel)
        op->block = op;
    return NULL;
}

static bool read_ops(SpirvModule *module, Error *error)
{
    const SpirvOp *previous = NULL;
    size_t at = SPIRV_HEADER_WORDS;
    FOR_EACH_OP (op, module) {
        const uint32_t *words = module->original.words + at;
        *op = (SpirvOp){*words & SpvOpCodeMask, *words >> SpvWordCountShift, words};
        const char *problem = define(module, op);
        if (problem || (problem = place(op, previous)))
            return error_set(error, "the instruction at word %zu %s", at, problem);
        at += op->count;
        previous = op;
    }
    return !previous || !previous->function || previous->code == SpvOpFunctionEnd ||
           error_set(error, "the module ends inside a function");
}

static bool check_header(Spirv spirv, Error *error)
{
    if (!spirv_version(spirv))
        return error_set(error, "it is not SPIR-V");
    return spirv.words[SPIRV_BOUND_WORD] <= GREATEST_BOUND ||
           error_set(error, "the id bound is above SPIR-V's limit of %d", GREATEST_BOUND);
}

SpirvModule *spirv_parse(Arena *arena, Spirv spirv, Error *error)
{
    size_t count;
    if (!check_header(spirv, error) || !count_ops(spirv, &count, error))
        return NULL;
    SpirvModule *module = ARENA_NEW(arena, SpirvModule, 1);
    SpirvOp *ops = ARENA_NEW(arena, SpirvOp, count + 1);
    uint32_t bound = spirv.words[SPIRV_BOUND_WORD];
    *module = (SpirvModule){
        arena, spirv, ops, ops + count, ARENA_NEW(arena, SpirvOp *, bound), bound, MAX(bound, 1u)};
    return read_ops(module, error) ? module : NULL;
}

const char *spirv_string(const SpirvOp *op, unsigned index)
{
    bool ends =
        index < op->count && memchr(op->words + index, 0, (op->count - index) * sizeof *op->words);
    return ends ? (const char *)(op->words + index) : "";
}

const SpirvOp *spirv_definition(const SpirvModule *module, uint32_t id)
{
    return id < module->bound && module->definitions[id] ? module->definitions[id] : module->end;
}

SpirvOp *spirv_first_block(SpirvOp *function)
{
    while (function->code != SpvOpLabel)
        function++;
    return function;
}

SpirvOp *spirv_find(const SpirvModule *module, SpvOp code)
{
    FOR_EACH_OP (op, module)
        if (op->code == code)
            return op;
    return NULL;
}

static Scalar scalar_declared_by(const SpirvOp *op)
{
    switch (op->code) {
    case SpvOpTypeBool:
        return SCALAR_BOOL;
    case SpvOpTypeInt:
        if (spirv_word(op, 3) > 1)
            return SCALAR_COUNT;
        return scalar_of(spirv_word(op, 3) ? KIND_SIGNED : KIND_UNSIGNED, spirv_word(op, 2));
    case SpvOpTypeFloat:
        /* A further word names an encoding other than IEEE 754's. */
        return op->count == 3 ? scalar_of(KIND_FLOAT, spirv_word(op, 2)) : SCALAR_COUNT;
    default:
        return SCALAR_COUNT;
    }
}

bool spirv_value_type(const SpirvModule *module, uint32_t type_id, ValueType *type)
{
    const SpirvOp *op = spirv_definition(module, type_id);
    bool vector = op->code == SpvOpTypeVector;
    unsigned width = vector ? spirv_word(op, 3) : 1;
    Scalar scalar = scalar_declared_by(vector ? spirv_definition(module, spirv_word(op, 2)) : op);
    if (scalar == SCALAR_COUNT || (vector && (width < 2 || width > MAX_COMPONENTS)))
        return false;
    *type = (ValueType){scalar, width, false};
    return true;
}

bool spirv_has_group_operation(SpvOp code)
{
    return (code >= SpvOpGroupNonUniformIAdd && code <= SpvOpGroupNonUniformLogicalXor) ||
           (code >= SpvOpGroupIAdd && code <= SpvOpGroupSMax) ||
           (code >= SpvOpGroupIAddNonUniformAMD && code <= SpvOpGroupSMaxNonUniformAMD) ||
           code == SpvOpGroupNonUniformBallotBitCount;
}
