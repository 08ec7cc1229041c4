#include "reduce/failing_case.h"

#include <string.h>

bool same_failure(const Verdict *a, const Verdict *b)
{
    return a->status == b->status && a->blame == b->blame &&
           strcmp(a->rule ? a->rule : "", b->rule ? b->rule : "") == 0;
}

bool look_for_failure(CaseExecutor *executor, Arena *arena, FailingCase *failing, unsigned looks,
                      Error *error)
{
    do {
        const CaseResult *result =
            case_executor_run(executor, arena, (CaseList){&failing->subject, 1}, error);
        if (!result)
            return false;
        failing->result = *result;
    } while (--looks && failing->result.verdict.status == STATUS_PASS);
    return true;
}

const Program *failing_case_program(const CaseExecutor *executor, Arena *arena,
                                    const FailingCase *failing)
{
    Batch batch = {arena_copy(arena, &failing->subject, 1, sizeof(Case *)), 1};
    return program_plan(arena, batch, case_executor_caps(executor), failing->result.worst_size,
                        case_executor_seed(executor));
}
