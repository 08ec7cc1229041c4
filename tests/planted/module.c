#define SPV_ENABLE_UTILITY_CODE
#include "module.h"

#include "base/text.h"

#include <stdio.h>
#include <strings.h>

/* From libspirv.h, which defines a constant, so that only one C file of a program can include it.
 */
const char *spvOpcodeString(uint32_t opcode);
/* The header's definition is an inline one. */
extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { HEADER_WORDS = 5, BOUND_WORD = 3, OPCODE_LIMIT = 1 << 13, MAX_NESTING = 64 };

const char *opcode_name(SpvOp code)
{
    static char names[OPCODE_LIMIT][48];
    char *name = names[code % OPCODE_LIMIT];
    if (!*name) {
        const char *full = spvOpcodeString(code), *rest = after_prefix(full, "GroupNonUniform");
        snprintf(name, sizeof *names, "%s%s", rest ? "Subgroup" : "", rest ? rest : full);
    }
    return name;
}

SpvOp opcode_named(const char *name)
{
    for (SpvOp code = 0; code <= SpvOpGroupSMaxNonUniformAMD; code++) {
        bool has_result, has_type;
        SpvHasResultAndType(code, &has_result, &has_type);
        if (has_type && strcasecmp(opcode_name(code), name) == 0)
            return code;
    }
    return SpvOpNop;
}

/* Where a walk through a function stands. Structured control flow lists a construct's blocks
 * between its header and its merge block. */
typedef struct {
    Op place;
    const Op *headers[MAX_NESTING];
    unsigned depth;
} Walk;

static const char *construct_name(const Op *merge)
{
    return merge->code == SpvOpLoopMerge ? "loop" : merge[1].code == SpvOpSwitch ? "switch" : "if";
}

static void enter_block(Arena *arena, Walk *walk, Op *label)
{
    Op *place = &walk->place;
    place->block = label;
    for (unsigned level = 0; level < walk->depth; level++) {
        const Op *merge = walk->headers[level];
        if (merge->words[1] == label->id) {
            place->within = merge->within;
            place->innermost_loop = merge->innermost_loop;
            place->after = construct_name(merge);
            walk->depth = level;
        } else if (merge->code == SpvOpSelectionMerge && merge[1].code == SpvOpBranchConditional &&
                   merge[1].words[3] == label->id) {
            place->within = arena_printf(arena, "%selse/", merge->within);
        }
    }
}

static void locate(Arena *arena, Walk *walk, Op *op)
{
    Op *place = &walk->place;
    if (op->code == SpvOpFunction)
        *walk = (Walk){{.function = op, .within = "", .after = ""}};
    else if (op->code == SpvOpLabel)
        enter_block(arena, walk, op);
    op->function = place->function;
    op->block = place->block;
    op->within = place->within;
    op->after = place->after;
    op->innermost_loop = place->innermost_loop;
    if ((op->code == SpvOpLoopMerge || op->code == SpvOpSelectionMerge) &&
        walk->depth < MAX_NESTING) {
        walk->headers[walk->depth++] = op;
        place->within = arena_printf(arena, "%s%s/", place->within, construct_name(op));
        place->innermost_loop = op->code == SpvOpLoopMerge ? op : place->innermost_loop;
    }
}

Module *module_parse(Arena *arena, Spirv spirv)
{
    size_t count = 0;
    for (size_t at = HEADER_WORDS; at < spirv.count; at += spirv.words[at] >> SpvWordCountShift)
        count++;
    Module *module = ARENA_NEW(arena, Module, 1);
    Op *ops = ARENA_NEW(arena, Op, count);
    uint32_t bound = spirv.words[BOUND_WORD];
    *module = (Module){arena, spirv, ops, ops + count, ARENA_NEW(arena, Op *, bound), bound};
    const uint32_t *words = spirv.words + HEADER_WORDS;
    FOR_EACH_OP (op, module) {
        *op = (Op){*words & SpvOpCodeMask, words, *words >> SpvWordCountShift};
        bool has_result, has_type;
        SpvHasResultAndType(op->code, &has_result, &has_type);
        op->type = has_type ? words[1] : 0;
        op->id = has_result ? words[1 + has_type] : 0;
        module->definitions[op->id] = op;
        words += op->count;
    }
    Walk walk = {0};
    FOR_EACH_OP (op, module)
        locate(arena, &walk, op);
    return module;
}

static void append(Arena *arena, Spirv *to, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *ARENA_PUSH(arena, to->words, to->count) = words[i];
}

