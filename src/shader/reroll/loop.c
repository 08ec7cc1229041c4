/* An array with a varying index would go to memory, and cost more than the accesses did. So the
 * values stay apart, and phis and selections pick among them. */
#include "shader/reroll/loop.h"

typedef struct {
    SpirvModule *module;
    AccessLoop loop;
    uint32_t word_type, bool_type;
    uint32_t entry, header, tail, merge; /* labels */
    uint32_t trip, next_trip;
    uint32_t function; /* its parameters have the ids that follow, the first index first */
} LoopWriter;

static uint32_t emit(const LoopWriter *writer, SpvOp code, uint32_t type, Spirv operands)
{
    return spirv_emit(writer->module, writer->module->end, code, type, operands);
}

static void put(const LoopWriter *writer, SpvOp code, Spirv operands)
{
    spirv_insert(writer->module, writer->module->end, code, operands);
}

static uint32_t with_number(const LoopWriter *writer, SpvOp code, uint32_t type, uint32_t id,
                            uint32_t number)
{
    return emit(writer, code, type, SPIRV_WORDS(id, spirv_number(writer->module, number)));
}

static void start_block(const LoopWriter *writer, uint32_t label)
{
    put(writer, SpvOpBranch, SPIRV_WORDS(label));
    put(writer, SpvOpLabel, SPIRV_WORDS(label));
}

/* `signature` has the types of the result and the parameters. It ends among the header's phis. */
static LoopWriter start_function(SpirvModule *module, AccessLoop loop, Spirv signature)
{
    LoopWriter writer = {module, loop, spirv_type_id(module, (ValueType){SCALAR_U32, 1}),
                         spirv_type_id(module, (ValueType){SCALAR_BOOL, 1})};
    uint32_t *ids[] = {&writer.entry, &writer.header, &writer.tail, &writer.merge,
                       &writer.next_trip};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        *ids[i] = module->next_id++;
    uint32_t type = spirv_declare(module, SpvOpTypeFunction, 0, signature);
    writer.function = emit(&writer, SpvOpFunction, signature.words[0],
                           SPIRV_WORDS(SpvFunctionControlMaskNone, type));
    for (size_t i = 1; i < signature.count; i++)
        emit(&writer, SpvOpFunctionParameter, signature.words[i], (Spirv){0});
    put(&writer, SpvOpLabel, SPIRV_WORDS(writer.entry));
    start_block(&writer, writer.header);
    writer.trip =
        emit(&writer, SpvOpPhi, writer.word_type,
             SPIRV_WORDS(spirv_number(module, 0), writer.entry, writer.next_trip, writer.tail));
    return writer;
}

static void start_body(const LoopWriter *writer)
{
    put(writer, SpvOpLoopMerge,
        SPIRV_WORDS(writer->merge, writer->tail, SpvLoopControlDontUnrollMask));
    start_block(writer, writer->module->next_id++);
}

static uint32_t element(const LoopWriter *writer)
{
    const SpirvOp *chain = writer->loop.chain;
    uint32_t offset =
        with_number(writer, SpvOpIMul, writer->word_type, writer->trip, writer->loop.step);
    uint32_t index =
        emit(writer, SpvOpIAdd, writer->word_type, SPIRV_WORDS(writer->function + 1, offset));
    return emit(writer, SpvOpAccessChain, chain->type,
                SPIRV_WORDS(spirv_word(chain, 3), spirv_word(chain, 4), index));
}

static void end_loop(const LoopWriter *writer)
{
    start_block(writer, writer->tail);
    put(writer, SpvOpIAdd,
        SPIRV_WORDS(writer->word_type, writer->next_trip, writer->trip,
                    spirv_number(writer->module, 1)));
    uint32_t more = with_number(writer, SpvOpULessThan, writer->bool_type, writer->next_trip,
                                writer->loop.trips);
    put(writer, SpvOpBranchConditional, SPIRV_WORDS(more, writer->header, writer->merge));
    put(writer, SpvOpLabel, SPIRV_WORDS(writer->merge));
}

