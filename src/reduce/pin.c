#include "reduce/pin.h"

#include "execute/exhaustive/sweep.h"

static void repeat_lanes(LaneValues *values, unsigned lanes)
{
    for (unsigned c = 0; c < MAX_COMPONENTS; c++)
        for (unsigned lane = lanes; lane < MAX_LANES; lane++)
            values->at[c][lane] = values->at[c][lane - lanes];
}

static void read_words(Column column, const uint8_t *input, unsigned slot, unsigned lanes,
                       uint32_t words[MAX_LANES])
{
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        memcpy(&words[lane], input + column.offset + 4 * ((size_t)slot * lanes + lane % lanes), 4);
}

static void read_inputs(const Program *program, const PlacedStep *placed, const uint8_t *input,
                        unsigned slot, StepInputs *inputs)
{
    unsigned lanes = program->geometry.lanes;
    const Input *const *columns = placed->inputs;
    /* Some operands are loaded from the workgroup's first trial. */
    bool from_first = placed->step->origin->per_workgroup;
    size_t operand_slot = from_first ? slot - slot % program->group_trials : slot;
    if (columns[ROLE_OPERAND])
        column_read_lanes(columns[ROLE_OPERAND]->column, input, operand_slot * lanes, lanes,
                          &inputs->operand);
    for (unsigned c = 0; !columns[ROLE_OPERAND] && c < MAX_COMPONENTS; c++)
        inputs->operand.at[c][0] = placed->constant[c];
    repeat_lanes(&inputs->operand, columns[ROLE_OPERAND] ? lanes : 1);
    if (columns[ROLE_OTHER])
        column_read_lanes(columns[ROLE_OTHER]->column, input, (size_t)slot * lanes, lanes,
                          &inputs->other);
    repeat_lanes(&inputs->other, lanes);
    if (columns[ROLE_ARGUMENT])
        read_words(columns[ROLE_ARGUMENT]->column, input, slot, lanes, inputs->argument);
}

static const Case *with_trials(Arena *arena, const Case *subject, const PinnedTrial *trials,
                               size_t count)
{
    Case *made = arena_copy(arena, subject, 1, sizeof *subject);
    made->pinned = trials;
    made->pinned_count = count;
    return made;
}

const Case *pin_trials(Arena *arena, const Program *program, const unsigned *numbers, size_t count)
{
    uint8_t *input = arena_alloc(arena, program->input_bytes, 1);
    PinnedTrial *trials = ARENA_NEW(arena, PinnedTrial, count);
    for (size_t t = 0; t < count; t++) {
        unsigned chunk = numbers[t] / program->trials, slot = numbers[t] % program->trials;
        if (t == 0 || chunk != numbers[t - 1] / program->trials)
            program_fill_input(program, chunk, input);
        StepInputs *inputs = ARENA_NEW(arena, StepInputs, program->step_count);
        read_words(program->control, input, slot, program->geometry.lanes, trials[t].control);
        for (size_t s = 0; s < program->step_count; s++)
            read_inputs(program, &program->steps[s], input, slot, &inputs[s]);
        trials[t].inputs = inputs;
    }
    return with_trials(arena, program->batch.items[0], trials, count);
}

static void pin_sweep_trial(Arena *arena, const Sweep *sweep, const SweepTrial *trial,
                            PinnedTrial *pinned)
{
    StepInputs *inputs = ARENA_NEW(arena, StepInputs, 1);
    for (unsigned lane = 0; lane < sweep->lanes; lane++) {
        pinned->control[lane] = lanes_have(trial->active, lane) ? CONTROL_MASK : 0;
        for (unsigned c = 0; c < sweep->step->type.width; c++)
            inputs->operand.at[c][lane] = trial->operand.at[c][lane];
    }
    pinned->inputs = inputs;
}

/* Trials of pairs and trials of masks are each numbered from 0. The active lanes nearly always tell
 * which was meant, and otherwise both are pinned. */
const Case *pin_sweep_evidence(Arena *arena, const Case *subject, uint64_t seed,
                               const Evidence *evidence)
{
    size_t size = evidence->row_count;
    if (size > MAX_LANES || __builtin_popcountll(size) != 1 ||
        sweep_validation_error(subject, (unsigned)size))
        return subject;
    LaneMask active = 0;
    for (unsigned lane = 0; lane < size; lane++)
        active |= evidence->rows[lane].active ? lane_bit(lane) : 0;

    Sweep sweep = sweep_plan(subject, (unsigned)size, seed);
    const struct {
        uint32_t first_run, runs;
    } kinds[] = {{0, sweep.pair_runs}, {sweep.pair_runs, sweep.mask_runs}};
    PinnedTrial *trials = ARENA_NEW(arena, PinnedTrial, COUNT_OF(kinds));
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (evidence->trial / RUN_TRIALS >= kinds[i].runs)
            continue;
        SweepRun run;
        SweepTrial *trial = ARENA_NEW(arena, SweepTrial, 1);
        sweep_run(&sweep, kinds[i].first_run + evidence->trial / RUN_TRIALS, &run);
        sweep_trial(&sweep, &run, evidence->trial % RUN_TRIALS, trial);
        if (trial->active == active)
            pin_sweep_trial(arena, &sweep, trial, &trials[count++]);
    }
    return count ? with_trials(arena, subject, trials, count) : subject;
}