Spirv module_assemble(const Module *module)
{
    Spirv spirv = {0};
    append(module->arena, &spirv, module->original.words, HEADER_WORDS);
    spirv.words[BOUND_WORD] = module->next_id;
    FOR_EACH_OP (op, module) {
        append(module->arena, &spirv, op->before.words, op->before.count);
        append(module->arena, &spirv, op->words, op->dropped ? 0 : op->count);
    }
    return spirv;
}

Op *module_find(const Module *module, SpvOp code)
{
    FOR_EACH_OP (op, module)
        if (op->code == code)
            return op;
    return NULL;
}

Op *block_end(Op *op)
{
    while (op[1].code != SpvOpLabel && op[1].code != SpvOpFunctionEnd)
        op++;
    return op - (op[-1].code == SpvOpLoopMerge || op[-1].code == SpvOpSelectionMerge);
}

bool module_value_type(const Module *module, uint32_t type_id, ValueType *type)
{
    const Op *op = module->definitions[type_id];
    *type = (ValueType){SCALAR_BOOL, 1};
    if (op->code == SpvOpTypeVector) {
        type->width = op->words[3];
        op = module->definitions[op->words[2]];
    }
    if (op->code != SpvOpTypeInt && op->code != SpvOpTypeFloat)
        return op->code == SpvOpTypeBool;
    ScalarKind kind = op->code == SpvOpTypeFloat ? KIND_FLOAT
                      : op->words[3]             ? KIND_SIGNED
                                                 : KIND_UNSIGNED;
    while (scalar_info[type->scalar].kind != kind || scalar_info[type->scalar].bits != op->words[2])
        type->scalar--;
    return true;
}

void module_insert(Module *module, Op *before, SpvOp code, Spirv operands)
{
    uint32_t head = (uint32_t)(operands.count + 1) << SpvWordCountShift | code;
    append(module->arena, &before->before, &head, 1);
    append(module->arena, &before->before, operands.words, operands.count);
}

/* Declaring one twice does no harm. */
void module_require(Module *module, SpvCapability capability)
{
    Spirv added = module->ops->before;
    for (size_t i = 1; i < added.count; i += 2)
        if (added.words[i] == capability)
            return;
    module_insert(module, module->ops, SpvOpCapability, LIST(capability));
}

/* The id of the instruction among `words` that equals `wanted` in all else, or 0. */
static uint32_t find_declaration(const uint32_t *words, const uint32_t *end, Spirv wanted,
                                 size_t id_word)
{
    for (; words < end; words += *words >> SpvWordCountShift) {
        size_t same = 0;
        while (same < wanted.count && (same == id_word || words[same] == wanted.words[same]))
            same++;
        if (same == wanted.count)
            return words[id_word];
    }
    return 0;
}

uint32_t module_declare(Module *module, SpvOp code, uint32_t type_id, Spirv operands)
{
    Spirv all = {0};
    append(module->arena, &all, &type_id, type_id != 0);
    append(module->arena, &all, &module->next_id, 1);
    append(module->arena, &all, operands.words, operands.count);
    Op scratch = {0}, *code_start = module_find(module, SpvOpFunction);
    module_insert(module, &scratch, code, all);
    size_t id_word = type_id ? 2 : 1;
    Spirv added = code_start->before;
    uint32_t id = find_declaration(module->ops->words, code_start->words, scratch.before, id_word);
    if (!id && added.count)
        id = find_declaration(added.words, added.words + added.count, scratch.before, id_word);
    if (id)
        return id;
    module_insert(module, code_start, code, all);
    return module->next_id++;
}

uint32_t module_type_id(Module *module, ValueType type)
{
    static const SpvCapability capabilities[SCALAR_COUNT] = {
        [SCALAR_I8] = SpvCapabilityInt8,     [SCALAR_U8] = SpvCapabilityInt8,
        [SCALAR_I16] = SpvCapabilityInt16,   [SCALAR_U16] = SpvCapabilityInt16,
        [SCALAR_I64] = SpvCapabilityInt64,   [SCALAR_U64] = SpvCapabilityInt64,
        [SCALAR_F16] = SpvCapabilityFloat16, [SCALAR_F64] = SpvCapabilityFloat64};
    const ScalarInfo *info = &scalar_info[type.scalar];
    if (type.width > 1)
        return module_declare(
            module, SpvOpTypeVector, 0,
            LIST(module_type_id(module, (ValueType){type.scalar, 1}), type.width));
    if (capabilities[type.scalar])
        module_require(module, capabilities[type.scalar]);
    if (info->kind == KIND_BOOL)
        return module_declare(module, SpvOpTypeBool, 0, (Spirv){0});
    if (info->kind == KIND_FLOAT)
        return module_declare(module, SpvOpTypeFloat, 0, LIST(info->bits));
    return module_declare(module, SpvOpTypeInt, 0, LIST(info->bits, info->kind == KIND_SIGNED));
}
