#include "execute/shader/execute_shader.h"

#include "base/text.h"
#include "execute/shader/author.h"
#include "execute/shader/dispatch.h"
#include "execute/shader/oracle_alone.h"
#include "execute/trouble.h"

/* Steps of the oracle's that are surely fewer than an emulated wave may take. */
enum { SURELY_EMULATED_STEPS = 1 << 19 };
/* Vulkan sets no limit on an invocation's own variables, but every driver has one. */
enum { SURELY_ALLOWED_SCALARS = 1 << 14 };

typedef struct {
    const Executor *executor;
    Arena *arena;
    PreparedShader prepared;
    unsigned size;
    Geometry geometry;
    Arena run_arena;
    const MachineRun *run; /* the latest */
    Verdict *parts;        /* NULL while one verdict holds for them all */
    Error error;
} ShaderTrial;

/* A run may be large, so each takes the place of the one before. */
static void run_oracle(ShaderTrial *trial, MachineDispatch dispatch)
{
    arena_free(&trial->run_arena);
    trial->run =
        shader_run_on_oracle(trial->executor, &trial->run_arena, &trial->prepared, dispatch);
}

static const char *kept(Arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

static Verdict verdict_copy(Arena *arena, Verdict verdict)
{
    Evidence *evidence = &verdict.evidence;
    verdict.rule = kept(arena, verdict.rule);
    verdict.message = kept(arena, verdict.message);
    *evidence = (Evidence){evidence->trial, kept(arena, evidence->where),
                           evidence->row_count ? arena_copy(arena, evidence->rows,
                                                            evidence->row_count, sizeof(LaneRow))
                                               : NULL,
                           evidence->row_count};
    for (size_t i = 0; i < evidence->row_count; i++) {
        LaneRow *row = &evidence->rows[i];
        *row = (LaneRow){row->lane,
                         row->active,
                         row->wrong,
                         kept(arena, row->input),
                         kept(arena, row->expected),
                         kept(arena, row->actual)};
    }
    const char **symptoms = ARENA_NEW(arena, const char *, verdict.symptoms.count);
    for (size_t i = 0; i < verdict.symptoms.count; i++)
        symptoms[i] = kept(arena, verdict.symptoms.items[i]);
    verdict.symptoms.items = symptoms;
    return verdict;
}

/* What the oracle can't check, since it doesn't know the pipeline. */
static bool record_is_unusable(const ShaderTrial *trial, const DeviceOutput *output,
                               Verdict *verdict)
{
    const Geometry *geometry = &trial->geometry;
    const InvocationIds *ids = output->recording ? output->recording->ids : NULL;
    if (output->garbled)
        *verdict = (Verdict){
            STATUS_FAIL, .blame = BLAME_DRIVER,
            .rule = "A store writes its value to its pointer (SPIR-V 3.3.8, OpStore).",
            .message =
                "the buffer in which the shader records its results holds what it never wrote",
            .symptoms = one_symptom(trial->arena, "garbled-record")};
    else if (ids &&
             (ids->subgroup_size < geometry->least_size || ids->subgroup_size > geometry->lanes))
        *verdict = (Verdict){STATUS_FAIL, .blame = BLAME_DRIVER,
                             .rule = "SubgroupSize is the size that the pipeline was made for "
                                     "(Vulkan, Built-In Variables).",
                             .message = arena_printf(trial->arena,
                                                     "the first invocation has SubgroupSize %u",
                                                     ids->subgroup_size),
                             .symptoms = one_symptom(trial->arena, "subgroup-size")};
    else
        return false;
    return true;
}

/* `fresh` says that the latest run is the one without a recording. */
static MachineJudgement judge_output(ShaderTrial *trial, const DeviceOutput *output, bool fresh)
{
    MachineJudgement judgement = {.located = true};
    if (record_is_unusable(trial, output, &judgement.verdict))
        return judgement;
    const MachineRecording *recording = output->recording;
    if (!fresh || trial->prepared.data.slot_count ||
        (recording && !machine_run_stands(trial->run, recording))) {
        unsigned size = recording && recording->ids ? recording->ids->subgroup_size : trial->size;
        MachineDispatch replay =
            shader_dispatch(trial->arena, &trial->prepared, size, output->addresses);
        replay.recording = recording;
        run_oracle(trial, replay);
    }
    executor_enter(trial->executor, STAGE_ORACLE);
    judgement = machine_judge(trial->arena, trial->run, output->after);
    judgement.verdict = verdict_copy(trial->arena, judgement.verdict);
    return judgement;
}

/* The recording code changes what the compiler makes of the shader, so only a wrong operation that
 * it shows replaces the verdict. */
static TargetResult locate(ShaderTrial *trial, Verdict *verdict)
{
    RecordWish wish = {true, trial->run->most_atomics + trial->run->most_subgroup_operations};
    DeviceOutput output;
    Error error;
    TargetResult result = dispatch_shader(trial->executor, trial->arena, &trial->prepared,
                                          &trial->geometry, wish, &output, &error);
    if (!dispatch_finished(result)) {
        verdict_say(trial->arena, verdict,
                    arena_printf(trial->arena, "Its subgroup operations could not be recorded: %s",
                                 error.text));
        return result == TARGET_LOST ? result : TARGET_OK;
    }
    MachineJudgement second = judge_output(trial, &output, false);
    if (second.located && second.verdict.status == verdict->status &&
        second.verdict.evidence.row_count)
        *verdict = second.verdict;
    else if (second.verdict.status == STATUS_PASS)
        verdict_say(trial->arena, verdict, "Recording its subgroup operations hides the fault.");
    else if (!second.located && second.verdict.status == verdict->status)
        verdict_say(trial->arena, verdict,
                    "When they are recorded, no subgroup operation is wrong.");
    return TARGET_OK;
}

static Verdict maybe_no_fault(Arena *arena, Verdict trouble, const char *reason)
{
    return (Verdict){STATUS_ERROR,
                     .message = arena_printf(arena, "%s\n%s, so that may be no fault.",
                                             trouble.message, reason)};
}

/* Nothing promises that a workgroup which waits for another lets it run (Vulkan, Shader Execution).
 */
static Verdict verdict_on_trouble(ShaderTrial *trial, TargetResult result)
{
    Verdict verdict = trouble_verdict(trial->arena, result, &trial->error);
    if (result == TARGET_REFUSED &&
        trial->prepared.interface->private_scalars > SURELY_ALLOWED_SCALARS)
        return maybe_no_fault(trial->arena, verdict, "Each invocation has very large variables");
    if (result != TARGET_HUNG)
        return verdict;
    MachineDispatch brief = shader_dispatch(trial->arena, &trial->prepared, trial->size, NULL);
    brief.step_limit = SURELY_EMULATED_STEPS;
    run_oracle(trial, brief);
    if (trial->run->end == MACHINE_FINISHED && !trial->prepared.interface->recorded_atomic_count)
        return verdict;
    return maybe_no_fault(trial->arena, verdict, "The shader runs long, or may wait on an atomic");
}

static void judge_parts(ShaderTrial *trial, const DeviceOutput *output, TargetResult result)
{
    size_t count = 1 + trial->prepared.subject->shader->extra_parts;
    trial->parts = ARENA_NEW(trial->arena, Verdict, count);
    for (size_t i = 0; i < count; i++) {
        Verdict own = machine_judge_part(trial->arena, trial->run, output->after, i, count).verdict;
        bool stands = result == TARGET_OK || own.status == STATUS_FAIL;
        trial->parts[i] = stands ? own : trouble_verdict(trial->arena, result, &trial->error);
    }
}

static TargetResult judge_on_device(ShaderTrial *trial, Verdict *verdict)
{
    const PreparedShader *prepared = &trial->prepared;
    DeviceOutput output;
    TargetResult result =
        dispatch_shader(trial->executor, trial->arena, prepared, &trial->geometry,
                        (RecordWish){false, trial->run->most_atomics}, &output, &trial->error);
    if (dispatch_finished(result) &&
        !dump_buffers(trial->arena, prepared, &trial->executor->target->caps, trial->size,
                      output.after, &trial->error))
        result = TARGET_UNABLE;
    if (!dispatch_finished(result)) {
        *verdict = verdict_on_trouble(trial, result);
        return result;
    }
    MachineJudgement judgement = judge_output(trial, &output, true);
    *verdict = judgement.verdict;
    if (prepared->subject->shader->extra_parts && !judgement.located) {
        judge_parts(trial, &output, result);
        return result;
    }
    /* Wrong values say more than a hazard does. */
    if (verdict->status == STATUS_FAIL)
        return judgement.located || prepared->subject->setting.bare ||
                       !prepared->interface->subgroup_operation_count
                   ? result
                   : locate(trial, verdict);
    if (result != TARGET_OK) {
        *verdict = verdict_on_trouble(trial, result);
        verdict->lanes = judgement.verdict.lanes;
    } else if (trial->run->end == MACHINE_FINISHED) {
        if (case_is_users_shader(prepared->subject))
            add_remarks(trial->arena, trial->run, verdict);
        check_expected(trial->arena, prepared, trial->run, output.after, verdict);
    }
    return result;
}

/* As it was written, since there is nothing to record. */
static TargetResult only_compile(ShaderTrial *trial, Verdict *verdict)
{
    Target *target = trial->executor->target;
    PipelineSpec spec = shader_pipeline(trial->arena, &trial->prepared, &trial->geometry);
    executor_enter(trial->executor, STAGE_DRIVER_COMPILE);
    TargetResult result = target->methods->compile(target, &spec, &trial->error);
    executor_enter(trial->executor, STAGE_OWN);
    *verdict = result == TARGET_OK ? (Verdict){STATUS_PASS} : verdict_on_trouble(trial, result);
    return result;
}

static TargetResult try_shader(ShaderTrial *trial, const Case *subject, Verdict *verdict)
{
    const Executor *executor = trial->executor;
    const DeviceCaps *caps = &executor->target->caps;
    PreparedShader *prepared = &trial->prepared;
    executor_enter(executor, STAGE_FRONTEND);
    bool compiled = shader_compile(trial->arena, subject, executor_hlsl_compiler(executor),
                                   prepared, &trial->error);
    executor_enter(executor, STAGE_TRIALS);
    if (!compiled || !shader_load(trial->arena, executor->seed, prepared, &trial->error)) {
        *verdict = (Verdict){STATUS_ERROR, .message = trial->error.text};
        return TARGET_OK;
    }
    *verdict = (Verdict){STATUS_SKIP, .message = shader_unsupported(trial->arena, prepared, caps,
                                                                    trial->size, &trial->geometry)};
    if (verdict->message)
        return TARGET_OK;
    if (caps->compile_only)
        return only_compile(trial, verdict);
    run_oracle(trial, shader_dispatch(trial->arena, prepared, trial->size, NULL));
    if (is_oracle_device(caps))
        *verdict = judge_without_device(executor, trial->arena, prepared, trial->run);
    else if (!refuse_to_dispatch(trial->arena, prepared, trial->run, verdict))
        return judge_on_device(trial, verdict);
    else if (subject->shader->contexts.count) /* a random program has no author to blame */
        *verdict = (Verdict){STATUS_SKIP, .message = verdict->message};
    return TARGET_OK;
}

TargetResult execute_shader(const Executor *executor, Arena *arena, const Case *subject,
                            unsigned size, Verdict *verdicts)
{
    Arena scratch = {0};
    ShaderTrial trial = {executor, &scratch, .size = size};
    Verdict whole;
    TargetResult result = try_shader(&trial, subject, &whole);
    executor_enter(executor, STAGE_OWN);
    for (size_t i = 0; i <= subject->shader->extra_parts; i++)
        verdicts[i] = verdict_copy(arena, trial.parts ? trial.parts[i] : whole);
    arena_free(&trial.run_arena);
    arena_free(&scratch);
    return result;
}
