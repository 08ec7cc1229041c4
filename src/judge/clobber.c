/* What an operation must leave alone: the output of lanes that skipped it, and the values that
 * live across it. Whole-wave code and register allocation go wrong here. */
#include "judge/recording.h"

static const char untouched_rule[] =
    "A lane that doesn't reach a store writes nothing (SPIR-V 2.11, Structured Control Flow).";
static const char survival_rule[] = "A value that lives across a subgroup operation is unchanged, "
                                    "in the lanes that ran it and in those that didn't.";

LaneMask site_visitors(const Judge *judge, unsigned site_number)
{
    const Site *site = &judge->program->setting.flow->sites[site_number];
    LaneMask visitors = 0;
    for (unsigned i = 0; i < site->visit_count; i++)
        visitors |= judge->subgroup.prediction.visitors[site->first_visit + i];
    return visitors;
}

static bool sets_variable(const Judge *judge, const PlacedStep *placed, unsigned site,
                          unsigned rank)
{
    return placed->step->sites >> site & 1 &&
           judge->program->setting.flow->sites[site].rank == rank;
}

LaneMask last_visitors(const Judge *judge, const PlacedStep *placed, const ObservedTangle *observed)
{
    const Prediction *prediction = &judge->subgroup.prediction;
    unsigned rank = judge->program->setting.flow->sites[observed->site].rank;
    LaneMask undecided = observed->lanes & prediction->finishers, last = 0;
    for (unsigned i = prediction->tangle_count; undecided && i-- > 0;) {
        const ExpectedTangle *expected_tangle = &prediction->tangles[i];
        if (!sets_variable(judge, placed, expected_tangle->site, rank))
            continue;
        FOR_EACH_LANE (lane, undecided & expected_tangle->lanes)
            last |= observed->visit[lane] == expected_tangle->visit ? lane_bit(lane) : 0;
        undecided &= ~expected_tangle->lanes;
    }
    return last;
}

typedef struct {
    const PlacedStep *placed;
    Column column;
    unsigned plane;
    LaneMask active;
    const char *what;
    const char *rule_name; /* for a value that has changed */
} Spot;

/* With no `wanted` values, the lanes must not have written at all. */
static void check_spot(Judge *judge, const Spot *spot, LaneMask lanes, const LaneValues *wanted)
{
    ValueType type = spot->column.type;
    LaneValues actual;
    Column plane = plane_of(judge, spot->column, spot->plane);
    const uint32_t *indices = judge->subgroup.invocation;
    LaneMask wrong = wanted ? 0 : column_touched(plane, judge->output, indices, lanes);
    if (wanted || wrong)
        column_gather(plane, judge->output, indices, lanes, &actual);
    for (unsigned c = 0; wanted && c < type.width; c++)
        FOR_EACH_LANE (lane, lanes)
            wrong |= actual.at[c][lane] != wanted->at[c][lane] ? lane_bit(lane) : 0;
    Finding finding = {STATUS_FAIL, wanted ? survival_rule : untouched_rule, spot->active, wrong};
    finding.breakage.rule = !wanted ? "stray-store" : spot->rule_name;
    Evidence *evidence = wrong ? note_finding(judge, spot->placed->case_index, finding) : NULL;
    for (size_t i = 0; evidence && i < evidence->row_count; i++) {
        LaneRow *row = &evidence->rows[i];
        evidence->where = spot->what;
        if (!row->wrong)
            continue;
        for (unsigned c = 0; c < type.width; c++)
            note_expected_output(judge, evidence,
                                 (OutputPlace){spot->column, spot->plane, row->lane, c},
                                 wanted ? wanted->at[c][row->lane] : UNTOUCHED_BITS);
        row->expected = wanted ? format_values(judge->arena, type.scalar, wanted, row->lane, 0,
                                               type.width, false)
                               : "no write";
        row->actual =
            format_values(judge->arena, type.scalar, &actual, row->lane, 0, type.width, false);
    }
}

static void check_skipped_visits(Judge *judge, const PlacedStep *placed)
{
    const Flow *flow = judge->program->setting.flow;
    for (unsigned site = 0; site < flow->site_count; site++)
        for (unsigned i = 0; placed->step->sites >> site & 1 && i < flow->sites[site].visit_count;
             i++) {
            unsigned visit = flow->sites[site].first_visit + i;
            Spot spot = {placed, placed->result, visit, judge->subgroup.prediction.visitors[visit],
                         "the result"};
            check_spot(judge, &spot, judge->subgroup.present & ~spot.active, NULL);
        }
}

static void check_result_variables(Judge *judge, const PlacedStep *placed)
{
    const Flow *flow = judge->program->setting.flow;
    const Subgroup *subgroup = &judge->subgroup;
    LaneMask finishers = subgroup->prediction.finishers;
    LaneValues initial;
    FOR_EACH_LANE (lane, finishers)
        for (unsigned c = 0; c < placed->kept.type.width; c++)
            initial.at[c][lane] =
                scalar_from_count(placed->kept.type.scalar, control_kept(subgroup->control[lane]));
    for (unsigned rank = 0; rank < flow->rank_count; rank++) {
        Spot spot = {placed,
                     placed->kept,
                     rank,
                     0,
                     "the result variable, after the flow",
                     "clobbered-result"};
        for (unsigned site = 0; site < flow->site_count; site++)
            spot.active |=
                sets_variable(judge, placed, site, rank) ? site_visitors(judge, site) : 0;
        check_spot(judge, &spot, finishers & ~spot.active, &initial);
        check_spot(judge, &spot, subgroup->present & ~finishers, NULL);
    }
}

void check_clobbers(Judge *judge, const PlacedStep *placed, const Operands *operands)
{
    const Program *program = judge->program;
    if (!program->setting.bare)
        check_skipped_visits(judge, placed);
    if (program_keeps_results(program))
        check_result_variables(judge, placed);
    if (step_keeps_operand(program, placed->step)) {
        Spot spot = {placed,
                     placed->kept_operand,
                     0,
                     site_visitors(judge, 0),
                     "the operand, after the flow",
                     "clobbered-operand"};
        check_spot(judge, &spot, judge->subgroup.prediction.finishers, &operands->loaded);
    }
}

void check_pressure(Judge *judge)
{
    const Subgroup *subgroup = &judge->subgroup;
    if (judge->program->setting.live != LIVE_PRESSURE)
        return;
    for (unsigned word = 0; word < PRESSURE_WORDS; word++)
        FOR_EACH_LANE (lane, subgroup->prediction.finishers) {
            size_t index = output_index(judge, word, lane);
            uint32_t wanted = pressure_word(index) ^ subgroup->control[lane];
            uint32_t actual = read_word(judge->output, judge->program->pressure, index);
            if (actual == wanted)
                continue;
            Finding finding = {STATUS_FAIL,
                               survival_rule,
                               site_visitors(judge, 0),
                               lane_bit(lane),
                               {.rule = "clobbered-value"}};
            Evidence *evidence = note_shared_fault(
                judge, finding, arena_printf(judge->arena, "live%u, after the flow", word),
                format_lanes(judge->arena, wanted), format_lanes(judge->arena, actual));
            if (evidence)
                note_expected_output(judge, evidence,
                                     (OutputPlace){judge->program->pressure, word, lane}, wanted);
            return;
        }
}
