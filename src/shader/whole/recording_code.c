#include "shader/whole/recording_code.h"

typedef struct {
    SpirvModule *module;
    const RecordPlan *plan;
    SpirvOp *entry_point;
    Spirv entry_operands; /* with the variables that it gains */
    SpirvOp *at;          /* code goes before this */
    uint32_t word_type, bool_type;
    uint32_t buffer;     /* the variable */
    uint32_t slot, used; /* private variables: where the slot starts, and the words logged */
} RecordWriter;

static uint32_t emit(RecordWriter *writer, SpvOp code, uint32_t type, Spirv operands)
{
    return spirv_emit(writer->module, writer->at, code, type, operands);
}

/* Unlike spirv_declare, it never reuses a declaration, which might be decorated otherwise. */
static uint32_t declare_anew(RecordWriter *writer, SpvOp code, uint32_t type, Spirv operands)
{
    return spirv_emit(writer->module, spirv_find(writer->module, SpvOpFunction), code, type,
                      operands);
}

static uint32_t number(RecordWriter *writer, uint32_t value)
{
    return spirv_number(writer->module, value);
}

static uint32_t compute(RecordWriter *writer, SpvOp code, uint32_t id, uint32_t constant)
{
    return emit(writer, code, writer->word_type, SPIRV_WORDS(id, number(writer, constant)));
}

static uint32_t sum(RecordWriter *writer, uint32_t a, uint32_t b)
{
    return emit(writer, SpvOpIAdd, writer->word_type, SPIRV_WORDS(a, b));
}

static uint32_t pointer_type(RecordWriter *writer, SpvStorageClass storage, uint32_t type)
{
    return spirv_declare(writer->module, SpvOpTypePointer, 0, SPIRV_WORDS(storage, type));
}

/* Decorations come right before the first type (SPIR-V 2.4). */
static void decorate(RecordWriter *writer, SpvOp code, Spirv operands)
{
    SpirvOp *op = writer->module->ops;
    while (op->code != SpvOpLine && op->code != SpvOpNoLine &&
           (op->code < SpvOpTypeVoid || op->code > SpvOpTypeForwardPointer))
        op++;
    spirv_insert(writer->module, op, code, operands);
}

static size_t first_interface_word(const SpirvOp *entry_point)
{
    return 3 + strlen(spirv_string(entry_point, 3)) / sizeof(uint32_t) + 1;
}

static bool is_in_interface(const RecordWriter *writer, uint32_t variable)
{
    for (size_t i = first_interface_word(writer->entry_point) - 1; i < writer->entry_operands.count;
         i++)
        if (writer->entry_operands.words[i] == variable)
            return true;
    return false;
}

/* Before SPIR-V 1.4 an entry point lists only its inputs and outputs. */
static uint32_t add_variable(RecordWriter *writer, SpvStorageClass storage, uint32_t type)
{
    uint32_t id = declare_anew(writer, SpvOpVariable, pointer_type(writer, storage, type),
                               SPIRV_WORDS(storage));
    if (storage == SpvStorageClassInput ||
        spirv_version(writer->module->original) >= SPIRV_VERSION(1, 4))
        spirv_append(writer->module->arena, &writer->entry_operands, &id, 1);
    return id;
}

static void declare_buffer(RecordWriter *writer)
{
    uint32_t array = declare_anew(writer, SpvOpTypeRuntimeArray, 0, SPIRV_WORDS(writer->word_type));
    uint32_t block = declare_anew(writer, SpvOpTypeStruct, 0, SPIRV_WORDS(array));
    writer->buffer = add_variable(writer, SpvStorageClassStorageBuffer, block);
    decorate(writer, SpvOpDecorate, SPIRV_WORDS(array, SpvDecorationArrayStride, sizeof(uint32_t)));
    decorate(writer, SpvOpMemberDecorate, SPIRV_WORDS(block, 0, SpvDecorationOffset, 0));
    decorate(writer, SpvOpDecorate, SPIRV_WORDS(block, SpvDecorationBlock));
    decorate(writer, SpvOpDecorate, SPIRV_WORDS(writer->buffer, SpvDecorationDescriptorSet, 0));
    decorate(writer, SpvOpDecorate,
             SPIRV_WORDS(writer->buffer, SpvDecorationBinding, writer->plan->binding));
}

static void store_word(RecordWriter *writer, uint32_t start, uint32_t offset, uint32_t value)
{
    uint32_t index = compute(writer, SpvOpIAdd, start, offset);
    uint32_t pointer = emit(writer, SpvOpAccessChain,
                            pointer_type(writer, SpvStorageClassStorageBuffer, writer->word_type),
                            SPIRV_WORDS(writer->buffer, number(writer, 0), index));
    spirv_insert(writer->module, writer->at, SpvOpStore, SPIRV_WORDS(pointer, value));
}

