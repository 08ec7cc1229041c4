/* Fills a program's buffers. Each trial's data follows from its number and the column's stream,
 * so a case gets the same data whatever else is in its batch. */
#include "stimulus/program.h"

#include "ir/cells.h"
#include "oracle/combine.h"
#include "stimulus/values.h"

static void make_trial(const Program *program, size_t number, unsigned workgroup, Trial *trial)
{
    Random random = random_fork(program->stream, number);
    unsigned lanes = program->geometry.lanes;
    size_t full = MAX(program->group_invocations / lanes, 1u);
    size_t place = number % program->group_trials;
    size_t recipe = number / program->group_trials * full + place;
    if (place >= full || recipe >= program->plan.count)
        recipe = random_below(&random, (uint32_t)program->plan.count);
    trial->recipe = program->plan.recipes[recipe];
    trial->lanes = lanes;
    make_control(&random, trial->recipe.mask, lanes, trial->control);

    Prediction prediction;
    flow_predict(program->setting.flow, lanes_below(lanes), trial->control, workgroup, &prediction);
    trial->idle = lanes_below(lanes);
    for (unsigned i = 0; i < prediction.tangle_count; i++)
        trial->idle &= ~prediction.tangles[i].lanes;
}

static void write_words(const Program *program, Column column, unsigned slot, const uint32_t *words,
                        uint8_t *input)
{
    size_t bytes = program->geometry.lanes * sizeof *words;
    memcpy(input + column.offset + slot * bytes, words, bytes);
}

static void write_inputs(const Program *program, const Input *column, unsigned slot,
                         const StepInputs *values, uint8_t *input)
{
    unsigned lanes = program->geometry.lanes;
    if (column->role == ROLE_ARGUMENT)
        write_words(program, column->column, slot, values->argument, input);
    else
        column_write_lanes(column->column, input, (size_t)slot * lanes, lanes,
                           column->role == ROLE_OTHER ? &values->other : &values->operand);
}

static void allow_special_floats(Floats floats, const Step *step, Trial *trial)
{
    /* Other origins may pass a value through an operation that doesn't keep a NaN. */
    trial->nan_operands = floats == FLOATS_NAN && step->origin->source == SOURCE_LANES;
    /* One infinity would turn any other fault in an atomic's cell into a warning. */
    bool doubtful = step_has_cells(step) && step->operation->combiner != COMBINE_NONE;
    trial->uniform_infinities = step_takes_uniform_infinity(step) &&
                                (doubtful ? floats == FLOATS_NAN : floats != FLOATS_RELAXED);
}

static void fill_generated(const Program *program, size_t number, unsigned slot, uint8_t *input)
{
    Trial trial;
    StepInputs values;
    make_trial(program, number, slot / program->group_trials, &trial);
    write_words(program, program->control, slot, trial.control, input);
    for (size_t i = 0; i < program->input_count; i++) {
        const Input *column = &program->inputs[i];
        Random random = random_fork(column->stream, number);
        allow_special_floats(program->setting.floats, column->step, &trial);
        if (column->role == ROLE_OPERAND && step_has_float_cells(column->step))
            make_cell_operands(&random, column->step, &trial, cell_accesses(program, column->step),
                               &values.operand);
        else if (column->role == ROLE_OPERAND)
            make_operands(&random, column->step, &trial, &values.operand);
        else if (column->role == ROLE_OTHER)
            make_others(&random, column->step, &trial, &values.other);
        else
            make_arguments(&random, column->step, &trial, program->geometry.least_size,
                           values.argument);
        write_inputs(program, column, slot, &values, input);
    }
}

/* Every subgroup of a workgroup runs the same pinned trial. */
static void fill_pinned(const Program *program, size_t number, unsigned slot, uint8_t *input)
{
    const Case *owner = program->batch.items[0];
    const PinnedTrial *trial = &owner->pinned[number / program->group_trials % owner->pinned_count];
    write_words(program, program->control, slot, trial->control, input);
    for (size_t i = 0; i < program->input_count; i++)
        write_inputs(program, &program->inputs[i], slot,
                     &trial->inputs[program->inputs[i].step_index], input);
}

void program_fill_input(const Program *program, unsigned chunk, uint8_t *input)
{
    for (unsigned slot = 0; slot < program->trials; slot++)
        (program->batch.items[0]->pinned ? fill_pinned : fill_generated)(
            program, (size_t)chunk * program->trials + slot, slot, input);
}

static void fill_cells(const Program *program, const PlacedStep *placed, uint8_t *output)
{
    size_t count = step_has_cells(placed->step) ? cell_count(program, placed->step) : 0;
    for (size_t i = 0; i < count; i++)
        column_write_scalar(placed->cells, output, i, cell_first_value(program, placed, i));
}

void program_fill_output(const Program *program, uint8_t *output)
{
    memset(output, SENTINEL_BYTE, program->output_bytes);
    for (size_t i = 0; i < program->step_count; i++)
        fill_cells(program, &program->steps[i], output);
    if (program->setting.live != LIVE_PRESSURE)
        return;
    for (size_t i = 0; i < (size_t)PRESSURE_WORDS * program->invocations; i++)
        memcpy(output + program->pressure.offset + 4 * i, &(uint32_t){pressure_word(i)}, 4);
}

/* Counters start close to where they wrap or carry. The other operators often start from their
 * identity, since a random start would hide most operands. */
uint64_t cell_first_value(const Program *program, const PlacedStep *placed, size_t index)
{
    const Operation *operation = placed->step->operation;
    Scalar scalar = step_read_scalar(placed->step);
    Random random = random_fork(placed->cell_stream, index);
    if (scalar_is_float(scalar))
        return first_cell_float(&random, placed->step, program->setting.floats == FLOATS_NAN);
    if (operation->access == access_compare_exchange)
        return compare_exchange_state(scalar, random_bits(&random));
    if (operation->kind != OPERATION_QUEUE && random_one_in(&random, 2))
        return random_bits(&random) & scalar_all_ones(scalar);
    if (combiner_kind(operation->combiner) != COMBINER_SUM)
        return combiner_identity(operation->combiner, scalar);
    const uint64_t edges[] = {0, scalar_top_bit(scalar), (uint64_t)1 << 32};
    uint64_t edge = edges[random_below(&random, COUNT_OF(edges))];
    return (edge + random_below(&random, 33) - 16) & scalar_all_ones(scalar);
}
