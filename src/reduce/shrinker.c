#include "reduce/shrinker.h"

#include "base/os/clock.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <xxhash.h>

enum { LOOKS_AT_A_FLAKE = 8 };

Shrinker shrinker_start(CaseExecutor *executor, Arena *arena, Shrunk *shrunk, Error *error)
{
    Openness any = {false, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return (Shrinker){
        executor, arena, shrunk, error, INFINITY, .openness = any, .uniform_operands = UINT_MAX};
}

bool shrinker_must_stop(Shrinker *shrinker)
{
    bool late = clock_seconds() > shrinker->deadline;
    shrinker->shrunk->out_of_time |= late;
    return shrinker->broken || late;
}

bool shrinker_is_new(Shrinker *shrinker, Text *spelling)
{
    uint64_t digest = XXH64(spelling->bytes, spelling->length, 0);
    text_free(spelling);
    return name_set_add(shrinker->arena, &shrinker->tried,
                        arena_printf(shrinker->arena, "%" PRIx64, digest));
}

bool shrinker_fails_alike(Shrinker *shrinker, FailingCase *failing, Likeness *alike)
{
    Shrunk *shrunk = shrinker->shrunk;
    shrunk->runs++;
    shrinker->broken = !look_for_failure(shrinker->executor, shrinker->arena, failing,
                                         shrunk->flaky ? LOOKS_AT_A_FLAKE : 1, shrinker->error);
    return !shrinker->broken && alike(&failing->result.verdict, &shrunk->smallest.result.verdict);
}

bool shrinker_try(Shrinker *shrinker, const Case *candidate, Likeness *alike)
{
    FailingCase failing = {candidate};
    if (!shrinker_fails_alike(shrinker, &failing, alike))
        return false;
    failing.subject = draft_of(shrinker->arena, candidate).subject;
    shrinker->shrunk->smallest = failing;
    return true;
}

static unsigned lanes_that_count(const Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    Geometry geometry;
    case_geometry(smallest->subject, case_executor_caps(shrinker->executor),
                  smallest->result.worst_size, &geometry);
    return geometry.lanes;
}

/* After a success the same number is tried again, since it may now mean something else. */
bool shrinker_apply(Shrinker *shrinker, Edit *edit, Adoption *adopt)
{
    bool progress = false;
    EditOutcome outcome = EDIT_IDLE;
    for (unsigned number = 0; outcome != EDIT_EXHAUSTED && !shrinker_must_stop(shrinker);) {
        Arena scratch = {0};
        Editor editor = {&scratch, draft_of(&scratch, shrinker->shrunk->smallest.subject),
                         lanes_that_count(shrinker),
                         shrinker->shrunk->smallest.result.verdict.evidence.row_count > 0};
        outcome = edit(&editor, number);
        if (outcome == EDIT_MADE && adopt(shrinker, editor.draft.subject))
            progress = true;
        else
            number++;
        arena_free(&scratch);
    }
    return progress;
}

bool shrinker_apply_all(Shrinker *shrinker, Edit *const *edits, Adoption *adopt)
{
    bool progress = false;
    for (; *edits; edits++)
        progress |= shrinker_apply(shrinker, *edits, adopt);
    return progress;
}