/* A narrow value is repeated to fill a word, since widening it might need another capability. */
static void scalar_to_words(RecordWriter *writer, Scalar scalar, uint32_t value, uint32_t *words)
{
    unsigned bits = scalar_info[scalar].bits;
    if (bits == 8 || bits == 16)
        value = emit(writer, SpvOpCompositeConstruct,
                     spirv_type_id(writer->module, (ValueType){scalar, 32 / bits}),
                     (Spirv){(uint32_t[]){value, value, value, value}, 32 / bits});
    if (scalar == SCALAR_BOOL) {
        words[0] = emit(writer, SpvOpSelect, writer->word_type,
                        SPIRV_WORDS(value, number(writer, 1), number(writer, 0)));
    } else if (bits == 64) {
        uint32_t pair =
            emit(writer, SpvOpBitcast, spirv_type_id(writer->module, (ValueType){SCALAR_U32, 2}),
                 SPIRV_WORDS(value));
        for (uint32_t half = 0; half < 2; half++)
            words[half] =
                emit(writer, SpvOpCompositeExtract, writer->word_type, SPIRV_WORDS(pair, half));
    } else {
        words[0] = scalar == SCALAR_U32
                       ? value
                       : emit(writer, SpvOpBitcast, writer->word_type, SPIRV_WORDS(value));
    }
}

/* Returns how many words there are. */
static unsigned to_words(RecordWriter *writer, ValueType type, uint32_t value, uint32_t *words)
{
    uint32_t scalar_type = spirv_type_id(writer->module, (ValueType){type.scalar, 1});
    for (uint32_t c = 0; c < type.width; c++)
        scalar_to_words(writer, type.scalar,
                        type.width == 1 ? value
                                        : emit(writer, SpvOpCompositeExtract, scalar_type,
                                               SPIRV_WORDS(value, c)),
                        words + (size_t)c * logged_words(type.scalar));
    return type.width * logged_words(type.scalar);
}

/* An entry point may have only one variable for a built-in
 * (VUID-StandaloneSpirv-OpEntryPoint-09658). */
static void load_built_in(RecordWriter *writer, SpvBuiltIn built_in, unsigned width,
                          uint32_t *words)
{
    SpirvModule *module = writer->module;
    ValueType type = {SCALAR_U32, width};
    uint32_t variable = 0;
    FOR_EACH_OP (op, module)
        if (op->code == SpvOpDecorate && spirv_word(op, 2) == SpvDecorationBuiltIn &&
            spirv_word(op, 3) == built_in && is_in_interface(writer, spirv_word(op, 1)))
            variable = spirv_word(op, 1);
    if (variable) {
        const SpirvOp *pointer = spirv_definition(module, spirv_definition(module, variable)->type);
        spirv_value_type(module, spirv_word(pointer, 3), &type);
    } else {
        variable = add_variable(writer, SpvStorageClassInput, spirv_type_id(module, type));
        decorate(writer, SpvOpDecorate, SPIRV_WORDS(variable, SpvDecorationBuiltIn, built_in));
    }
    to_words(writer, type,
             emit(writer, SpvOpLoad, spirv_type_id(module, type), SPIRV_WORDS(variable)), words);
}

static uint32_t find_slot(RecordWriter *writer)
{
    const RecordPlan *plan = writer->plan;
    const unsigned *local = plan->interface->local_size;
    uint32_t group[LONGEST_ENTRY_WORDS] = {0}, index[LONGEST_ENTRY_WORDS] = {0};
    load_built_in(writer, SpvBuiltInWorkgroupId, 3, group);
    load_built_in(writer, SpvBuiltInLocalInvocationIndex, 1, index);
    uint32_t flat = sum(writer, compute(writer, SpvOpIMul, group[2], plan->groups[1]), group[1]);
    flat = sum(writer, compute(writer, SpvOpIMul, flat, plan->groups[0]), group[0]);
    flat = sum(writer, compute(writer, SpvOpIMul, flat, local[0] * local[1] * local[2]), index[0]);
    return compute(writer, SpvOpIMul, flat, SLOT_HEADER_WORDS + plan->room);
}

/* A function's variables come first in it. */
static SpirvOp *start_of_code(const RecordWriter *writer)
{
    SpirvOp *op =
        spirv_first_block(writer->module->definitions[spirv_word(writer->entry_point, 2)]);
    SpirvOp *last = op;
    for (const SpirvOp *block = op; op->block == block; op++)
        if (op->code == SpvOpVariable)
            last = op;
    return last + 1;
}

