#include "oracle/machine/load/loader.h"

#include <stdlib.h>

enum { MAX_REGISTERS = 1 << 20, MAX_MICRO_OPS = 1 << 20 };

static const ShaderType opaque_type = {SHADER_OPAQUE};
static const uint32_t no_registers[1];
static const IdInfo no_value = {&opaque_type, no_registers, &opaque_type};

void refuse(Loader *loader, const char *format, ...)
{
    if (loader->failed)
        return;
    loader->failed = true;
    va_list arguments;
    va_start(arguments, format);
    char *text = xvasprintf(format, arguments);
    va_end(arguments);
    if (loader->op)
        error_set(loader->error, "%s %s",
                  site_name(loader->machine, (uint32_t)(loader->op - loader->module->ops)).text,
                  text);
    else
        error_set(loader->error, "%s", text);
    free(text);
}

void refuse_as_invalid(Loader *loader)
{
    refuse(loader, loader->op ? "is not valid SPIR-V" : "the module is not valid SPIR-V");
}

static void refuse_as_too_large(Loader *loader)
{
    refuse(loader, "%s too large for the oracle",
           loader->op ? "makes the shader" : "the shader is");
}

bool spend(Loader *loader, uint64_t work)
{
    if (work > loader->work_left)
        refuse_as_too_large(loader);
    else
        loader->work_left -= work;
    return !loader->failed;
}

IdInfo *id_info(const Loader *loader, uint32_t id)
{
    return &loader->ids[spirv_definition(loader->module, id) - loader->module->ops];
}

/* OpDecorate, OpMemberDecorate and OpMemberName. */
struct DecorationLink {
    const SpirvOp *op;
    struct DecorationLink *next;
};

void index_decoration(Loader *loader, const SpirvOp *op)
{
    IdInfo *target = id_info(loader, spirv_word(op, 1));
    struct DecorationLink link = {op, target->decorations};
    target->decorations = arena_copy(&loader->scratch, &link, 1, sizeof link);
}

bool find_decoration(Loader *loader, uint32_t id, int64_t member, SpvDecoration decoration,
                     uint32_t *operand)
{
    unsigned at = member == NO_MEMBER ? 2 : 3;
    const struct DecorationLink *link = id_info(loader, id)->decorations;
    for (; link && spend(loader, 1); link = link->next) {
        const SpirvOp *op = link->op;
        bool applies = member == NO_MEMBER
                           ? op->code == SpvOpDecorate
                           : op->code == SpvOpMemberDecorate && spirv_word(op, 2) == member;
        if (applies && spirv_word(op, at) == decoration) {
            if (operand)
                *operand = spirv_word(op, at + 1);
            return true;
        }
    }
    return false;
}

const char *member_name(Loader *loader, uint32_t id, uint32_t member)
{
    const struct DecorationLink *link = id_info(loader, id)->decorations;
    for (; link && spend(loader, 1); link = link->next)
        if (link->op->code == SpvOpMemberName && spirv_word(link->op, 2) == member)
            return spirv_string(link->op, 3);
    return "";
}

const ShaderType *type_named(Loader *loader, uint32_t id)
{
    const IdInfo *info = id_info(loader, id);
    return info->depth ? info->type : &opaque_type;
}

const IdInfo *value_named(Loader *loader, uint32_t id)
{
    IdInfo *info = id_info(loader, id);
    if (info->refusal)
        refuse(loader, "uses %s, which the oracle doesn't run", info->refusal);
    else if (!info->registers || info->queued)
        refuse_as_invalid(loader);
    if (loader->failed)
        return &no_value;
    info->used = true;
    if (info->root)
        use_variable(loader, info);
    return info;
}

const IdInfo *operand(Loader *loader, const SpirvOp *op, unsigned word)
{
    return value_named(loader, spirv_word(op, word));
}

uint32_t register_of(Loader *loader, const IdInfo *value, uint32_t index)
{
    if (scalars_in(value) == 1 || index < scalars_in(value))
        return value->registers[scalars_in(value) == 1 ? 0 : index];
    refuse_as_invalid(loader);
    return 0;
}

uint64_t constant_operand(Loader *loader, const SpirvOp *op, unsigned word)
{
    uint32_t index = register_of(loader, operand(loader, op, word), 0);
    if (!is_constant(loader, index))
        refuse(loader, "needs a constant where it has none");
    return constant_in(loader, index);
}

uint32_t new_registers(Loader *loader, uint32_t count)
{
    Machine *machine = loader->machine;
    size_t first = machine->register_count;
    if (first + count > MAX_REGISTERS)
        refuse_as_too_large(loader);
    if (loader->failed)
        return 0;
    while (count--)
        (void)ARENA_PUSH(&loader->scratch, machine->registers, machine->register_count);
    return (uint32_t)first;
}

uint32_t constant_register(Loader *loader, uint64_t bits)
{
    uint32_t index = bits ? new_registers(loader, 1) : 0;
    if (index)
        loader->machine->registers[index] = (RegisterStart){true, bits};
    return index;
}

NewValue define_result(Loader *loader, const SpirvOp *op)
{
    const ShaderType *type = type_named(loader, op->type);
    const char *refusal = id_info(loader, op->type)->refusal;
    if (refusal)
        refuse(loader, "uses %s, which the oracle doesn't run", refusal);
    if (!op->id)
        refuse_as_invalid(loader);
    if (!spend(loader, type->scalar_count))
        type = &opaque_type;
    /* A few more, so that an instruction of a fixed shape can fill them before that is checked. */
    uint32_t *registers =
        ARENA_NEW(&loader->scratch, uint32_t, type->scalar_count + 2 * MAX_COMPONENTS);
    IdInfo *info = id_info(loader, op->id);
    info->type = type;
    info->registers = registers;
    info->target = type->kind == SHADER_POINTER ? type->element : &opaque_type;
    return (NewValue){type, registers, type->scalar_count};
}

NewValue define_fresh_result(Loader *loader, const SpirvOp *op)
{
    NewValue value = define_result(loader, op);
    uint32_t first = new_registers(loader, value.count);
    for (uint32_t i = 0; i < value.count && !loader->failed; i++)
        value.registers[i] = first + i;
    return value;
}

void emit(Loader *loader, MicroOp op)
{
    Machine *machine = loader->machine;
    if (machine->op_count == MAX_MICRO_OPS)
        refuse_as_too_large(loader);
    op.site = loader->op ? (uint32_t)(loader->op - loader->module->ops) : 0;
    if (!loader->failed)
        *ARENA_PUSH(&loader->scratch, machine->ops, machine->op_count) = op;
}

uint32_t emit_value(Loader *loader, MicroOp op)
{
    op.out = new_registers(loader, 1);
    emit(loader, op);
    return op.out;
}
