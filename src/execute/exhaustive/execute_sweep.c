#include "execute/exhaustive/execute_sweep.h"

#include "base/os/clock.h"
#include "execute/exhaustive/checkpoint.h"
#include "execute/exhaustive/digest.h"
#include "execute/exhaustive/explain.h"
#include "execute/exhaustive/sweep_source.h"
#include "execute/pipeline_spec.h"
#include "shader/shader.h"

/* A dispatch and its checking together. A desktop's watchdog allows a second or two. */
#define STRIDE_SECONDS 0.15

enum {
    MAX_GROWTH = 4,
    MAX_WORKGROUPS = 65535, /* what every device allows */
    MAX_DIGEST_BYTES = 16 << 20,
};

typedef struct {
    const Executor *executor;
    Arena *arena;
    Sweep sweep;
    const Program *program;
    atomic_uint *done; /* blocks */
    uint32_t *output;
    Error *error;
} Sweeper;

static TargetResult compile_sweep(const Sweeper *sweeper)
{
    Target *target = sweeper->executor->target;
    Shader shader;
    executor_enter(sweeper->executor, STAGE_FRONTEND);
    const char *source = sweep_source(sweeper->arena, &sweeper->sweep, sweeper->program);
    if (!build_shader_from(sweeper->arena, sweeper->program, source, &shader, sweeper->error))
        return TARGET_UNABLE;
    PipelineSpec spec = pipeline_spec(sweeper->arena, sweeper->program, shader.spirv);
    executor_enter(sweeper->executor, STAGE_DRIVER_COMPILE);
    TargetResult result = target->methods->compile(target, &spec, sweeper->error);
    Mapping unused;
    return result != TARGET_OK ? result
                               : target->methods->map(target, BINDING_INPUT, sizeof(uint32_t),
                                                      &unused, sweeper->error);
}

static size_t slot_bytes(const Sweeper *sweeper)
{
    return sweep_words(&sweeper->sweep) * sizeof(uint32_t);
}

static TargetResult dispatch_blocks(Sweeper *sweeper, uint32_t workgroups, uint32_t first_block,
                                    uint32_t recorded_block)
{
    Target *target = sweeper->executor->target;
    size_t slots = (size_t)workgroups * sweeper->program->group_trials +
                   (recorded_block == RECORD_NOTHING ? 0 : BLOCK_TRIALS);
    uint8_t push[PUSH_BYTES] = {0};
    memcpy(push, &(SweepPush){sweeper->sweep.key, first_block, recorded_block}, sizeof(SweepPush));
    Mapping mapping;
    executor_enter(sweeper->executor, STAGE_DRIVER_DISPATCH);
    TargetResult result = target->methods->map(target, BINDING_OUTPUT, slots * slot_bytes(sweeper),
                                               &mapping, sweeper->error);
    if (result != TARGET_OK)
        return result;
    sweeper->output = memset(mapping.memory, SENTINEL_BYTE, slots * slot_bytes(sweeper));
    result =
        target->methods->dispatch(target, (Workgroups){workgroups, 1, 1}, push, sweeper->error);
    executor_enter(sweeper->executor, STAGE_ORACLE);
    return result;
}

/* The same pipeline records, so that the compiler can't treat the second run differently. */
static TargetResult rerun_block(Sweeper *sweeper, uint32_t block, Verdict *verdict)
{
    unsigned subgroups = sweeper->program->group_trials;
    size_t words = sweep_words(&sweeper->sweep);
    TargetResult result = dispatch_blocks(sweeper, 1, block - block % subgroups, block);
    if (result != TARGET_OK)
        return result;
    BlockRecording recording = {block, sweeper->output + block % subgroups * words,
                                sweeper->output + subgroups * words,
                                sweeper->program->geometry.full};
    *verdict = explain_block(sweeper->arena, &sweeper->sweep, &recording);
    return TARGET_OK;
}

/* Devices differ a millionfold in speed, so each stride is sized by the last. */
static uint32_t next_stride(const Sweeper *sweeper, uint32_t workgroups, double seconds)
{
    size_t most = MAX_DIGEST_BYTES / (slot_bytes(sweeper) * sweeper->program->group_trials);
    double fitting = workgroups * MIN(STRIDE_SECONDS / seconds, MAX_GROWTH);
    return (uint32_t)MAX(MIN(fitting, (double)MIN(most, MAX_WORKGROUPS)), 1);
}

/* Goes on until all blocks are done, or the next one is wrong. */
static TargetResult sweep_while_right(Sweeper *sweeper)
{
    const Checkpoint *checkpoint = sweeper->executor->checkpoint;
    uint32_t total = sweep_blocks(&sweeper->sweep), subgroups = sweeper->program->group_trials;
    for (uint32_t workgroups = 1; *sweeper->done < total;) {
        /* A block keeps its place in the workgroup, wherever an earlier try stopped. */
        uint32_t first = *sweeper->done - *sweeper->done % subgroups;
        uint32_t count = MIN(workgroups * subgroups, total - first);
        double started = clock_seconds();
        TargetResult result =
            dispatch_blocks(sweeper, (count + subgroups - 1) / subgroups, first, RECORD_NOTHING);
        if (result != TARGET_OK)
            return result;
        uint32_t right = count_right_blocks(&sweeper->sweep, first, count, sweeper->output,
                                            checkpoint ? checkpoint_threads(checkpoint) : 1);
        *sweeper->done = first + right;
        if (right < count)
            break;
        workgroups = next_stride(sweeper, workgroups, clock_seconds() - started);
    }
    return TARGET_OK;
}

/* A result keeps one size's message, so each size's tells of them all. */
static const char *describe_coverage(Arena *arena, const Case *subject, const DeviceCaps *caps)
{
    Text text = {0};
    unsigned sizes[MAX_SIZES];
    size_t count = sweep_sizes(subject, caps, sizes);
    for (size_t i = 0; i < count; i++) {
        Sweep sweep = sweep_plan(subject, sizes[i], 0);
        text_printf(&text, "%ssize %u: ", i ? "; " : "", sizes[i]);
        sweep_describe(&sweep, &text);
    }
    return text_finish(&text, arena);
}

TargetResult execute_sweep(const Executor *executor, Arena *arena, const Case *subject,
                           unsigned size, Verdict *verdict, Error *error)
{
    const DeviceCaps *caps = &executor->target->caps;
    atomic_uint unshared = 0;
    Sweeper sweeper = {
        .executor = executor,
        .arena = arena,
        .sweep = sweep_plan(subject, size, executor->seed),
        .program = sweep_program(arena, subject, caps, size),
        .done = executor->checkpoint ? checkpoint_blocks_done(executor->checkpoint, subject, size)
                                     : &unshared,
        .error = error,
    };
    TargetResult result = compile_sweep(&sweeper);
    if (caps->compile_only) {
        *verdict = (Verdict){STATUS_PASS};
        return result;
    }
    if (result == TARGET_OK)
        result = sweep_while_right(&sweeper);
    uint32_t blocks = *sweeper.done;
    *verdict = (Verdict){STATUS_PASS, .message = describe_coverage(arena, subject, caps)};
    if (result == TARGET_OK && blocks < sweep_blocks(&sweeper.sweep))
        result = rerun_block(&sweeper, blocks++, verdict);
    if (verdict->status != STATUS_SKIP)
        verdict->lanes = (uint64_t)blocks * BLOCK_TRIALS * size * subject->steps[0].type.width;
    return result;
}
