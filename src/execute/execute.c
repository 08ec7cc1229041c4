#include "execute/execute.h"

#include "execute/exhaustive/execute_sweep.h"
#include "execute/exhaustive/sweep.h"
#include "execute/pipeline_spec.h"
#include "execute/shader/execute_contexts.h"
#include "execute/shader/execute_shader.h"
#include "execute/trouble.h"
#include "isa_lint/inspect.h"
#include "isa_lint/statistics.h"
#include "judge/judge.h"
#include "shader/lowering.h"
#include "shader/translation.h"

_Static_assert(PUSH_BYTES == sizeof(uint32_t[PUSH_WORDS]), "the suite fills all push constants");

/* A program and what the front end made of it. */
typedef struct {
    const Program *program;
    Shader shader;
    Error error;
} Build;

static bool build(const Executor *executor, Arena *arena, Batch batch, unsigned size, Build *built)
{
    HlslCompiler compiler = executor_hlsl_compiler(executor);
    executor_enter(executor, STAGE_OWN);
    built->program = program_plan(arena, batch, &executor->target->caps, size, executor->seed);
    executor_enter(executor, STAGE_FRONTEND);
    bool done = build_shader(arena, built->program, compiler, &built->shader, &built->error);
    if (!done || !executor->rerolls)
        return done;
    executor_enter(executor, STAGE_OWN);
    return reroll_shader(arena, &built->shader, &built->error);
}

static Verdict unbuilt_verdict(Arena *arena, const Build *built)
{
    static const Verdict verdicts[] = {
        [OUTCOME_OWN_FAULT] = {STATUS_ERROR},
        [OUTCOME_REJECTED] = {STATUS_SKIP},
        [OUTCOME_CRASHED] = {STATUS_CRASH, .blame = BLAME_FRONTEND},
        [OUTCOME_HUNG] = {STATUS_TIMEOUT, .blame = BLAME_FRONTEND},
    };
    Verdict verdict = verdicts[built->shader.outcome];
    verdict.message = arena_strdup(arena, built->error.text);
    if (verdict.blame == BLAME_FRONTEND)
        verdict.symptoms = one_symptom(arena, verdict.status == STATUS_CRASH ? "crash front-end"
                                                                             : "hang front-end");
    return verdict;
}

/* The judge reads its own copy of the input: the device's may be slow to read, or overwritten. */
static TargetResult run_chunks(const Executor *executor, Arena *arena, const Program *program,
                               Judge *judge, Error *error)
{
    Target *target = executor->target;
    Mapping device_input = {0}, output = {0};
    TargetResult result =
        target->methods->map(target, BINDING_INPUT, program->input_bytes, &device_input, error);
    if (result == TARGET_OK)
        result =
            target->methods->map(target, BINDING_OUTPUT, program->output_bytes, &output, error);
    uint8_t *input = arena_alloc(arena, program->input_bytes, 1);
    for (unsigned chunk = 0; dispatch_finished(result) && chunk < program->chunks; chunk++) {
        executor_enter(executor, STAGE_TRIALS);
        program_fill_input(program, chunk, input);
        memcpy(device_input.memory, input, program->input_bytes);
        program_fill_output(program, output.memory);
        executor_enter(executor, STAGE_DRIVER_DISPATCH);
        Error trouble;
        TargetResult latest =
            target->methods->dispatch(target, (Workgroups){program->workgroups, 1, 1},
                                      (const uint8_t *)program->push, &trouble);
        if (latest > result) {
            result = latest;
            *error = trouble;
        }
        executor_enter(executor, STAGE_ORACLE);
        if (dispatch_finished(result))
            judge_chunk(judge, chunk, input, output.memory);
    }
    return result;
}

