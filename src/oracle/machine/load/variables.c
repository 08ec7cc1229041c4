/* Variables, and the interface that they make. */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/workgroup.h"

#include <stdlib.h>

enum { MAX_DESCRIPTORS = 1024 };

static uint32_t add_variable(Loader *loader, const SpirvOp *op, MachineVariable variable)
{
    Machine *machine = loader->machine;
    size_t count = machine->variable_count;
    const char *name = id_info(loader, loader->op->id)->name;
    variable.name = name && *name ? name : arena_printf(loader->arena, "%%%u", loader->op->id);
    *ARENA_PUSH(&loader->scratch, loader->variables, count) = (VariableInfo){.declaration = op};
    *ARENA_PUSH(loader->arena, machine->variables, machine->variable_count) = variable;
    spend(loader, 16);
    return (uint32_t)count - 1;
}

static uint32_t add_private(Loader *loader, const SpirvOp *op, const ShaderType *type)
{
    uint32_t count = type->scalar_count, first = new_registers(loader, count);
    loader->machine->interface.private_scalars += count;
    if (op->count > 4) {
        const IdInfo *initializer = operand(loader, op, 4);
        for (uint32_t i = 0; i < count && !loader->failed; i++)
            emit_copy(loader, first + i, register_of(loader, initializer, i));
    } else if (spirv_word(op, 3) != SpvStorageClassInput) {
        emit(loader, (MicroOp){run_forget, first, .number = count});
    }
    return add_variable(loader, op, (MachineVariable){NULL, HOME_REGISTERS, first, count});
}

static uint32_t add_built_in(Loader *loader, const SpirvOp *op, const ShaderType *type)
{
    uint32_t which = SpvBuiltInMax, number = add_private(loader, op, type);
    bool of_subgroups;
    Machine *machine = loader->machine;
    find_decoration(loader, op->id, NO_MEMBER, SpvDecorationBuiltIn, &which);
    if (!built_in_is_known(which, &of_subgroups) || type->scalar_count > MAX_COMPONENTS)
        id_info(loader, op->id)->refusal =
            arena_printf(&loader->scratch, "the input %s", machine->variables[number].name);
    else
        *ARENA_PUSH(loader->arena, machine->built_ins, machine->built_in_count) =
            (BuiltInVariable){which, machine->variables[number].index, type->scalar_count};
    return number;
}

/* Each buffer of an array is a variable, so that indexing the array changes a pointer's variable.
 */
static uint32_t add_buffers(Loader *loader, const SpirvOp *op, const ShaderType *type)
{
    uint32_t count = type->kind == SHADER_ARRAY ? type->count : 1;
    uint32_t first = add_variable(loader, op, (MachineVariable){NULL, HOME_BUFFER});
    if (!count || count > MAX_DESCRIPTORS) {
        id_info(loader, op->id)->refusal = "an unsized or very long array of buffers";
        count = 1;
    }
    for (uint32_t i = 1; i < count; i++)
        add_variable(loader, NULL, (MachineVariable){NULL, HOME_BUFFER});
    loader->variables[first].element_count = count;
    return first;
}

static uint32_t add_by_storage(Loader *loader, const SpirvOp *op, const ShaderType *type)
{
    switch (spirv_word(op, 3)) {
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        return add_private(loader, op, type);
    case SpvStorageClassInput:
        return add_built_in(loader, op, type);
    case SpvStorageClassWorkgroup:
        return add_variable(loader, op,
                            (MachineVariable){NULL, HOME_SHARED, 0, type->size, op->count > 4});
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
        return add_buffers(loader, op, type);
    case SpvStorageClassPushConstant:
        return add_variable(loader, op, (MachineVariable){NULL, HOME_PUSH});
    default:
        id_info(loader, op->id)->refusal =
            arena_printf(&loader->scratch, "storage class %u", spirv_word(op, 3));
        return add_variable(loader, op, (MachineVariable){NULL, HOME_REGISTERS});
    }
}

