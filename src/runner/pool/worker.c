#include "runner/pool/worker.h"

#include "runner/pool/channel.h"
#include "runner/pool/probe.h"
#include "runner/pool/threads.h"
#include "runner/profile.h"
#include "shader/compile/outside_compiler.h"
#include "target/open.h"

bool worker_open_target(const EngineOptions *options, Executor *executor, Error *error)
{
    if (options->hlsl_compiler && !outside_compiler_check(options->hlsl_compiler, error))
        return false;
    Target *target = target_open(&options->target, error);
    if (!target)
        return false;
    if (options->wrap_target)
        target = options->wrap_target(options->context, target);
    /* Whoever watches the driver's output wants the dumps of the cases alone. */
    if (!options->skip_probe &&
        !probe_target(target, options->no_fork || options->live_output, error)) {
        target->methods->close(target);
        return false;
    }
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

static bool answer_batch(Executor *executor, TargetTurn *turn, Arena *arena, const Message *request,
                         int channel)
{
    BatchList bundle = message_batches(request, arena);
    Batch batch = join_batches(arena, bundle);
    Verdict *verdicts = ARENA_NEW(arena, Verdict, batch.count);
    executor->rerolls = request->kind == MESSAGE_BATCH_TO_REROLL;
    executor->on_stage(executor->context, STAGE_OWN);
    bool usable = execute_bundle(executor, turn, arena, bundle, request->detail, verdicts);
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
    TargetTurn turn = {PTHREAD_MUTEX_INITIALIZER};
    EngineOptions with_turn = *options;
    with_turn.target.turn = &turn;
    if (!profile_start(options->depth == DEPTH_EXHAUSTIVE, &error) ||
        !worker_open_target(&with_turn, &executor, &error)) {
        channel_send_failure(channel, error.text);
        return;
    }
    executor.on_stage = beat;
    executor.context = heartbeat;

    bool connected = channel_send_caps(channel, &executor.target->caps);
    while (connected) {
        Arena arena = {0};
        Message request;
        connected = channel_receive(channel, &arena, &request) &&
                    answer_batch(&executor, &turn, &arena, &request, channel);
        arena_free(&arena);
    }
    worker_close_target(&executor);
}
