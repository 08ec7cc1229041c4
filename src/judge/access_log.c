/* Notes what each lane brought to an operation that reaches beyond its subgroup. Each lane's path
 * is certain, so this needs no ballots, and holds whoever met whom. */
#include "judge/recording.h"

#include "ir/cells.h"
#include "oracle/operations/oracles.h"

void start_access_logs(Judge *judge)
{
    const Program *program = judge->program;
    judge->access_logs = ARENA_NEW(judge->arena, AccessLog, program->step_count);
    size_t most = 0;
    for (size_t i = 0; i < program->step_count; i++) {
        const Step *step = program->steps[i].step;
        if (step->operation->kind == OPERATION_LANEWISE)
            continue;
        size_t room = cell_accesses(program, step);
        judge->access_logs[i].entries = ARENA_NEW(judge->arena, LogEntry, room);
        most = MAX(most, room);
    }
    if (most == 0)
        return;
    judge->scratch =
        (Scratch){orderer_new(judge->arena, most), ARENA_NEW(judge->arena, const LogEntry *, most),
                  ARENA_NEW(judge->arena, Access, most), ARENA_NEW(judge->arena, uint64_t, most)};
}

static void enter_tangle(Judge *judge, const PlacedStep *placed,
                         const ExpectedTangle *expected_tangle, Operands *operands)
{
    const Step *step = placed->step;
    AccessLog *access_log = access_log_of(judge, placed);
    ObservedTangle observed = observed_as_expected(expected_tangle);
    gather_operands(judge, placed, &observed, operands);
    FOR_EACH_LANE (lane, expected_tangle->lanes)
        access_log->entries[access_log->count++] = (LogEntry){
            .operand = operands->tangle.operand->at[0][lane],
            .result =
                step_has_cells(step) ? cell_value(step->type.scalar, operands->returned[lane]) : 0,
            .workgroup = judge->subgroup.workgroup,
            .subgroup = (uint16_t)judge->subgroup.id,
            .lane = (uint8_t)lane,
            .site = (uint8_t)expected_tangle->site,
            .visit = (uint8_t)expected_tangle->visit,
            .address =
                (uint8_t)cell_address(step, expected_tangle->site,
                                      step_loads_argument(step) ? operands->argument[lane] : 0),
        };
}

void enter_subgroup(Judge *judge)
{
    const Prediction *prediction = &judge->subgroup.prediction;
    for (size_t i = 0; i < judge->program->step_count; i++) {
        const PlacedStep *placed = &judge->program->steps[i];
        if (!judge->access_logs[i].entries)
            continue;
        Operands operands;
        load_operands(judge, placed, &operands);
        for (unsigned m = 0; m < prediction->tangle_count; m++)
            if (placed->step->sites >> prediction->tangles[m].site & 1)
                enter_tangle(judge, placed, &prediction->tangles[m], &operands);
    }
}

static Scope access_log_scope(const Step *step)
{
    if (cells_span_dispatch(step))
        return SCOPE_DEVICE;
    return step->cells.scope == SCOPE_SUBGROUP ? SCOPE_SUBGROUP : SCOPE_WORKGROUP;
}

void close_access_logs(Judge *judge, Scope scope)
{
    for (size_t i = 0; i < judge->program->step_count; i++) {
        const PlacedStep *placed = &judge->program->steps[i];
        if (access_log_scope(placed->step) != scope)
            continue;
        if (step_has_cells(placed->step) && (scope != SCOPE_DEVICE || !judge->lost_workgroup))
            check_cells(judge, placed);
        judge->access_logs[i].count = 0;
    }
}

void add_other_subgroups(const Judge *judge, const PlacedStep *placed,
                         const ObservedTangle *observed, Tangle *tangle)
{
    const AccessLog *access_log = access_log_of(judge, placed);
    unsigned visit = observed->visit[lanes_first(observed->lanes)];
    tangle->outside = judge->scratch.values;
    tangle->outside_count = 0;
    for (const LogEntry *entry = access_log->entries;
         entry < access_log->entries + access_log->count; entry++)
        if (entry->visit == visit &&
            workgroup_scan_includes(tangle->mode, judge->subgroup.id, entry->subgroup))
            judge->scratch.values[tangle->outside_count++] = entry->operand;
}