/* Wrong results from HLSL are the front end's if the case's own module shows a mistranslation. */
static void review_blame(const Executor *executor, Arena *arena, const Build *built, size_t index,
                         unsigned size, Verdict *verdict)
{
    Batch batch = built->program->batch;
    if (verdict->status != STATUS_FAIL ||
        batch.items[index]->steps[0].family->language != LANGUAGE_HLSL)
        return;
    Build alone = *built;
    if (batch.count > 1 && !build(executor, arena, (Batch){&batch.items[index], 1}, size, &alone))
        alone = *built;
    const char *evidence = find_mistranslation(arena, &alone.shader);
    if (evidence) {
        verdict->blame = BLAME_FRONTEND;
        verdict->message = evidence;
        symptoms_add_word(arena, &verdict->symptoms, "mistranslated");
    }
}

/* A codegen case is alone in its batch. */
static TargetResult read_machine_code(const Executor *executor, Arena *arena, const Case *subject,
                                      Verdict *verdict, Error *error)
{
    MachineCode code;
    executor_enter(executor, STAGE_DRIVER_COMPILE);
    TargetResult result =
        executor->target->methods->machine_code(executor->target, arena, &code, error);
    executor_enter(executor, STAGE_OWN);
    if (result != TARGET_OK)
        return result;
    if (device_has(&executor->target->caps, NEEDS(AMD_MACHINE_CODE)))
        inspect_machine_code(arena, subject, &code, verdict);
    else
        take_cost_from_statistics(&code, verdict);
    if (executor->target->caps.compile_only)
        verdict->lanes = 0;
    return result;
}

static TargetResult run_and_judge(const Executor *executor, Arena *arena, const Program *program,
                                  Verdict *verdicts, Error *error)
{
    if (executor->target->caps.compile_only) {
        for (size_t i = 0; i < program->batch.count; i++)
            verdicts[i] = (Verdict){STATUS_PASS};
        return TARGET_OK;
    }
    executor_enter(executor, STAGE_OWN);
    Judge *judge = judge_start(arena, program);
    executor_enter(executor, STAGE_DRIVER_COMPILE);
    TargetResult result = run_chunks(executor, arena, program, judge, error);
    executor_enter(executor, STAGE_OWN);
    judge_finish(judge, verdicts);
    return result;
}

static TargetResult run_built(const Executor *executor, Arena *arena, const Build *built,
                              unsigned size, Verdict *verdicts)
{
    Error error;
    const Program *program = built->program;
    PipelineSpec spec = pipeline_spec(arena, program, built->shader.spirv);
    spec.keep_machine_code = program->setting.codegen != CODEGEN_NONE;
    executor_enter(executor, STAGE_DRIVER_COMPILE);
    TargetResult result = executor->target->methods->compile(executor->target, &spec, &error);
    if (result == TARGET_OK)
        result = run_and_judge(executor, arena, program, verdicts, &error);
    executor_enter(executor, STAGE_OWN);
    if (result == TARGET_OK && spec.keep_machine_code)
        result = read_machine_code(executor, arena, program->batch.items[0], verdicts, &error);
    /* Wrong values say more than a hazard does. */
    for (size_t i = 0; i < program->batch.count; i++)
        if (result == TARGET_OK ||
            (dispatch_finished(result) && status_went_wrong(verdicts[i].status)))
            review_blame(executor, arena, built, i, size, &verdicts[i]);
        else
            verdicts[i] = trouble_verdict(arena, result, &error);
    for (size_t i = 0; i < program->batch.count; i++)
        if (case_is_lowered_in(built->shader.program, i))
            verdicts[i].via = VIA_LOWERED;
    return result;
}

/* A case is settled once its verdict has a message. */
static Batch unsettled_cases(Arena *arena, Batch batch, const Verdict *verdicts)
{
    Batch rest = {ARENA_NEW(arena, const Case *, batch.count), 0};
    for (size_t i = 0; i < batch.count; i++)
        if (!verdicts[i].message)
            rest.items[rest.count++] = batch.items[i];
    return rest;
}

