/* Notes what each lane brought to an operation that reaches beyond its subgroup. Each lane's path
 * is certain, so this needs no ballots, and holds whoever met whom. */
#include "judge/recording.h"

#include "ir/cells.h"
#include "oracle/operations/oracles.h"

void start_ledgers(Judge *judge)
{
    const Program *program = judge->program;
    judge->ledgers = ARENA_NEW(judge->arena, Ledger, program->step_count);
    size_t most = 0;
    for (size_t i = 0; i < program->step_count; i++) {
        const Step *step = program->steps[i].step;
        if (step->operation->kind == OPERATION_LANEWISE)
            continue;
        size_t room = cells_span_dispatch(step) ? program->invocations : program->group_invocations;
        room *= program->setting.flow->visit_count;
        judge->ledgers[i].entries = ARENA_NEW(judge->arena, Entry, room);
        most = MAX(most, room);
    }
    if (most == 0)
        return;
    judge->scratch =
        (Scratch){orderer_new(judge->arena, most), ARENA_NEW(judge->arena, const Entry *, most),
                  ARENA_NEW(judge->arena, Access, most), ARENA_NEW(judge->arena, uint64_t, most)};
}

static void enter_meeting(Judge *judge, const PlacedStep *placed, const Meeting *meeting,
                          Operands *operands)
{
    const Step *step = placed->step;
    Ledger *ledger = ledger_of(judge, placed);
    Gathering gathering = gathering_of(meeting);
    gather_operands(judge, placed, &gathering, operands);
    FOR_EACH_LANE (lane, meeting->lanes)
        ledger->entries[ledger->count++] = (Entry){
            .operand = operands->tangle.operand->at[0][lane],
            .result = step_has_cells(step) ? operands->returned[lane] : 0,
            .workgroup = judge->subgroup.workgroup,
            .subgroup = (uint16_t)judge->subgroup.id,
            .lane = (uint8_t)lane,
            .site = (uint8_t)meeting->site,
            .visit = (uint8_t)meeting->visit,
            .address = (uint8_t)cell_address(
                step, meeting->site, step_loads_argument(step) ? operands->argument[lane] : 0),
        };
}

void enter_subgroup(Judge *judge)
{
    const Prediction *prediction = &judge->subgroup.prediction;
    for (size_t i = 0; i < judge->program->step_count; i++) {
        const PlacedStep *placed = &judge->program->steps[i];
        if (!judge->ledgers[i].entries)
            continue;
        Operands operands;
        load_operands(judge, placed, &operands);
        for (unsigned m = 0; m < prediction->meeting_count; m++)
            if (placed->step->sites >> prediction->meetings[m].site & 1)
                enter_meeting(judge, placed, &prediction->meetings[m], &operands);
    }
}

static Scope ledger_scope(const Step *step)
{
    if (cells_span_dispatch(step))
        return SCOPE_DEVICE;
    return step->cells.scope == SCOPE_SUBGROUP ? SCOPE_SUBGROUP : SCOPE_WORKGROUP;
}

void close_ledgers(Judge *judge, Scope scope)
{
    for (size_t i = 0; i < judge->program->step_count; i++) {
        const PlacedStep *placed = &judge->program->steps[i];
        if (ledger_scope(placed->step) != scope)
            continue;
        if (step_has_cells(placed->step) && (scope != SCOPE_DEVICE || !judge->lost_workgroup))
            check_cells(judge, placed);
        judge->ledgers[i].count = 0;
    }
}

void add_other_subgroups(const Judge *judge, const PlacedStep *placed, const Gathering *gathering,
                         Tangle *tangle)
{
    const Ledger *ledger = ledger_of(judge, placed);
    unsigned visit = gathering->visit[lanes_first(gathering->lanes)];
    tangle->outside = judge->scratch.values;
    tangle->outside_count = 0;
    for (const Entry *entry = ledger->entries; entry < ledger->entries + ledger->count; entry++)
        if (entry->visit == visit &&
            workgroup_scan_includes(tangle->mode, judge->subgroup.id, entry->subgroup))
            judge->scratch.values[tangle->outside_count++] = entry->operand;
}
