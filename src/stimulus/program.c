#include "stimulus/program.h"

#include "ir/cells.h"
#include "ir/mode_name.h"
#include "stimulus/values.h"

enum {
    CHUNK_LANES = 8192,   /* keeps a chunk's buffers in the cache, and memory flat */
    COLUMN_ALIGNMENT = 32 /* a multiple of every stride */
};

typedef struct {
    Arena *arena;
    Program *program;
} ProgramPlanner;

static const ValueType word_type = {SCALAR_U32, 1, false};

static Column add_column(size_t *bytes, ValueType type, size_t count)
{
    Column column = {type, *bytes};
    *bytes += round_up(count * type_stride(type), COLUMN_ALIGNMENT);
    return column;
}

static Column add_output(Program *program, ValueType type, unsigned planes)
{
    return add_column(&program->output_bytes, type, (size_t)planes * program->invocations);
}

static Column add_input(Program *program, ValueType type)
{
    /* A `select` operand reads one past its workgroup's first lane. */
    return add_column(&program->input_bytes, type, program->trials * program->geometry.lanes + 1);
}

/* Recipes go to the subgroups that are expected to be full, so that no mask loses lanes. */
static void plan_chunks(ProgramPlanner *planner)
{
    Program *program = planner->program;
    const Case *first = program->batch.items[0];
    unsigned lanes = program->geometry.lanes, *local_size = program->geometry.local_size;
    program->group_invocations = local_size[0] * local_size[1] * local_size[2];
    program->group_trials = (program->group_invocations + lanes - 1) / lanes;
    size_t workgroups = first->pinned_count;
    if (!first->pinned) {
        program->plan = plan_trials(planner->arena, program->stream, lanes,
                                    flow_is_straight(program->setting.flow));
        if (first->own_seed)
            sample_trials(program->stream, lanes, &program->plan);
        size_t full = MAX(program->group_invocations / lanes, 1u);
        workgroups = (program->plan.count + full - 1) / full;
    }
    size_t most = MAX(CHUNK_LANES / (program->group_trials * lanes), 1u);
    program->chunks = (unsigned)((workgroups + most - 1) / most);
    program->workgroups = (unsigned)((workgroups + program->chunks - 1) / program->chunks);
    program->invocations = program->workgroups * program->group_invocations;
    program->trials = program->workgroups * program->group_trials;
}

static const Input *share_input(ProgramPlanner *planner, const Step *step, size_t step_index,
                                Role role)
{
    Program *program = planner->program;
    char type[TYPE_NAME_SIZE];
    /* It must tell apart all steps whose values are made differently. */
    const char *label =
        arena_printf(planner->arena, "%s %s %d %zu %d%s%s", step->operation->name,
                     type_name(step->type, type), role, step->shares_inputs ? 0 : step_index,
                     step->origin->source, step_takes_uniform_infinity(step) ? " infinite" : "",
                     step_has_float_cells(step) && cells_span_dispatch(step) ? " crowded" : "");
    Random stream = random_stream(program->stream.state, label);
    for (size_t i = 0; i < program->input_count; i++)
        if (program->inputs[i].stream.state == stream.state)
            return &program->inputs[i];
    Column column = add_input(program, role == ROLE_ARGUMENT ? word_type : step->type);
    program->inputs[program->input_count] = (Input){column, role, step, step_index, stream};
    return &program->inputs[program->input_count++];
}

static bool repeats_earlier(const uint64_t *components, unsigned last)
{
    for (unsigned c = 0; c < last; c++)
        if (components[c] == components[last])
            return true;
    return false;
}

/* Equal components would hide a mix-up between them. Few values stay exact in a product, so small
 * whole numbers stand in for repeats. Bools can only alternate. */
static void make_distinct(ValueType type, uint64_t *components)
{
    for (unsigned c = 1; c < type.width; c++) {
        if (type.scalar == SCALAR_BOOL)
            components[c] = !components[c - 1];
        for (uint32_t count = 1; type.scalar != SCALAR_BOOL && repeats_earlier(components, c);
             count++)
            components[c] = scalar_from_count(type.scalar, count);
    }
}

static uint64_t constant_value(const Program *program, const Step *step, Random *random)
{
    return step_has_float_cells(step)
               ? cell_float(random, step, cell_accesses(program, step))
               : repeatable_value(random, step->operation->combiner, step_read_scalar(step),
                                  program->geometry.lanes);
}

static void choose_constant(ProgramPlanner *planner, const Case *owner, size_t step_index,
                            PlacedStep *placed)
{
    const Step *step = placed->step;
    char type[TYPE_NAME_SIZE], mode[MODE_NAME_SIZE];
    Random random =
        random_stream(planner->program->stream.state + (step->shares_inputs ? 0 : step_index),
                      arena_printf(planner->arena, "%s %s %s %s %s", step->operation->name,
                                   mode_name(step->mode, mode), type_name(step->type, type),
                                   step->origin->name, step->consumer->name));
    for (unsigned c = 0; c < step->type.width; c++)
        placed->constant[c] = owner->pinned ? owner->pinned[0].inputs[step_index].operand.at[c][0]
                                            : constant_value(planner->program, step, &random);
    if (!owner->pinned)
        make_distinct(step->type, placed->constant);
}

