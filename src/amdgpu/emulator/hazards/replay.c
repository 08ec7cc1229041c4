#include "amdgpu/emulator/hazards/replay.h"

typedef struct {
    const MachineProgram *program;
    const GpuDispatch *dispatch;
    Watcher watcher;
} Replay;

/* A run that faults or hangs under poison has let it reach an address or a branch. */
static bool reaches_output(Replay *replay, size_t first_breach, size_t end_breach)
{
    Watcher *watcher = &replay->watcher;
    watcher->first_poisoned = first_breach;
    watcher->end_poisoned = end_breach;
    for (watcher->poison = POISON_NONE + 1; watcher->poison < POISON_COUNT; watcher->poison++) {
        undo_rewind(&watcher->undo);
        if (launch(replay->program, replay->dispatch, watcher, &(Error){0}) != GPU_OK ||
            !undo_matches_kept(&watcher->undo))
            return true;
    }
    return false;
}

static GpuOutcome report(const Replay *replay, size_t index, bool sure, Error *error)
{
    const Breach *breach = &replay->watcher.breaches[index];
    const Instruction *user = replay->program->steps[breach->user].instruction,
                      *writer = replay->program->steps[breach->writer].instruction;
    error_set(error, "machine code line %u %s (%s), and an output depends on it: %s", user->line,
              breach->rule->breach, breach->rule->source, user->text);
    if (writer != user)
        error_set(error, "%s, after line %u: %s", error->text, writer->line, writer->text);
    return sure ? GPU_HAZARD : GPU_DOUBTFUL_HAZARD;
}

/* Given that all of the breaches together reach an output. Where none does so alone, it names the
 * first that does with those before it. */
static GpuOutcome name_harmful(Replay *replay, Error *error)
{
    const Breach *breaches = replay->watcher.breaches;
    size_t count = replay->watcher.breach_count, last = 0;
    for (int sure = 1; sure >= 0; sure--)
        for (size_t i = 0; i < count; i++)
            if (breaches[i].rule->sure == sure && reaches_output(replay, i, i + 1))
                return report(replay, i, sure, error);
    bool all_sure = breaches[0].rule->sure;
    while (last + 1 < count && !reaches_output(replay, 0, last + 1))
        all_sure &= breaches[++last].rule->sure;
    return report(replay, last, all_sure, error);
}

/* All at once first, since most breaches are harmless. */
static GpuOutcome judge_breaches(Replay *replay, Error *error)
{
    undo_keep(&replay->watcher.undo);
    bool harmful = reaches_output(replay, 0, replay->watcher.breach_count);
    GpuOutcome outcome = harmful ? name_harmful(replay, error) : GPU_OK;
    undo_restore_kept(&replay->watcher.undo);
    return outcome;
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