/* Builds the unsettled cases, first settling any that the front end won't take even alone. */
static Batch build_unsettled(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                             Verdict *verdicts, Build *built)
{
    Batch rest = unsettled_cases(arena, batch, verdicts);
    if (!rest.count || build(executor, arena, rest, size, built) || rest.count == 1 ||
        built->shader.outcome != OUTCOME_REJECTED)
        return rest;
    for (size_t i = 0; i < batch.count; i++)
        if (!verdicts[i].message &&
            !build(executor, arena, (Batch){&batch.items[i], 1}, size, built))
            verdicts[i] = unbuilt_verdict(arena, built);
    rest = unsettled_cases(arena, batch, verdicts);
    /* Cases that it takes only apart must not skip: an error has the caller split them. */
    if (rest.count && !build(executor, arena, rest, size, built) &&
        built->shader.outcome == OUTCOME_REJECTED)
        built->shader.outcome = OUTCOME_OWN_FAULT;
    return rest;
}

/* Settles every case, in one shader. */
static TargetResult run_together(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                                 Verdict *verdicts)
{
    TargetResult result = TARGET_OK;
    Build built;
    Batch rest = build_unsettled(executor, arena, batch, size, verdicts, &built);
    Verdict *next = ARENA_NEW(arena, Verdict, rest.count);
    if (rest.count && built.shader.outcome == OUTCOME_DONE)
        result = run_built(executor, arena, &built, size, next);
    else
        for (size_t i = 0; i < rest.count; i++)
            next[i] = unbuilt_verdict(arena, &built);
    for (size_t i = 0; i < batch.count; i++)
        if (!verdicts[i].message)
            verdicts[i] = *next++;
    return result;
}

/* Settles every case. At exhaustive depth they never share a shader. */
static TargetResult run_sweeps(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                               Verdict *verdicts)
{
    Error error;
    TargetResult result = TARGET_OK;
    for (size_t i = 0; i < batch.count; i++) {
        if (!verdicts[i].message)
            verdicts[i].message = sweep_validation_error(batch.items[i], size);
        if (verdicts[i].message)
            continue;
        if (result != TARGET_LOST)
            result = execute_sweep(executor, arena, batch.items[i], size, &verdicts[i], &error);
        if (result != TARGET_OK)
            verdicts[i] = trouble_verdict(arena, result, &error);
    }
    return result;
}

static TargetResult run_generated(const Executor *executor, Arena *arena, Batch batch,
                                  unsigned size, Verdict *verdicts)
{
    const DeviceCaps *caps = &executor->target->caps;
    for (size_t i = 0; i < batch.count; i++)
        verdicts[i] = (Verdict){
            STATUS_SKIP, .message = is_oracle_device(caps)
                                        ? "needs a driver; the oracle alone takes only shader files"
                                        : case_unsupported(arena, batch.items[i], caps, size)};
    return executor->depth == DEPTH_EXHAUSTIVE
               ? run_sweeps(executor, arena, batch, size, verdicts)
               : run_together(executor, arena, batch, size, verdicts);
}

Via case_via(const Case *subject, const DeviceCaps *caps)
{
    if (is_oracle_device(caps))
        return VIA_ORACLE;
    if (caps->compile_only)
        return VIA_COMPILED;
    for (size_t i = 0; i < subject->step_count; i++)
        if (step_is_lowered(&subject->steps[i], caps))
            return VIA_LOWERED;
    return caps->emulated ? VIA_EMULATED : VIA_NATIVE;
}

bool execute_batch(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                   Verdict *verdicts)
{
    const DeviceCaps *caps = &executor->target->caps;
    const Case *first = batch.items[0];
    TargetResult result;
    if (first->shader) /* which is alone in its batch */
        result = execute_shader(executor, arena, first, size, verdicts);
    else if (first->context && !is_oracle_device(caps))
        result = execute_contexts(executor, arena, batch, size, verdicts);
    else
        result = run_generated(executor, arena, batch, size, verdicts);
    for (size_t i = 0; i < batch.count; i++)
        if (verdicts[i].via != VIA_LOWERED || caps->compile_only)
            verdicts[i].via = case_via(batch.items[i], caps);
    return result != TARGET_LOST;
}
