/* Holds a step's recorded results against the oracle. */
#include "judge/recording.h"

typedef struct {
    Judge *judge;
    const PlacedStep *placed;
    const ObservedTangle *observed;
    const Tangle *tangle;
    ValueType type; /* of the result */
    LaneMask recorded;
    Column column;
    const uint8_t *planes; /* each lane's, in the column */
    const char *when;
    Expected expected;
    LaneValues actual;
} Check;

static const char *format_input(const Check *check, unsigned lane, unsigned component)
{
    Arena *arena = check->judge->arena;
    const Step *step = check->placed->step;
    const Tangle *tangle = check->tangle;
    bool whole = step->operation->result != RESULT_SAME, hex = reads_best_in_hex(step->operation);
    unsigned first = whole ? 0 : component, count = whole ? step->type.width : 1;
    /* Only a loaded operand is known for lanes that were not there. */
    if (!step_has_operand(step) || (step->origin->value && !lanes_have(tangle->active, lane)))
        return "";
    const char *text =
        format_values(arena, step->type.scalar, tangle->operand, lane, first, count, hex);
    if (step_has_other(step))
        text = arena_printf(
            arena, "%s, other %s", text,
            format_values(arena, step->type.scalar, tangle->other, lane, first, count, hex));
    if (step_loads_argument(step))
        text = arena_printf(arena, "%s, argument %u", text, tangle->argument[lane]);
    return text;
}

static const char *format_result(const Check *check, const LaneValues *values, unsigned lane,
                                 unsigned component)
{
    const Operation *operation = check->placed->step->operation;
    ResultKind result = operation->result;
    bool hex = result == RESULT_BALLOT || (result == RESULT_SAME && reads_best_in_hex(operation));
    return format_values(check->judge->arena, check->type.scalar, values, lane, component, 1, hex);
}

static const char *format_expected(const Check *check, unsigned lane, unsigned component)
{
    const Expected *expected = &check->expected;
    if (lanes_have(expected->undefined[component], lane))
        return "undefined";
    const char *text = format_result(check, &expected->value, lane, component);
    double allowed =
        expected->match == MATCH_LEEWAY ? expected->leeway[component][lane].allowed : 0;
    return allowed > 0 ? arena_printf(check->judge->arena, "%s +- %.2g", text, allowed) : text;
}

static void note_expected_results(const Check *check, Evidence *evidence, unsigned component,
                                  Status status)
{
    Judge *judge = check->judge;
    const Expected *expected = &check->expected;
    LaneMask lanes = check->observed->lanes, free = expected->undefined[component];
    unsigned first = lanes_first(lanes);
    if (!judge->program->setting.bare)
        note_expected_ballot(
            judge, evidence,
            (OutputPlace){judge->program->before, check->observed->visit[first], first}, EVERY_LANE,
            lanes, true);
    free |= status == STATUS_FAIL ? expected->advisory[component] : 0;
    FOR_EACH_LANE (lane, check->recorded & ~free)
        note_expected_result(judge, evidence,
                             (OutputPlace){check->column, check->planes[lane], lane, component},
                             expected, status);
}

static void explain(const Check *check, unsigned component, Finding finding)
{
    Judge *judge = check->judge;
    Evidence *evidence = note_finding(judge, check->placed->case_index, finding);
    if (!evidence)
        return;
    note_expected_results(check, evidence, component, finding.status);
    const ObservedTangle *observed = check->observed;
    const Step *step = check->placed->step;
    const char *where =
        format_place(judge, observed->site, observed->visit[lanes_first(finding.wrong)]);
    if (judge->program->batch.items[check->placed->case_index]->step_count > 1)
        where = arena_printf(judge->arena, "%s, %s.%s", where, step->family->name,
                             step->operation->name);
    if (check->type.width > 1)
        where = arena_printf(judge->arena, "%s, component %u", where, component);
    evidence->where = arena_printf(judge->arena, "%s%s", where, check->when);
    for (size_t i = 0; i < evidence->row_count; i++) {
        LaneRow *row = &evidence->rows[i];
        row->input = format_input(check, row->lane, component);
        if (row->active)
            row->expected = format_expected(check, row->lane, component);
        if (lanes_have(check->recorded, row->lane))
            row->actual = format_result(check, &check->actual, row->lane, component);
    }
}

static void compare_component(const Check *check, unsigned component)
{
    const Expected *expected = &check->expected;
    const uint64_t *wanted = expected->value.at[component], *actual = check->actual.at[component];
    LaneMask compared = check->recorded & ~expected->undefined[component];
    Finding worst = {STATUS_PASS, NULL, check->observed->lanes, 0};
    FOR_EACH_LANE (lane, compared)
        if (actual[lane] != wanted[lane])
            finding_add_lane(
                &worst, lane,
                compare_lane(expected, check->type.scalar, component, lane, actual[lane]));
    check->judge->scores[check->placed->case_index].verdict.lanes += lanes_count(compared);
    if (worst.status == STATUS_FAIL)
        excuse_regrouping(check->judge, check->placed, check->observed,
                          &(Mismatch){component, check->recorded, actual}, &worst);
    if (worst.status == STATUS_PASS)
        return;
    WaySet ways = workgroup_ways(check->judge) | (*check->when ? WAY(AFTER_FLOW) : 0);
    worst.results = &(WrongResults){check->placed->step, check->tangle, expected, &check->actual,
                                    component,           worst.wrong,   ways};
    explain(check, component, worst);
}

/* `planes` gives each lane's plane in the column. */
static void compare_column(Check *check, Column column, LaneMask lanes, const uint8_t *planes)
{
    const Judge *judge = check->judge;
    check->recorded = lanes;
    check->column = column;
    check->planes = planes;
    if (check->observed->one_visit) {
        column_gather(plane_of(judge, column, planes[0]), judge->output, judge->subgroup.invocation,
                      lanes, &check->actual);
    } else {
        uint32_t indices[MAX_LANES];
        FOR_EACH_LANE (lane, lanes)
            indices[lane] = (uint32_t)output_index(judge, planes[lane], lane);
        column_gather(column, judge->output, indices, lanes, &check->actual);
    }
    for (unsigned component = 0; component < check->type.width; component++)
        compare_component(check, component);
}

void check_results(Judge *judge, const PlacedStep *placed, const ObservedTangle *observed,
                   const Tangle *tangle)
{
    const Program *program = judge->program;
    /* Set field by field: an initializer would clear 20 KB for every tangle. */
    Check check;
    check.judge = judge;
    check.placed = placed;
    check.observed = observed;
    check.tangle = tangle;
    check.type = program->setting.bare ? placed->kept.type : placed->result.type;
    check.when = "";
    expect_step(placed->step, tangle, &check.expected);

    if (!program->setting.bare)
        compare_column(&check, placed->result, observed->lanes, observed->visit);
    if (program_keeps_results(program)) {
        uint8_t ranks[MAX_LANES];
        memset(ranks, (int)program->setting.flow->sites[observed->site].rank, sizeof ranks);
        check.when = ", as stored after the flow";
        compare_column(&check, placed->kept, last_visitors(judge, placed, observed), ranks);
    }
}