static void record_entry(RecordWriter *writer)
{
    static const SpvBuiltIn ids[SLOT_IDS] = {SpvBuiltInSubgroupId,
                                             SpvBuiltInSubgroupLocalInvocationId,
                                             SpvBuiltInSubgroupSize, SpvBuiltInNumSubgroups};
    writer->at = start_of_code(writer);
    uint32_t slot = find_slot(writer);
    for (uint32_t i = 0; writer->plan->interface->uses_subgroups && i < SLOT_IDS; i++) {
        uint32_t words[LONGEST_ENTRY_WORDS] = {0};
        spirv_add_capability(writer->module, SpvCapabilityGroupNonUniform);
        load_built_in(writer, ids[i], 1, words);
        store_word(writer, slot, i, words[0]);
    }
    if (!writer->plan->room)
        return;
    writer->slot = add_variable(writer, SpvStorageClassPrivate, writer->word_type);
    writer->used = add_variable(writer, SpvStorageClassPrivate, writer->word_type);
    spirv_insert(writer->module, writer->at, SpvOpStore, SPIRV_WORDS(writer->slot, slot));
    spirv_insert(writer->module, writer->at, SpvOpStore,
                 SPIRV_WORDS(writer->used, number(writer, 0)));
}

/* An entry that doesn't fit goes over the log's start. The count goes on, and so tells of that. */
static void log_result(void *context, SpirvOp *op)
{
    RecordWriter *writer = context;
    ValueType type = {0};
    spirv_value_type(writer->module, op->type, &type);
    writer->at = op + 1;
    uint32_t words[LONGEST_ENTRY_WORDS] = {number(writer, op->id)};
    unsigned count = 1 + to_words(writer, type, op->id, words + 1);
    uint32_t slot = emit(writer, SpvOpLoad, writer->word_type, SPIRV_WORDS(writer->slot));
    uint32_t used = emit(writer, SpvOpLoad, writer->word_type, SPIRV_WORDS(writer->used));
    uint32_t fits = emit(writer, SpvOpULessThanEqual, writer->bool_type,
                         SPIRV_WORDS(used, number(writer, writer->plan->room - count)));
    uint32_t start = sum(
        writer, slot,
        emit(writer, SpvOpSelect, writer->word_type, SPIRV_WORDS(fits, used, number(writer, 0))));
    for (unsigned i = 0; i < count; i++)
        store_word(writer, start, SLOT_HEADER_WORDS + i, words[i]);
    used = compute(writer, SpvOpIAdd, used, count);
    store_word(writer, slot, SLOT_IDS, used);
    spirv_insert(writer->module, writer->at, SpvOpStore, SPIRV_WORDS(writer->used, used));
}

/* The others would have to list the new variables too, where they share a function with it. */
static SpirvOp *keep_one_entry_point(SpirvModule *module, const char *name)
{
    SpirvOp *kept = NULL;
    FOR_EACH_OP (op, module) {
        if (op->code == SpvOpEntryPoint && !kept &&
            spirv_word(op, 1) == SpvExecutionModelGLCompute &&
            strcmp(spirv_string(op, 3), name) == 0)
            kept = op;
        bool is_mode = op->code == SpvOpExecutionMode || op->code == SpvOpExecutionModeId;
        op->dropped = op->code == SpvOpEntryPoint ||
                      (is_mode && kept && spirv_word(op, 1) != spirv_word(kept, 2));
    }
    return kept;
}

Spirv add_recording_code(SpirvModule *module, const RecordPlan *plan)
{
    RecordWriter writer = {module, plan,
                           keep_one_entry_point(module, plan->interface->entry_point)};
    if (!writer.entry_point)
        return module->original;
    writer.entry_operands = spirv_copy_operands(module, writer.entry_point);
    writer.word_type = spirv_type_id(module, (ValueType){SCALAR_U32, 1});
    writer.bool_type = spirv_type_id(module, (ValueType){SCALAR_BOOL, 1});
    declare_buffer(&writer);
    record_entry(&writer);
    record_visit_logged(module, plan, log_result, &writer);
    spirv_insert(module, writer.entry_point, SpvOpEntryPoint, writer.entry_operands);
    /* The subgroup built-ins and the StorageBuffer class came with 1.3. */
    Spirv spirv = spirv_assemble(module);
    spirv.words[SPIRV_VERSION_WORD] =
        MAX(spirv.words[SPIRV_VERSION_WORD], (uint32_t)SPIRV_VERSION(1, 3));
    return spirv;
}
