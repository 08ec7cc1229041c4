#include "reduce/shrink.h"

#include "base/os/clock.h"
#include "reduce/lane_order.h"
#include "reduce/shader/shrink_shader.h"
#include "reduce/shrink_steps.h"

enum { CONFIRMATIONS = 2 };

static void test_steadiness(Shrinker *shrinker)
{
    Shrunk *shrunk = shrinker->shrunk;
    unsigned repeats = shrunk->smallest.result.verdict.status == STATUS_TIMEOUT ? 1 : CONFIRMATIONS;
    for (; repeats && !shrunk->flaky && !shrinker->broken; repeats--)
        shrunk->flaky =
            !shrinker_fails_alike(shrinker, &(FailingCase){shrunk->smallest.subject}, same_failure);
}

bool shrink(CaseExecutor *executor, Arena *arena, const FailingCase *failure, ShrinkOptions options,
            Shrunk *shrunk, Error *error)
{
    Case *own = draft_of(arena, failure->subject).subject;
    /* A shader's random data goes by its name. */
    own->name = own->shader ? own->name : PINNED_PREFIX "shrunk";
    *shrunk = (Shrunk){{own, failure->result}};
    Shrinker shrinker = shrinker_start(executor, arena, shrunk, error);
    if (options.data_too &&
        !find_lane_order(executor, failure->result.worst_size, &shrunk->lanes_in_order, error))
        return false;
    test_steadiness(&shrinker);
    shrinker.deadline = clock_seconds() + options.seconds;
    (own->shader ? shrink_shader : shrink_steps)(&shrinker, options.data_too);
    if (!own->shader && shrunk->lanes_in_order)
        shrink_lifted_steps(&shrinker);
    if (shrunk->smallest.subject->shader)
        restore_recording(&shrinker);
    return !shrinker.broken;
}
