#include "reduce/shrink_steps.h"

#include "cases/yaml/pinned_file.h"
#include "ir/legal.h"
#include "ir/pinned.h"
#include "reduce/pin.h"

static Edit *const program_edits[] = {
    drop_trials,    plain_flow,       keep_one_step, drop_steps,      plain_setting, plain_step,
    drop_statement, unwrap_statement, drop_arm,      plain_condition, drop_site,     NULL};
static Edit *const data_edits[] = {one_subgroup, usual_field, clear_field, repeat_values, NULL};
/* These come last, since they would spoil a repeating pattern. */
static Edit *const value_edits[] = {zero_values, unit_values, NULL};

static bool adopt(Shrinker *shrinker, const Case *candidate)
{
    if (shrinker_must_stop(shrinker) || case_validation_error(candidate) ||
        pinned_validation_error(candidate))
        return false;
    Text spelling = {0};
    pinned_write(&spelling, candidate, MAX_LANES);
    return shrinker_is_new(shrinker, &spelling) && shrinker_try(shrinker, candidate, same_failure);
}

static bool apply_all(Shrinker *shrinker, Edit *const *edits)
{
    return shrinker_apply_all(shrinker, edits, adopt);
}

/* The failing trial alone; or in as many workgroups as the `workgroup` condition tells apart; or,
 * as after a crash, which names no trial, as many as a case may have. */
static void pin(Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    Arena scratch = {0};
    const Program *program = failing_case_program(shrinker->executor, &scratch, smallest);
    unsigned numbers[MOST_PINNED_TRIALS], all = program->chunks * program->trials;
    unsigned most = MIN(MOST_PINNED_TRIALS, MOST_PINNED_INPUTS / (unsigned)program->step_count);
    unsigned counts[] = {1, 4, MIN(all, most)};
    for (size_t way = 0; way < COUNT_OF(counts) && !smallest->subject->pinned; way++) {
        for (unsigned i = 0; i < counts[way]; i++)
            numbers[i] = way < 2 ? smallest->result.verdict.evidence.trial : i * all / counts[way];
        adopt(shrinker, pin_trials(&scratch, program, numbers, counts[way]));
    }
    arena_free(&scratch);
}

void shrink_steps(Shrinker *shrinker, bool data_too)
{
    /* Generated trials come first: with many masks, a failure outlives more changes of flow. */
    while (!shrinker->shrunk->smallest.subject->pinned && apply_all(shrinker, program_edits))
        continue;
    pin(shrinker);
    while (apply_all(shrinker, program_edits) ||
           (data_too && (apply_all(shrinker, data_edits) || apply_all(shrinker, value_edits))))
        continue;
}