bool decode_variable(Loader *loader, const SpirvOp *op)
{
    if (op->code != SpvOpVariable)
        return false;
    IdInfo *info = id_info(loader, op->id);
    const ShaderType *pointer = type_named(loader, op->type);
    info->refusal = id_info(loader, op->type)->refusal;
    if (info->refusal)
        return true;
    if (pointer->kind != SHADER_POINTER || pointer->storage != spirv_word(op, 3)) {
        refuse_as_invalid(loader);
        return true;
    }
    uint32_t number = add_by_storage(loader, op, pointer->element);
    define_result(loader, op).registers[0] =
        constant_register(loader, (uint64_t)number << POINTER_VARIABLE_SHIFT);
    info->root = number + 1;
    info->coherent = id_info(loader, op->type)->coherent ||
                     find_decoration(loader, op->id, NO_MEMBER, SpvDecorationCoherent, NULL) ||
                     find_decoration(loader, op->id, NO_MEMBER, SpvDecorationVolatile, NULL);
    return true;
}

void use_variable(Loader *loader, const IdInfo *pointer)
{
    VariableInfo *variable = &loader->variables[pointer->root - 1];
    uint32_t which;
    bool of_subgroups = false;
    if (!variable->use.used &&
        find_decoration(loader, variable->declaration->id, NO_MEMBER, SpvDecorationBuiltIn, &which))
        built_in_is_known(which, &of_subgroups);
    loader->machine->interface.uses_subgroups |= of_subgroups;
    variable->use.used = true;
}

void note_memory_use(Loader *loader, const IdInfo *pointer, MemoryUse use)
{
    uint32_t storage = pointer->type->storage;
    if (storage == SpvStorageClassPhysicalStorageBuffer) {
        loader->machine->interface.uses_addresses = true;
        memory_use_add(&loader->machine->address_use, use);
    } else if (pointer->root) {
        memory_use_add(&loader->variables[pointer->root - 1].use, use);
    } else {
        memory_use_add(&loader->stray_uses[storage == SpvStorageClassWorkgroup ? MEMORY_SHARED
                                                                               : MEMORY_BUFFER],
                       use);
    }
}

static MemoryUse use_of(const Loader *loader, const VariableInfo *variable, MemoryClass class)
{
    MemoryUse use = variable->use;
    if (use.used)
        memory_use_add(&use, loader->stray_uses[class]);
    return use;
}

/* The struct type of a variable that is a block or an array of them. */
static uint32_t block_type_id(const Loader *loader, const SpirvOp *variable)
{
    const SpirvModule *module = loader->module;
    const SpirvOp *type =
        spirv_definition(module, spirv_word(spirv_definition(module, variable->type), 3));
    return type->code == SpvOpTypeArray || type->code == SpvOpTypeRuntimeArray ? spirv_word(type, 2)
                                                                               : type->id;
}

static ShaderBuffer describe_buffer(Loader *loader, const VariableInfo *variable, unsigned element)
{
    const SpirvOp *op = variable->declaration;
    uint32_t block = block_type_id(loader, op);
    const ShaderType *type = type_named(loader, block);
    const char *name = id_info(loader, op->id)->name, *block_name = id_info(loader, block)->name;
    MemoryUse use = use_of(loader, variable, MEMORY_BUFFER);
    bool uniform = spirv_word(op, 3) == SpvStorageClassUniform &&
                   !find_decoration(loader, block, NO_MEMBER, SpvDecorationBufferBlock, NULL);
    ShaderBuffer buffer = {
        .element = element,
        .kind = uniform ? SHADER_UNIFORM_BUFFER : SHADER_STORAGE_BUFFER,
        .name = name && *name ? name
                : block_name  ? block_name
                              : "",
        .type = type,
        .fixed_size = type->size,
        .used = use.used,
        .written = use.written && !uniform,
    };
    find_decoration(loader, op->id, NO_MEMBER, SpvDecorationDescriptorSet, &buffer.set);
    find_decoration(loader, op->id, NO_MEMBER, SpvDecorationBinding, &buffer.binding);
    const ShaderType *last =
        type->kind == SHADER_STRUCT && type->count ? type->members[type->count - 1].type : type;
    if (last->kind == SHADER_ARRAY && !last->count)
        buffer.unsized_stride = last->stride;
    return buffer;
}

typedef struct {
    ShaderBuffer buffer;
    MemoryUse use;
    size_t variable;
} BufferClaim;

static int compare_descriptors(const ShaderBuffer *a, const ShaderBuffer *b)
{
    if (a->set != b->set)
        return a->set < b->set ? -1 : 1;
    if (a->binding != b->binding)
        return a->binding < b->binding ? -1 : 1;
    return (a->element > b->element) - (a->element < b->element);
}

