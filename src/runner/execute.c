#include "runner/execute.h"

#include "judge/judge.h"
#include "runner/pipeline_spec.h"
#include "shader/shader.h"

_Static_assert(PUSH_BYTES == sizeof(uint32_t[PUSH_WORDS]), "the suite fills all push constants");

static void enter(const Executor *executor, Stage stage)
{
    if (executor->on_stage)
        executor->on_stage(executor->context, stage);
}

static TargetResult compile(const Executor *executor, Arena *arena, const Program *program,
                            Error *error)
{
    Shader shader;
    enter(executor, STAGE_FRONTEND);
    if (!build_shader(arena, program, &shader, error))
        return TARGET_UNABLE;
    PipelineSpec spec = pipeline_spec(arena, program, shader.spirv);
    enter(executor, STAGE_DRIVER_COMPILE);
    return executor->target->methods->compile(executor->target, &spec, error);
}

/* The judge reads its own copy of the input: the device's may be slow to read, or overwritten. */
static TargetResult run_chunks(const Executor *executor, Arena *arena, const Program *program,
                               Judge *judge, Error *error)
{
    Target *target = executor->target;
    void *device_input = NULL, *output = NULL;
    TargetResult result =
        target->methods->map(target, BINDING_INPUT, program->input_bytes, &device_input, error);
    if (result == TARGET_OK)
        result =
            target->methods->map(target, BINDING_OUTPUT, program->output_bytes, &output, error);
    uint8_t *input = arena_alloc(arena, program->input_bytes, 1);
    for (unsigned chunk = 0; result == TARGET_OK && chunk < program->chunks; chunk++) {
        enter(executor, STAGE_TRIALS);
        program_fill_input(program, chunk, input);
        memcpy(device_input, input, program->input_bytes);
        program_fill_output(program, output);
        enter(executor, STAGE_DRIVER_DISPATCH);
        result = target->methods->dispatch(target, program->workgroups,
                                           (const uint8_t *)program->push, error);
        enter(executor, STAGE_ORACLE);
        if (result == TARGET_OK)
            judge_chunk(judge, chunk, input, output);
    }
    return result;
}

static Verdict trouble_verdict(Arena *arena, TargetResult result, const Error *error)
{
    static const Verdict verdicts[] = {
        [TARGET_REFUSED] = {STATUS_FAIL, .blame = BLAME_DRIVER,
                            .rule = "A driver must compile and run a valid shader that uses only "
                                    "the features it offers."},
        [TARGET_LOST] = {STATUS_CRASH, .blame = BLAME_DRIVER},
        [TARGET_HUNG] = {STATUS_TIMEOUT, .blame = BLAME_DRIVER},
        [TARGET_UNABLE] = {STATUS_ERROR},
    };
    Verdict verdict = verdicts[result];
    verdict.message = arena_strdup(arena, error->text);
    return verdict;
}

static TargetResult run_supported(const Executor *executor, Arena *arena, Batch batch,
                                  unsigned size, Verdict *verdicts)
{
    Error error;
    const Program *program =
        program_plan(arena, batch, &executor->target->caps, size, executor->seed);
    Judge *judge = judge_start(arena, program);
    TargetResult result = compile(executor, arena, program, &error);
    if (result == TARGET_OK)
        result = run_chunks(executor, arena, program, judge, &error);
    enter(executor, STAGE_OWN);
    judge_finish(judge, verdicts);
    for (size_t i = 0; result != TARGET_OK && i < batch.count; i++)
        verdicts[i] = trouble_verdict(arena, result, &error);
    return result;
}

static Via case_via(const Case *subject, const DeviceCaps *caps)
{
    for (size_t i = 0; i < subject->step_count; i++)
        if (step_is_lowered(&subject->steps[i], caps))
            return VIA_LOWERED;
    return caps->emulated ? VIA_EMULATED : VIA_NATIVE;
}

bool execute_batch(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                   Verdict *verdicts)
{
    const DeviceCaps *caps = &executor->target->caps;
    Batch supported = {ARENA_NEW(arena, const Case *, batch.count), 0};
    for (size_t i = 0; i < batch.count; i++) {
        const char *lack = case_unsupported(arena, batch.items[i], caps, size);
        verdicts[i] = (Verdict){STATUS_SKIP, .message = lack};
        if (!lack)
            supported.items[supported.count++] = batch.items[i];
    }
    Verdict *next = ARENA_NEW(arena, Verdict, supported.count);
    TargetResult result =
        supported.count ? run_supported(executor, arena, supported, size, next) : TARGET_OK;
    for (size_t i = 0; i < batch.count; i++) {
        if (!verdicts[i].message)
            verdicts[i] = *next++;
        verdicts[i].via = case_via(batch.items[i], caps);
    }
    return result != TARGET_LOST;
}
