#include "runner/pool/worker.h"

#include "runner/pool/channel.h"
#include "runner/profile.h"
#include "shader/compile/outside_compiler.h"

bool worker_open_target(const EngineOptions *options, Executor *executor, Error *error)
{
    if (options->hlsl_compiler && !outside_compiler_check(options->hlsl_compiler, error))
        return false;
    Target *target = target_open(&options->target, error);
    if (!target)
        return false;
    if (options->wrap_target)
        target = options->wrap_target(options->context, target);
    *executor = (Executor){
        .target = profile_target(target),
        .seed = options->seed,
        .depth = options->depth,
        .hlsl_compiler = options->hlsl_compiler,
        .checkpoint = options->checkpoint,
        .timeout = options->timeout,
    };
    return true;
}

void worker_close_target(Executor *executor)
{
    executor->target->methods->close(executor->target);
    executor->target = NULL;
}

static void beat(void *context, Stage stage)
{
    Heartbeat *heartbeat = context;
    heartbeat->stage = stage;
    heartbeat->beats++;
    profile_enter(stage);
}

#define INSTRUCTION(opcode, operand_count) (((operand_count) + 1) << 16 | (opcode))

/* A device that can't run a shader that does nothing is dead, and no case is to blame for that. */
static bool runs_empty_shader(Target *target, Error *error)
{
    enum { MAIN = 1, VOID, FUNCTION_TYPE, LABEL, ID_BOUND };
    // clang-format off
    uint32_t words[] = {
        0x07230203, 0x00010000, 0, ID_BOUND, 0,
        INSTRUCTION(17, 1), 1,                              /* OpCapability Shader */
        INSTRUCTION(14, 2), 0, 1,                           /* OpMemoryModel Logical GLSL450 */
        INSTRUCTION(15, 4), 5, MAIN, 0x6e69616d, 0,         /* OpEntryPoint GLCompute "main" */
        INSTRUCTION(16, 5), MAIN, 17, 1, 1, 1,              /* OpExecutionMode LocalSize 1 1 1 */
        INSTRUCTION(19, 1), VOID,                           /* OpTypeVoid */
        INSTRUCTION(33, 2), FUNCTION_TYPE, VOID,            /* OpTypeFunction */
        INSTRUCTION(54, 4), VOID, MAIN, 0, FUNCTION_TYPE,   /* OpFunction */
        INSTRUCTION(248, 1), LABEL,                         /* OpLabel */
        INSTRUCTION(253, 0),                                /* OpReturn */
        INSTRUCTION(56, 0),                                 /* OpFunctionEnd */
    };
    // clang-format on
    PipelineSpec spec = {.spirv = {words, COUNT_OF(words)}, .local_size = {1, 1, 1}};
    const uint8_t push[PUSH_BYTES] = {0};
    void *memory;
    TargetResult result = target->methods->compile(target, &spec, error);
    for (Binding binding = 0; binding < BINDING_COUNT && result == TARGET_OK; binding++)
        result = target->methods->map(target, binding, sizeof(uint32_t), &memory, error);
    if (result == TARGET_OK)
        result = target->methods->dispatch(target, 1, push, error);
    return result == TARGET_OK || result == TARGET_UNABLE;
}

static bool answer_probe(Target *target, int channel)
{
    Error error;
    return runs_empty_shader(target, &error) ? channel_send_caps(channel, &target->caps)
                                             : channel_send_failure(channel, error.text);
}

static bool answer_batch(const Executor *executor, Arena *arena, const Message *request,
                         int channel)
{
    Batch batch = message_batch(request);
    Verdict *verdicts = ARENA_NEW(arena, Verdict, batch.count);
    executor->on_stage(executor->context, STAGE_OWN);
    bool usable = execute_batch(executor, arena, batch, request->detail, verdicts);
    executor->on_stage(executor->context, STAGE_OWN);

    CaseResult *results = ARENA_NEW(arena, CaseResult, batch.count);
    for (size_t i = 0; i < batch.count; i++)
        results[i] = (CaseResult){
            .name = batch.items[i]->name,
            .verdict = verdicts[i],
            .worst_size = request->detail,
            .sizes = {{request->detail, verdicts[i].status, verdicts[i].cost}},
            .size_count = 1,
        };
    return channel_send_results(channel, results, batch.count, usable);
}

void worker_serve(const EngineOptions *options, Heartbeat *heartbeat, int channel)
{
    Executor executor;
    Error error;
    if (!profile_start(options->depth == DEPTH_EXHAUSTIVE, &error) ||
        !worker_open_target(options, &executor, &error)) {
        channel_send_failure(channel, error.text);
        return;
    }
    executor.on_stage = beat;
    executor.context = heartbeat;

    bool connected = channel_send_caps(channel, &executor.target->caps);
    while (connected) {
        Arena arena = {0};
        Message request;
        connected =
            channel_receive(channel, &arena, &request) &&
            (request.kind == MESSAGE_PROBE ? answer_probe(executor.target, channel)
                                           : answer_batch(&executor, &arena, &request, channel));
        arena_free(&arena);
    }
    worker_close_target(&executor);
}