static int compare_claims(const void *first, const void *second)
{
    const BufferClaim *a = first, *b = second;
    int order = compare_descriptors(&a->buffer, &b->buffer);
    if (!order)
        order = b->use.used - a->use.used;
    return order ? order : (a->variable > b->variable) - (a->variable < b->variable);
}

static void merge_claims(Loader *loader, const BufferClaim *claims, size_t claim_count)
{
    Machine *machine = loader->machine;
    ShaderBuffer *buffers = ARENA_NEW(loader->arena, ShaderBuffer, claim_count);
    machine->buffer_uses = ARENA_NEW(loader->arena, MemoryUse, claim_count);
    size_t count = 0;
    for (const BufferClaim *claim = claims; claim < claims + claim_count; claim++) {
        if (!count || compare_descriptors(&buffers[count - 1], &claim->buffer))
            buffers[count++] = claim->buffer;
        ShaderBuffer *buffer = &buffers[count - 1];
        if (claim->use.used && claim->buffer.kind != buffer->kind)
            refuse(loader, "binding %u of set %u is both a uniform and a storage buffer",
                   buffer->binding, buffer->set);
        if (claim->use.used) {
            buffer->fixed_size = MAX(buffer->fixed_size, claim->buffer.fixed_size);
            buffer->unsized_stride = MAX(buffer->unsized_stride, claim->buffer.unsized_stride);
            buffer->written |= claim->buffer.written;
        }
        memory_use_add(&machine->buffer_uses[count - 1], claim->use);
        machine->variables[claim->variable].index = (uint32_t)count - 1;
    }
    machine->interface.buffers = buffers;
    machine->interface.buffer_count = count;
}

static void finish_buffers(Loader *loader)
{
    size_t variable_count = loader->machine->variable_count, count = 0;
    BufferClaim *claims = ARENA_NEW(&loader->scratch, BufferClaim, variable_count);
    for (size_t i = 0; i < variable_count; i++) {
        const VariableInfo *variable = &loader->variables[i];
        for (unsigned element = 0; element < variable->element_count; element++)
            claims[count++] = (BufferClaim){describe_buffer(loader, variable, element),
                                            use_of(loader, variable, MEMORY_BUFFER), i + element};
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    merge_claims(loader, claims, count);
}

/* Blocks in shared memory all start at its beginning (SPV_KHR_workgroup_memory_explicit_layout). */
static void finish_shared_memory(Loader *loader)
{
    Machine *machine = loader->machine;
    machine->shared = ARENA_NEW(loader->arena, MachineVariable, machine->variable_count + 1);
    machine->shared_uses = ARENA_NEW(loader->arena, MemoryUse, machine->variable_count + 1);
    machine->shared[machine->shared_count++].name = "shared memory";
    for (size_t i = 0; i < machine->variable_count; i++) {
        MachineVariable *variable = &machine->variables[i];
        const VariableInfo *info = &loader->variables[i];
        if (variable->home != HOME_SHARED || !info->use.used)
            continue;
        if (!find_decoration(loader, block_type_id(loader, info->declaration), NO_MEMBER,
                             SpvDecorationBlock, NULL)) {
            variable->index = (uint32_t)machine->shared_count++;
            machine->shared[variable->index].name =
                arena_printf(loader->arena, "the shared variable %s", variable->name);
        }
        MachineVariable *shared = &machine->shared[variable->index];
        shared->size = MAX(shared->size, variable->size);
        shared->zeroed |= variable->zeroed;
        memory_use_add(&machine->shared_uses[variable->index], use_of(loader, info, MEMORY_SHARED));
    }
    for (size_t i = 0; i < machine->shared_count; i++)
        machine->interface.shared_bytes += machine->shared[i].size;
}

void finish_variables(Loader *loader)
{
    Machine *machine = loader->machine;
    finish_buffers(loader);
    finish_shared_memory(loader);
    for (size_t i = 0; i < machine->variable_count; i++) {
        const VariableInfo *info = &loader->variables[i];
        if (machine->variables[i].home == HOME_PUSH &&
            (info->use.used || !machine->interface.push_constants))
            machine->interface.push_constants = id_info(loader, info->declaration->id)->target;
    }
}
