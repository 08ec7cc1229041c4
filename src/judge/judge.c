#include "judge/judge.h"

#include "judge/recording.h"

Judge *judge_start(Arena *arena, const Program *program)
{
    Judge *judge = ARENA_NEW(arena, Judge, 1);
    judge->arena = arena;
    judge->program = program;
    judge->scores = ARENA_NEW(arena, CaseScore, program->batch.count);
    judge->present = ARENA_NEW(arena, LaneMask, program->group_invocations);
    judge->members =
        ARENA_NEW(arena, uint32_t, (size_t)program->group_invocations * program->geometry.lanes);
    /* At worst every lane makes every visit alone. */
    judge->observed_tangles = ARENA_NEW(
        arena, ObservedTangle, program->setting.flow->visit_count * program->geometry.lanes);
    start_access_logs(judge);
    return judge;
}

static void judge_subgroup(Judge *judge)
{
    const Program *program = judge->program;
    find_observed_tangles(judge);
    for (size_t i = 0; i < program->step_count; i++) {
        const PlacedStep *placed = &program->steps[i];
        Operands operands;
        load_operands(judge, placed, &operands);
        bool open = operand_is_open(judge, placed);
        for (size_t g = 0; !open && g < judge->observed_count; g++) {
            const ObservedTangle *observed = &judge->observed_tangles[g];
            if (!(placed->step->sites >> observed->site & 1))
                continue;
            gather_operands(judge, placed, observed, &operands);
            if (placed->step->operation->kind == OPERATION_WORKGROUP)
                add_other_subgroups(judge, placed, observed, &operands.tangle);
            check_results(judge, placed, observed, &operands.tangle);
        }
        check_clobbers(judge, placed, &operands);
    }
    check_pressure(judge);
}

static void judge_workgroup(Judge *judge, unsigned workgroup)
{
    unsigned highest_id = 0, count = check_identities(judge, workgroup, &highest_id);
    judge->lost_workgroup |= count == 0;
    if (count == 0)
        return;
    /* A workgroup operation's results depend on subgroups yet to come, so access logs go first. */
    for (unsigned id = 0; judge->scratch.orderer && id <= highest_id; id++)
        if (load_subgroup(judge, workgroup, id, count)) {
            enter_subgroup(judge);
            close_access_logs(judge, SCOPE_SUBGROUP);
        }
    for (unsigned id = 0; id <= highest_id; id++)
        if (load_subgroup(judge, workgroup, id, count))
            judge_subgroup(judge);
    close_access_logs(judge, SCOPE_WORKGROUP);
}

void judge_chunk(Judge *judge, unsigned chunk, const uint8_t *input, const uint8_t *output)
{
    judge->chunk = chunk;
    judge->input = input;
    judge->output = output;
    judge->lost_workgroup = false;
    for (unsigned workgroup = 0; workgroup < judge->program->workgroups; workgroup++)
        judge_workgroup(judge, workgroup);
    close_access_logs(judge, SCOPE_DEVICE);
}

void judge_finish(Judge *judge, Verdict *verdicts)
{
    for (size_t i = 0; i < judge->program->batch.count; i++) {
        Verdict *verdict = &verdicts[i];
        *verdict = score_verdict(judge->arena, &judge->scores[i]);
        if (verdict->status == STATUS_SKIP && verdict->lanes)
            verdict->status = STATUS_PASS;
        else if (verdict->status == STATUS_SKIP)
            verdict->message = "no lane's result is defined with this subgroup and workgroup size";
    }
}