/* A narrow value takes a whole word, and a narrow float travels as a 32-bit one. */
static void push_constant(Program *program, PlacedStep *placed, unsigned *words)
{
    Scalar scalar = placed->step->type.scalar;
    placed->push_word = *words;
    for (unsigned c = 0; c < placed->step->type.width; c++) {
        uint64_t bits = placed->constant[c];
        if (scalar_is_float(scalar) && scalar_info[scalar].bits < 32)
            bits = float_from_double(SCALAR_F32, float_to_double(scalar, bits));
        program->push[(*words)++] = (uint32_t)bits;
        if (scalar_info[scalar].bits == 64)
            program->push[(*words)++] = (uint32_t)(bits >> 32);
    }
}

bool step_keeps_operand(const Program *program, const Step *step)
{
    return program->setting.live != LIVE_NONE && step_has_operand(step) &&
           step->origin == &origins[0] && !scalar_is_float(step->type.scalar);
}

static PlacedStep *place_step(ProgramPlanner *planner, size_t case_index, size_t step_index)
{
    Program *program = planner->program;
    const Case *owner = program->batch.items[case_index];
    const Step *step = &owner->steps[step_index];
    const Flow *flow = program->setting.flow;
    PlacedStep *placed = &program->steps[program->step_count++];
    *placed = (PlacedStep){
        step, case_index, step_spelling(step, program->caps), step_is_lowered(step, program->caps),
        floats_are_preserved(&program->setting, step->type.scalar, program->caps)};
    if (step_has_operand(step) && step->origin->source <= SOURCE_REPEATABLE)
        placed->inputs[ROLE_OPERAND] = share_input(planner, step, step_index, ROLE_OPERAND);
    else
        choose_constant(planner, owner, step_index, placed);
    if (step_has_other(step))
        placed->inputs[ROLE_OTHER] = share_input(planner, step, step_index, ROLE_OTHER);
    if (step_loads_argument(step))
        placed->inputs[ROLE_ARGUMENT] = share_input(planner, step, step_index, ROLE_ARGUMENT);
    if (!program->setting.bare)
        placed->result = add_output(program, step_result_type(step), flow->visit_count);
    if (program_keeps_results(program))
        placed->kept = add_output(program, step_result_type(step), flow->rank_count);
    if (step_keeps_operand(program, step))
        placed->kept_operand = add_output(program, step->type, 1);
    if (step_has_cells(step)) {
        placed->cells = add_column(&program->output_bytes, step->type, cell_count(program, step));
        placed->cell_stream =
            random_stream(program->stream.state + step_index, step->operation->name);
    }
    return placed;
}

static void place_steps(ProgramPlanner *planner)
{
    Program *program = planner->program;
    size_t count = 0;
    for (size_t i = 0; i < program->batch.count; i++)
        count += program->batch.items[i]->step_count;
    program->steps = ARENA_NEW(planner->arena, PlacedStep, count);
    program->inputs = ARENA_NEW(planner->arena, Input, count * ROLE_COUNT);
    unsigned push_words = 0;
    for (size_t i = 0; i < program->batch.count; i++) {
        program->needs |= case_needs(program->batch.items[i], program->caps);
        program->splits_lanes |= case_splits_lanes(program->batch.items[i]);
        for (size_t s = 0; s < program->batch.items[i]->step_count; s++) {
            PlacedStep *placed = place_step(planner, i, s);
            if (placed->step->origin->source == SOURCE_PUSH)
                push_constant(program, placed, &push_words);
        }
    }
}

const Program *program_plan(Arena *arena, Batch batch, const DeviceCaps *caps, unsigned size,
                            uint64_t seed)
{
    const Case *first = batch.items[0];
    const Flow *flow = first->setting.flow;
    Program *program = ARENA_NEW(arena, Program, 1);
    *program = (Program){batch, first->setting, caps};
    program->stream =
        random_stream(first->own_seed ? first->own_seed : seed,
                      arena_printf(arena, "%s %s", first->steps[0].family->name, flow->name));
    case_geometry(first, caps, size, &program->geometry);
    ProgramPlanner planner = {arena, program};
    plan_chunks(&planner);

    program->control = add_input(program, word_type);
    program->identity = add_output(program, word_type, 1);
    if (!program->setting.bare) {
        ValueType ballot = {SCALAR_U32, (program->geometry.lanes + 31) / 32, false};
        program->before = add_output(program, ballot, flow->visit_count);
        program->after = add_output(program, ballot, flow->visit_count);
    }
    if (program->setting.live == LIVE_PRESSURE)
        program->pressure = add_output(program, word_type, PRESSURE_WORDS);
    place_steps(&planner);
    return program;
}

size_t cell_count(const Program *program, const Step *step)
{
    return cells_span_dispatch(step) ? step_addresses(step)
                                     : first_cell(program, step, program->workgroups, 0);
}

size_t cell_accesses(const Program *program, const Step *step)
{
    size_t sharers = cells_span_dispatch(step) ? program->invocations : program->group_invocations;
    return sharers * program->setting.flow->visit_count;
}

size_t first_cell(const Program *program, const Step *step, unsigned workgroup, unsigned subgroup)
{
    if (cells_span_dispatch(step))
        return 0;
    size_t owner = (size_t)workgroup * cell_owners(step, program->group_invocations) +
                   (step->cells.scope == SCOPE_SUBGROUP ? subgroup : 0);
    return owner * step_addresses(step);
}
