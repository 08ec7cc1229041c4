#include "target/amd/probe.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum { SIZE_X = 5, SIZE_Y = 7, SIZE_Z = 3, INVOCATIONS = SIZE_X * SIZE_Y * SIZE_Z, WORKGROUPS = 2 };
enum { PUSHED = 0x5a };

static const char *const fields[] = {
    "the input buffer",       "the push constants",     "gl_LocalInvocationID.x",
    "gl_LocalInvocationID.y", "gl_LocalInvocationID.z", "gl_SubgroupID",
    "gl_NumSubgroups",        "gl_SubgroupSize",
};
enum { FIELD_COUNT = COUNT_OF(fields) };
typedef uint32_t Record[FIELD_COUNT];

// clang-format off
enum {
    MAIN = 1, VOID, FUNCTION, UINT, UVEC3, RECORD, RECORDS, BUFFER, PUSH_BLOCK,
    TO_UINT, TO_UVEC3, TO_BUFFER, TO_RECORD, TO_WORD, TO_PUSH_BLOCK, TO_PUSHED,
    ZERO, EIGHT, GROUP_SIZE, INPUT, OUTPUT, PUSH,
    IN_GROUP, IN_LOCAL, IN_INDEX, IN_SUBGROUP, IN_SUBGROUPS, IN_SIZE,
    ENTRY, GROUP, GROUP_X, FIRST, INDEX, ID, WORD_AT, WORD, PUSHED_AT, PUSHED_WORD,
    LOCAL, X, Y, Z, SUBGROUP, SUBGROUPS, SIZE, RESULT, RESULT_AT, ID_BOUND
};

#define OP(name, ...) (uint32_t)(COUNT_OF(((uint32_t[]){0, __VA_ARGS__})) << SpvWordCountShift | SpvOp##name), __VA_ARGS__
#define BARE_OP(name) (1u << SpvWordCountShift | SpvOp##name)
#define NAME_MAIN ('m' | 'a' << 8 | 'i' << 16 | 'n' << 24), 0

/* Targets come before any shader compiler, so this is SPIR-V 1.3 for:
 *     id = gl_WorkGroupID.x * INVOCATIONS + gl_LocalInvocationIndex;
 *     output[id] = uint[](input[id][0], pushed, ...the other fields); */
