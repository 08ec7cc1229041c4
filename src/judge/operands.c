/* Works out the operands that a step's lanes had. */
#include "judge/recording.h"

void load_operands(const Judge *judge, const PlacedStep *placed, Operands *operands)
{
    const Subgroup *subgroup = &judge->subgroup;
    const Step *step = placed->step;
    const Input *const *inputs = placed->inputs;
    unsigned lanes = judge->program->geometry.lanes;
    size_t first = (size_t)subgroup->trial * lanes;
    operands->tangle = (Tangle){
        .type = step->type,
        .combiner = step->operation->combiner,
        .mode = step->mode,
        .floats_preserved = placed->floats_preserved,
        .size = subgroup->size,
        .operand = step->origin->value ? &operands->operand : &operands->loaded,
        .other = &operands->other,
        .argument = operands->argument,
        .subgroup_id = subgroup->id,
        .subgroup_count = subgroup->count,
        .returned = operands->returned,
    };
    if (inputs[ROLE_OPERAND])
        column_read_lanes(inputs[ROLE_OPERAND]->column, judge->input, first, lanes,
                          &operands->loaded);
    for (unsigned c = 0; !inputs[ROLE_OPERAND] && c < step->type.width; c++)
        for (unsigned lane = 0; lane < lanes; lane++)
            operands->loaded.at[c][lane] = placed->constant[c];
    if (inputs[ROLE_OTHER])
        column_read_lanes(inputs[ROLE_OTHER]->column, judge->input, first, lanes, &operands->other);
    bool argued = inputs[ROLE_ARGUMENT] || step->operation->argument != ARGUMENT_NONE;
    for (unsigned lane = 0; argued && lane < lanes; lane++)
        operands->argument[lane] =
            inputs[ROLE_ARGUMENT]
                ? read_word(judge->input, inputs[ROLE_ARGUMENT]->column, first + lane)
                : step->mode.number[0];
}

static void read_returned(const Judge *judge, const PlacedStep *placed,
                          const ObservedTangle *observed, uint64_t returned[MAX_LANES])
{
    const Setting *setting = &judge->program->setting;
    Column column = setting->bare ? placed->kept : placed->result;
    FOR_EACH_LANE (lane, observed->lanes) {
        unsigned plane =
            setting->bare ? setting->flow->sites[observed->site].rank : observed->visit[lane];
        returned[lane] =
            column_read_scalar(column, judge->output, output_index(judge, plane, lane));
    }
}

void gather_operands(const Judge *judge, const PlacedStep *placed, const ObservedTangle *observed,
                     Operands *operands)
{
    const Program *program = judge->program;
    const Subgroup *subgroup = &judge->subgroup;
    const Origin *origin = placed->step->origin;
    operands->tangle.active = observed->lanes;
    if (step_has_cells(placed->step))
        read_returned(judge, placed, observed, operands->returned);
    if (!origin->value)
        return;
    LaneValues shared;
    if (origin->source == SOURCE_REPEATABLE)
        column_read_lanes(placed->inputs[ROLE_OPERAND]->column, judge->input,
                          (size_t)subgroup->workgroup * program->group_trials *
                              program->geometry.lanes,
                          2, &shared);
    unsigned first_visit = program->setting.flow->sites[observed->site].first_visit;
    OriginFacts facts = {placed->step->type.scalar, subgroup->present, subgroup->control};
    FOR_EACH_LANE (lane, observed->lanes) {
        facts.iteration = (observed->visit[lane] - first_visit) % LOOP_TRIPS;
        if (origin->feeds_back)
            facts.earlier_results = earlier_results(judge, placed, observed->visit[lane], lane);
        for (unsigned c = 0; c < placed->step->type.width; c++) {
            facts.loaded = operands->loaded.at[c];
            facts.workgroup_values = shared.at[c];
            operands->operand.at[c][lane] =
                origin->same_everywhere && lane != lanes_first(observed->lanes)
                    ? operands->operand.at[c][lanes_first(observed->lanes)]
                    : origin->value(&facts, lane);
        }
    }
}
