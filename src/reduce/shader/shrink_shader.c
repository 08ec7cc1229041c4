#include "reduce/shader/shrink_shader.h"

#include "reduce/lift.h"
#include "reduce/shader/adopt.h"
#include "reduce/shader/edits.h"

#include <math.h>

static Edit *const statement_edits[] = {join_sources, plain_shader_setting, drop_code, unwrap_code,
                                        NULL};
static Edit *const expression_edits[] = {simplify_expression, inline_variable, NULL};
static Edit *const dispatch_edits[] = {halve_dispatch, halve_buffer, NULL};
static Edit *const buffer_edits[] = {count_up_values, zero_buffer_values, NULL};

static Edit *const tightening_edits[] = {zero_buffer_values, spread_greatest_value, NULL};

static bool apply_all(Shrinker *shrinker, Edit *const *edits)
{
    return shrinker_apply_all(shrinker, edits, adopt_shader);
}

static bool shrink_code(Shrinker *shrinker)
{
    return apply_all(shrinker, statement_edits) || apply_all(shrinker, expression_edits);
}

static void try_recording(Shrinker *shrinker, bool recorded)
{
    Draft draft = draft_of(shrinker->arena, shrinker->shrunk->smallest.subject);
    draft.subject->setting.bare = !recorded;
    adopt_rejudged_shader(shrinker, draft.subject);
}

static bool tighten(Shrinker *shrinker)
{
    bool progress = false;
    for (Edit *const *edit = tightening_edits; *edit && shrinker->openness.remarks; edit++)
        progress |= shrinker_apply(shrinker, *edit, adopt_tighter_shader);
    return progress;
}

static bool pin_shader(Shrinker *shrinker)
{
    Draft draft = draft_of(shrinker->arena, shrinker->shrunk->smallest.subject);
    if (!pin_shader_inputs(shrinker->arena, draft.subject, case_executor_seed(shrinker->executor),
                           draft.shader))
        return false;
    draft.subject->own_seed = 0;
    /* Where the case already gave every value, this is spelled like the smallest. */
    shrinker->tried = (NameSet){0};
    return adopt_shader(shrinker, draft.subject);
}

static void shrink_pinned_shader(Shrinker *shrinker)
{
    while (tighten(shrinker) || apply_all(shrinker, dispatch_edits) || shrink_code(shrinker) ||
           apply_all(shrinker, buffer_edits))
        continue;
}

/* The code comes first here too, while there is most data for the failure to show in. A reproducer
 * records nothing, so it is shrunk so; but a recording can name the wrong operation. */
void shrink_shader(Shrinker *shrinker, bool data_too)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    Draft draft = draft_of(shrinker->arena, smallest->subject);
    draft.shader->sizes = smallest->result.worst_size;
    draft.shader->expected.count = 0;
    if (!adopt_shader(shrinker, draft.subject))
        return;
    if (shrinker->shrunk->lanes_in_order)
        try_recording(shrinker, false);
    while (shrink_code(shrinker))
        continue;
    if (data_too && pin_shader(shrinker))
        shrink_pinned_shader(shrinker);
}

/* The steps were judged by their ballots. A whole shader has none, and so in a divergent loop is
 * promised as much only under maximal reconvergence. */
static bool lift(Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    const Program *program = failing_case_program(shrinker->executor, shrinker->arena, smallest);
    const Verdict *verdict = &smallest->result.verdict;
    if (!can_be_lifted(program) || verdict->blame != BLAME_DRIVER)
        return false;
    unsigned ways = device_has(program->caps, NEEDS(MAXIMAL_RECONVERGENCE)) ? 4 : 2;
    for (unsigned way = 0; way < ways; way++) {
        Case *lifted = lift_to_shader(shrinker->arena, program,
                                      verdict->evidence.trial / program->trials, way % 2 == 0);
        if (!lifted)
            return false;
        Draft draft = draft_of(shrinker->arena, lifted);
        draft.shader->sizes = smallest->result.worst_size;
        if (way >= 2)
            draft.subject->setting.reconvergence = RECONVERGE_MAXIMAL;
        if (adopt_rejudged_shader(shrinker, draft.subject))
            return true;
    }
    return false;
}

void shrink_lifted_steps(Shrinker *shrinker)
{
    if (lift(shrinker))
        shrink_pinned_shader(shrinker);
}

void restore_recording(Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    if (!smallest->subject->setting.bare || !smallest->result.verdict.evidence.row_count)
        return;
    shrinker->deadline = INFINITY;
    shrinker->tried = (NameSet){0};
    try_recording(shrinker, true);
}