static uint32_t module[] = {
    SpvMagicNumber, 0x10300, 0, ID_BOUND, 0,
    OP(Capability, SpvCapabilityShader),
    OP(Capability, SpvCapabilityGroupNonUniform),
    OP(MemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450),
    OP(EntryPoint, SpvExecutionModelGLCompute, MAIN, NAME_MAIN,
       IN_GROUP, IN_LOCAL, IN_INDEX, IN_SUBGROUP, IN_SUBGROUPS, IN_SIZE),
    OP(ExecutionMode, MAIN, SpvExecutionModeLocalSize, SIZE_X, SIZE_Y, SIZE_Z),

    OP(Decorate, IN_GROUP, SpvDecorationBuiltIn, SpvBuiltInWorkgroupId),
    OP(Decorate, IN_LOCAL, SpvDecorationBuiltIn, SpvBuiltInLocalInvocationId),
    OP(Decorate, IN_INDEX, SpvDecorationBuiltIn, SpvBuiltInLocalInvocationIndex),
    OP(Decorate, IN_SUBGROUP, SpvDecorationBuiltIn, SpvBuiltInSubgroupId),
    OP(Decorate, IN_SUBGROUPS, SpvDecorationBuiltIn, SpvBuiltInNumSubgroups),
    OP(Decorate, IN_SIZE, SpvDecorationBuiltIn, SpvBuiltInSubgroupSize),
    OP(Decorate, RECORD, SpvDecorationArrayStride, sizeof(uint32_t)),
    OP(Decorate, RECORDS, SpvDecorationArrayStride, sizeof(Record)),
    OP(Decorate, BUFFER, SpvDecorationBlock),
    OP(Decorate, PUSH_BLOCK, SpvDecorationBlock),
    OP(MemberDecorate, BUFFER, 0, SpvDecorationOffset, 0),
    OP(MemberDecorate, PUSH_BLOCK, 0, SpvDecorationOffset, PUSH_BYTES - sizeof(uint32_t)),
    OP(Decorate, INPUT, SpvDecorationDescriptorSet, 0),
    OP(Decorate, INPUT, SpvDecorationBinding, BINDING_INPUT),
    OP(Decorate, OUTPUT, SpvDecorationDescriptorSet, 0),
    OP(Decorate, OUTPUT, SpvDecorationBinding, BINDING_OUTPUT),

    OP(TypeVoid, VOID),
    OP(TypeFunction, FUNCTION, VOID),
    OP(TypeInt, UINT, 32, 0),
    OP(Constant, UINT, ZERO, 0),
    OP(Constant, UINT, EIGHT, FIELD_COUNT),
    OP(Constant, UINT, GROUP_SIZE, INVOCATIONS),
    OP(TypeVector, UVEC3, UINT, 3),
    OP(TypeArray, RECORD, UINT, EIGHT),
    OP(TypeRuntimeArray, RECORDS, RECORD),
    OP(TypeStruct, BUFFER, RECORDS),
    OP(TypeStruct, PUSH_BLOCK, UINT),
    OP(TypePointer, TO_UINT, SpvStorageClassInput, UINT),
    OP(TypePointer, TO_UVEC3, SpvStorageClassInput, UVEC3),
    OP(TypePointer, TO_BUFFER, SpvStorageClassStorageBuffer, BUFFER),
    OP(TypePointer, TO_RECORD, SpvStorageClassStorageBuffer, RECORD),
    OP(TypePointer, TO_WORD, SpvStorageClassStorageBuffer, UINT),
    OP(TypePointer, TO_PUSH_BLOCK, SpvStorageClassPushConstant, PUSH_BLOCK),
    OP(TypePointer, TO_PUSHED, SpvStorageClassPushConstant, UINT),
    OP(Variable, TO_BUFFER, INPUT, SpvStorageClassStorageBuffer),
    OP(Variable, TO_BUFFER, OUTPUT, SpvStorageClassStorageBuffer),
    OP(Variable, TO_PUSH_BLOCK, PUSH, SpvStorageClassPushConstant),
    OP(Variable, TO_UVEC3, IN_GROUP, SpvStorageClassInput),
    OP(Variable, TO_UVEC3, IN_LOCAL, SpvStorageClassInput),
    OP(Variable, TO_UINT, IN_INDEX, SpvStorageClassInput),
    OP(Variable, TO_UINT, IN_SUBGROUP, SpvStorageClassInput),
    OP(Variable, TO_UINT, IN_SUBGROUPS, SpvStorageClassInput),
    OP(Variable, TO_UINT, IN_SIZE, SpvStorageClassInput),

    OP(Function, VOID, MAIN, SpvFunctionControlMaskNone, FUNCTION),
    OP(Label, ENTRY),
    OP(Load, UVEC3, GROUP, IN_GROUP),
    OP(CompositeExtract, UINT, GROUP_X, GROUP, 0),
    OP(IMul, UINT, FIRST, GROUP_X, GROUP_SIZE),
    OP(Load, UINT, INDEX, IN_INDEX),
    OP(IAdd, UINT, ID, FIRST, INDEX),
    OP(AccessChain, TO_WORD, WORD_AT, INPUT, ZERO, ID, ZERO),
    OP(Load, UINT, WORD, WORD_AT),
    OP(AccessChain, TO_PUSHED, PUSHED_AT, PUSH, ZERO),
    OP(Load, UINT, PUSHED_WORD, PUSHED_AT),
    OP(Load, UVEC3, LOCAL, IN_LOCAL),
    OP(CompositeExtract, UINT, X, LOCAL, 0),
    OP(CompositeExtract, UINT, Y, LOCAL, 1),
    OP(CompositeExtract, UINT, Z, LOCAL, 2),
    OP(Load, UINT, SUBGROUP, IN_SUBGROUP),
    OP(Load, UINT, SUBGROUPS, IN_SUBGROUPS),
    OP(Load, UINT, SIZE, IN_SIZE),
    OP(CompositeConstruct, RECORD, RESULT, WORD, PUSHED_WORD, X, Y, Z, SUBGROUP, SUBGROUPS, SIZE),
    OP(AccessChain, TO_RECORD, RESULT_AT, OUTPUT, ZERO, ID),
    OP(Store, RESULT_AT, RESULT),
    BARE_OP(Return),
    BARE_OP(FunctionEnd),
};
// clang-format on

static bool check_record(const uint32_t *record, unsigned id, unsigned size, Error *error)
{
    unsigned index = id % INVOCATIONS;
    const Record expected = {
        ~id,
        PUSHED,
        index % SIZE_X,
        index / SIZE_X % SIZE_Y,
        index / SIZE_X / SIZE_Y,
        index / size,
        (INVOCATIONS + size - 1) / size,
        size,
    };
    for (unsigned i = 0; i < FIELD_COUNT; i++)
        if (record[i] != expected[i])
            return error_set(error, "%s gave invocation %u the value %#x, not %#x", fields[i], id,
                             record[i], expected[i]);
    return true;
}

static bool run_probe(Target *target, Error *error)
{
    const TargetMethods *methods = target->methods;
    PipelineSpec spec = {.spirv = {module, COUNT_OF(module)},
                         .local_size = {SIZE_X, SIZE_Y, SIZE_Z}};
    void *memory[BINDING_COUNT];
    for (Binding binding = 0; binding < BINDING_COUNT; binding++)
        if (methods->map(target, binding, sizeof(Record[WORKGROUPS * INVOCATIONS]),
                         &memory[binding], error) != TARGET_OK)
            return false;
    Record *input = memory[BINDING_INPUT], *output = memory[BINDING_OUTPUT];
    for (unsigned id = 0; id < WORKGROUPS * INVOCATIONS; id++) {
        input[id][0] = ~id;
        memset(output[id], 0, sizeof output[id]);
    }
    const uint8_t push[PUSH_BYTES] = {[PUSH_BYTES - sizeof(uint32_t)] = PUSHED};
    if (methods->compile(target, &spec, error) != TARGET_OK ||
        methods->dispatch(target, WORKGROUPS, push, error) != TARGET_OK)
        return false;
    for (unsigned id = 0; id < WORKGROUPS * INVOCATIONS; id++)
        if (!check_record(output[id], id, target->caps.default_size, error))
            return false;
    return true;
}

bool probe_conventions(Target *target, Error *error)
{
    return run_probe(target, error) ||
           error_set(error, "the probe shader failed, so %s has an unknown register convention: %s",
                     target->caps.driver_info, error->text);
}