/* Each element joins a queue of phis at the back, and moves up one place with each trip. */
static uint32_t add_load_loop(SpirvModule *module, AccessLoop loop, uint32_t array_type)
{
    uint32_t nothing = spirv_declare(module, SpvOpConstantNull, loop.value_type, (Spirv){0});
    LoopWriter writer = start_function(
        module, loop, SPIRV_WORDS(array_type, spirv_type_id(module, (ValueType){SCALAR_U32, 1})));
    uint32_t queue[MOST_TRIPS], last = loop.trips - 1;
    queue[last] = module->next_id++;
    for (uint32_t i = last; i-- > 0;)
        queue[i] = emit(&writer, SpvOpPhi, loop.value_type,
                        SPIRV_WORDS(nothing, writer.entry, queue[i + 1], writer.tail));
    start_body(&writer);
    put(&writer, SpvOpLoad, SPIRV_WORDS(loop.value_type, queue[last], element(&writer)));
    end_loop(&writer);
    uint32_t all = emit(&writer, SpvOpCompositeConstruct, array_type, (Spirv){queue, loop.trips});
    put(&writer, SpvOpReturnValue, SPIRV_WORDS(all));
    put(&writer, SpvOpFunctionEnd, (Spirv){0});
    return writer.function;
}

/* Before SPIR-V 1.4 a selection has a condition for each component. */
static uint32_t in_trip(const LoopWriter *writer, uint32_t trip, uint32_t then, uint32_t otherwise)
{
    ValueType type = {0};
    spirv_value_type(writer->module, writer->loop.value_type, &type);
    uint32_t is = with_number(writer, SpvOpIEqual, writer->bool_type, writer->trip, trip);
    if (type.width > 1)
        is = emit(writer, SpvOpCompositeConstruct,
                  spirv_type_id(writer->module, (ValueType){SCALAR_BOOL, type.width}),
                  (Spirv){(uint32_t[]){is, is, is, is}, type.width});
    return emit(writer, SpvOpSelect, writer->loop.value_type, SPIRV_WORDS(is, then, otherwise));
}

static void store_if_masked(const LoopWriter *writer, uint32_t mask, uint32_t value)
{
    uint32_t word = writer->word_type;
    uint32_t rest = emit(writer, SpvOpShiftRightLogical, word, SPIRV_WORDS(mask, writer->trip));
    uint32_t wanted = with_number(writer, SpvOpINotEqual, writer->bool_type,
                                  with_number(writer, SpvOpBitwiseAnd, word, rest, 1), 0);
    uint32_t store = writer->module->next_id++, after = writer->module->next_id++;
    put(writer, SpvOpSelectionMerge, SPIRV_WORDS(after, SpvSelectionControlMaskNone));
    put(writer, SpvOpBranchConditional, SPIRV_WORDS(wanted, store, after));
    put(writer, SpvOpLabel, SPIRV_WORDS(store));
    put(writer, SpvOpStore, SPIRV_WORDS(element(writer), value));
    start_block(writer, after);
}

static uint32_t add_store_loop(SpirvModule *module, AccessLoop loop, Spirv signature,
                               const uint32_t *values)
{
    LoopWriter writer = start_function(module, loop, signature);
    uint32_t mask = writer.function + 2, parameter = mask + 1, value = 0;
    start_body(&writer);
    for (uint32_t trip = 0; trip < loop.trips; trip++)
        if (values[trip])
            value = value ? in_trip(&writer, trip, parameter++, value) : parameter++;
    store_if_masked(&writer, mask, value);
    end_loop(&writer);
    put(&writer, SpvOpReturn, (Spirv){0});
    put(&writer, SpvOpFunctionEnd, (Spirv){0});
    return writer.function;
}

uint32_t call_load_loop(SpirvModule *module, SpirvOp *place, AccessLoop loop)
{
    uint32_t array_type = spirv_declare(
        module, SpvOpTypeArray, 0, SPIRV_WORDS(loop.value_type, spirv_number(module, loop.trips)));
    return spirv_emit(module, place, SpvOpFunctionCall, array_type,
                      SPIRV_WORDS(add_load_loop(module, loop, array_type), loop.first_index));
}

void call_store_loop(SpirvModule *module, SpirvOp *place, AccessLoop loop, uint32_t mask,
                     const uint32_t values[MOST_TRIPS])
{
    uint32_t word_type = spirv_type_id(module, (ValueType){SCALAR_U32, 1});
    uint32_t types[3 + MOST_TRIPS] = {spirv_declare(module, SpvOpTypeVoid, 0, (Spirv){0}),
                                      word_type, word_type};
    uint32_t call[3 + MOST_TRIPS] = {0, loop.first_index, mask}, count = 3;
    for (uint32_t trip = 0; trip < loop.trips; trip++)
        if (values[trip]) {
            types[count] = loop.value_type;
            call[count++] = values[trip];
        }
    call[0] = add_store_loop(module, loop, (Spirv){types, count}, values);
    spirv_emit(module, place, SpvOpFunctionCall, types[0], (Spirv){call, count});
}
