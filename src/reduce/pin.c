#include "reduce/pin.h"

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
    const char *code = placed->step->origin->before_flow;
    /* Some operands are loaded from the workgroup's first trial. */
    bool from_first = code && strstr(code, "${uniform0}");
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
    Case *made = arena_copy(arena, program->batch.items[0], 1, sizeof(Case));
    made->pinned = trials;
    made->pinned_count = count;
    return made;
}

/* The table shows one component, so every component gets its values. */
const Case *pin_evidence(Arena *arena, const Case *subject, const Evidence *evidence)
{
    ValueType type = subject->steps[0].type;
    PinnedTrial *trial = ARENA_NEW(arena, PinnedTrial, 1);
    StepInputs *inputs = ARENA_NEW(arena, StepInputs, subject->step_count);
    for (const LaneRow *row = evidence->rows; row < evidence->rows + evidence->row_count; row++) {
        uint64_t value;
        if (row->lane >= MAX_LANES || !scalar_parse(type.scalar, row->input, &value))
            return subject;
        trial->control[row->lane] = row->active ? CONTROL_MASK : 0;
        for (unsigned c = 0; c < type.width; c++)
            inputs->operand.at[c][row->lane] = value;
    }
    trial->inputs = inputs;
    Case *pinned = arena_copy(arena, subject, 1, sizeof *subject);
    pinned->pinned = trial;
    pinned->pinned_count = 1;
    return pinned;
}
