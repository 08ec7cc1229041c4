/* Each kind of declaration goes where SPIR-V 2.4, Logical Layout, wants it. */
#include "base/spirv_module.h"

void spirv_append(Arena *arena, Spirv *to, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *ARENA_PUSH(arena, to->words, to->count) = words[i];
}

static uint32_t first_word(SpvOp code, Spirv operands)
{
    return (uint32_t)(operands.count + 1) << SpvWordCountShift | code;
}

void spirv_insert(SpirvModule *module, SpirvOp *before, SpvOp code, Spirv operands)
{
    spirv_append(module->arena, &before->before, &(uint32_t){first_word(code, operands)}, 1);
    spirv_append(module->arena, &before->before, operands.words, operands.count);
}

uint32_t spirv_emit(SpirvModule *module, SpirvOp *before, SpvOp code, uint32_t type_id,
                    Spirv operands)
{
    Spirv all = {0};
    spirv_append(module->arena, &all, &type_id, type_id != 0);
    spirv_append(module->arena, &all, &module->next_id, 1);
    spirv_append(module->arena, &all, operands.words, operands.count);
    spirv_insert(module, before, code, all);
    return module->next_id++;
}

Spirv spirv_copy_operands(SpirvModule *module, const SpirvOp *op)
{
    Spirv operands = {0};
    for (unsigned i = 1; i < op->count; i++)
        spirv_append(module->arena, &operands, op->words + i, 1);
    return operands;
}

static bool matches(const uint32_t *words, SpvOp code, Spirv operands, size_t open_word)
{
    if (words[0] != first_word(code, operands))
        return false;
    for (size_t i = 1; i <= operands.count; i++)
        if (i != open_word && words[i] != operands.words[i - 1])
            return false;
    return true;
}

/* The words of such an instruction before the functions, original or inserted, or NULL. Its word
 * number `open_word` may be anything. */
static const uint32_t *find_declaration(const SpirvModule *module, SpvOp code, Spirv operands,
                                        size_t open_word)
{
    for (const SpirvOp *op = module->ops;; op++) {
        const Spirv *added = &op->before;
        for (size_t at = 0; at < added->count; at += added->words[at] >> SpvWordCountShift)
            if (matches(added->words + at, code, operands, open_word))
                return added->words + at;
        if (op == module->end || op->function)
            return NULL;
        if (!op->dropped && matches(op->words, code, operands, open_word))
            return op->words;
    }
}

static SpirvOp *after_capabilities(const SpirvModule *module)
{
    SpirvOp *op = module->ops;
    while (op->code == SpvOpCapability)
        op++;
    return op;
}

void spirv_add_capability(SpirvModule *module, SpvCapability capability)
{
    if (find_declaration(module, SpvOpCapability, SPIRV_WORDS(capability), 0))
        return;
    /* It must precede any extension that was added at the same place. */
    SpirvOp *place = after_capabilities(module);
    Spirv added = place->before;
    place->before = (Spirv){0};
    spirv_insert(module, place, SpvOpCapability, SPIRV_WORDS(capability));
    spirv_append(module->arena, &place->before, added.words, added.count);
}

void spirv_add_extension(SpirvModule *module, const char *name)
{
    size_t length = strlen(name), count = length / sizeof(uint32_t) + 1;
    Spirv operands = {ARENA_NEW(module->arena, uint32_t, count), count};
    memcpy(operands.words, name, length + 1);
    if (!find_declaration(module, SpvOpExtension, operands, 0))
        spirv_insert(module, after_capabilities(module), SpvOpExtension, operands);
}

void spirv_add_execution_mode(SpirvModule *module, const ExecutionMode *mode)
{
    SpirvOp *entry_point = spirv_find(module, SpvOpEntryPoint);
    if (!entry_point)
        return;
    while (entry_point[1].code == SpvOpEntryPoint)
        entry_point++;
    if (mode->capability)
        spirv_add_capability(module, mode->capability);
    spirv_add_extension(module, mode->extension);
    Spirv operands = SPIRV_WORDS(spirv_word(entry_point, 2), mode->mode, mode->operand);
    operands.count -= mode->operand == 0;
    if (!find_declaration(module, SpvOpExecutionMode, operands, 0))
        spirv_insert(module, entry_point + 1, SpvOpExecutionMode, operands);
}

uint32_t spirv_declare(SpirvModule *module, SpvOp code, uint32_t type_id, Spirv operands)
{
    Spirv all = {0};
    spirv_append(module->arena, &all, &type_id, type_id != 0);
    spirv_append(module->arena, &all, &module->next_id, 1);
    size_t id_word = all.count;
    spirv_append(module->arena, &all, operands.words, operands.count);
    const uint32_t *found = find_declaration(module, code, all, id_word);
    if (found)
        return found[id_word];
    SpirvOp *function = spirv_find(module, SpvOpFunction);
    spirv_insert(module, function ? function : module->end, code, all);
    return module->next_id++;
}

uint32_t spirv_type_id(SpirvModule *module, ValueType type)
{
    const ScalarInfo *info = &scalar_info[type.scalar];
    if (type.width > 1)
        return spirv_declare(
            module, SpvOpTypeVector, 0,
            SPIRV_WORDS(spirv_type_id(module, (ValueType){type.scalar, 1}), type.width));
    for (FeatureSet needs = info->needs; needs; needs &= needs - 1)
        if (feature_info[first_feature(needs)].capability)
            spirv_add_capability(module, feature_info[first_feature(needs)].capability);
    if (info->kind == KIND_BOOL)
        return spirv_declare(module, SpvOpTypeBool, 0, (Spirv){0});
    if (info->kind == KIND_FLOAT)
        return spirv_declare(module, SpvOpTypeFloat, 0, SPIRV_WORDS(info->bits));
    return spirv_declare(module, SpvOpTypeInt, 0,
                         SPIRV_WORDS(info->bits, info->kind == KIND_SIGNED));
}

uint32_t spirv_number(SpirvModule *module, uint32_t value)
{
    return spirv_declare(module, SpvOpConstant, spirv_type_id(module, (ValueType){SCALAR_U32, 1}),
                         SPIRV_WORDS(value));
}

static void copy_words(Spirv *to, const uint32_t *words, size_t count)
{
    if (count)
        memcpy(to->words + to->count, words, count * sizeof *words);
    to->count += count;
}

Spirv spirv_assemble(const SpirvModule *module)
{
    size_t room = module->original.count;
    for (const SpirvOp *op = module->ops; op <= module->end; op++)
        room += op->before.count;
    Spirv spirv = {ARENA_NEW(module->arena, uint32_t, room), 0};
    copy_words(&spirv, module->original.words, SPIRV_HEADER_WORDS);
    spirv.words[SPIRV_BOUND_WORD] = module->next_id;
    for (const SpirvOp *op = module->ops; op <= module->end; op++) {
        copy_words(&spirv, op->before.words, op->before.count);
        copy_words(&spirv, op->words, op->dropped ? 0 : op->count);
    }
    return spirv;
}
