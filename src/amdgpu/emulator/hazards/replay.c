#include "amdgpu/emulator/hazards/replay.h"

typedef struct {
    const MachineProgram *program;
    const GpuDispatch *dispatch;
    Watcher watcher;
} Replay;

/* A run that faults or hangs under poison has let it reach an address or a branch. */
static bool reaches_output(Replay *replay, const Breach *only)
{
    Watcher *watcher = &replay->watcher;
    watcher->only = only;
    for (watcher->poison = POISON_NONE + 1; watcher->poison < POISON_COUNT; watcher->poison++) {
        undo_rewind(&watcher->undo);
        if (launch(replay->program, replay->dispatch, watcher, &(Error){0}) != GPU_OK ||
            !undo_matches_kept(&watcher->undo))
            return true;
    }
    return false;
}

static const Breach *find_harmful(Replay *replay, bool sure)
{
    for (size_t i = 0; i < replay->watcher.breach_count; i++) {
        const Breach *breach = &replay->watcher.breaches[i];
        if (breach->rule->sure == sure && reaches_output(replay, breach))
            return breach;
    }
    return NULL;
}

static GpuOutcome report(const MachineProgram *program, const Breach *breach, Error *error)
{
    const Instruction *user = program->steps[breach->user].instruction,
                      *writer = program->steps[breach->writer].instruction;
    error_set(error, "machine code line %u %s (%s), and an output depends on it: %s", user->line,
              breach->rule->breach, breach->rule->source, user->text);
    if (writer != user)
        error_set(error, "%s, after line %u: %s", error->text, writer->line, writer->text);
    return breach->rule->sure ? GPU_HAZARD : GPU_DOUBTFUL_HAZARD;
}

static GpuOutcome judge_breaches(Replay *replay, Error *error)
{
    undo_keep(&replay->watcher.undo);
    const Breach *harmful = NULL;
    /* All at once first, since most breaches are harmless. */
    if (reaches_output(replay, NULL) && !(harmful = find_harmful(replay, true)))
        harmful = find_harmful(replay, false);
    undo_restore_kept(&replay->watcher.undo);
    return harmful ? report(replay->program, harmful, error) : GPU_OK;
}

GpuOutcome launch_with_replays(const MachineProgram *program, const bool *suspects,
                               const GpuDispatch *dispatch, Error *error)
{
    Arena arena = {0};
    Replay replay = {program, dispatch, {suspects, .undo = {&arena}}};
    GpuOutcome outcome = launch(program, dispatch, &replay.watcher, error);
    if (outcome == GPU_OK && replay.watcher.breach_count)
        outcome = judge_breaches(&replay, error);
    arena_free(&arena);
    return outcome;
}
