/* Bundles against a scripted worker, on a device with two subgroup sizes. */
#include "cases/selection.h"
#include "ir/support.h"
#include "runner/pool/bundle.h"
#include "unit.h"

enum { BATCHES = 3 };

typedef struct {
    /* Gives the attempt its trouble, if any. All its cases start as passes. */
    void (*strike)(Attempt *attempt);
    unsigned attempts, bundles, started_batches;
} Worker;

static Arena arena;
static BatchList bundle;
static Worker worker;

static bool scripted_attempt(void *context, Arena *owner, Attempt *attempt, Error *error)
{
    (void)context, (void)error;
    worker.attempts++;
    worker.bundles += attempt->bundle.count > 0;
    attempt->verdicts = ARENA_NEW(owner, Verdict, attempt->cases.count);
    for (size_t i = 0; i < attempt->cases.count; i++)
        attempt->verdicts[i] = (Verdict){STATUS_PASS, .lanes = 1};
    worker.strike(attempt);
    return true;
}

static void start_batch(void *context)
{
    (void)context;
    worker.started_batches++;
}

/* Returns the cases' statuses after so many bundles. */
static const char *statuses_under(void (*strike)(Attempt *attempt), unsigned rounds)
{
    DeviceCaps caps = ideal_device(32);
    caps.max_size = 64;
    worker = (Worker){strike};
    Triage triage = {&(EngineOptions){.repeats = 1}, &caps, scripted_attempt, NULL, 0, start_batch};
    const CaseResult *results = NULL;
    while (rounds--)
        assert_non_null(results = triage_bundle(&triage, &arena, bundle, &(Error){0}));
    return arena_printf(&arena, "%s %s %s", status_names[results[0].verdict.status],
                        status_names[results[1].verdict.status],
                        status_names[results[2].verdict.status]);
}

static void kill_worker(Attempt *attempt, Status status, Blame blame)
{
    attempt->fatal = true;
    attempt->hung = status == STATUS_TIMEOUT;
    for (size_t i = 0; i < attempt->cases.count; i++)
        attempt->verdicts[i] = (Verdict){status, .blame = blame};
}

static void do_nothing(Attempt *attempt)
{
    (void)attempt;
}

TEST(a_clean_bundle_is_one_attempt_at_each_size)
{
    assert_string_equal(statuses_under(do_nothing, 1), "pass pass pass");
    assert_int_equal(worker.attempts, 2);
    assert_int_equal(worker.started_batches, BATCHES);
}

static void fail_once_beside_a_want_of_memory(Attempt *attempt)
{
    if (worker.attempts > 1)
        return;
    attempt->verdicts[0] = (Verdict){STATUS_ERROR, .resource_error = true};
    attempt->verdicts[2] = (Verdict){STATUS_FAIL, .lanes = 1, .wrong_lanes = 1};
}

TEST(a_wrong_value_on_one_thread_is_kept_when_another_lacks_memory)
{
    assert_string_equal(statuses_under(fail_once_beside_a_want_of_memory, 1), "pass pass flake");
}

static void crash_once_and_always_at_the_other_size(Attempt *attempt)
{
    if (worker.attempts == 1 ||
        (attempt->size == 64 && attempt->cases.items[0] == bundle.items[0].items[0]))
        kill_worker(attempt, STATUS_CRASH, BLAME_DRIVER);
}

TEST(a_crash_at_one_size_does_not_account_for_one_at_another)
{
    assert_string_equal(statuses_under(crash_once_and_always_at_the_other_size, 1),
                        "crash flake flake");
}

static void crash_once_in_the_front_end(Attempt *attempt)
{
    if (worker.attempts == 1)
        kill_worker(attempt, STATUS_CRASH, BLAME_FRONTEND);
}

TEST(a_death_that_is_not_the_drivers_is_an_error)
{
    assert_string_equal(statuses_under(crash_once_in_the_front_end, 1), "error error error");
}

static void hang_on_the_first_case(Attempt *attempt)
{
    if (attempt->cases.items[0] == bundle.items[0].items[0])
        kill_worker(attempt, STATUS_TIMEOUT, BLAME_DRIVER);
}

TEST(a_job_waits_out_the_hang_of_only_one_bundle)
{
    assert_string_equal(statuses_under(hang_on_the_first_case, 2), "timeout pass pass");
    assert_int_equal(worker.bundles, 1);
}

int main(void)
{
    const char *pattern = "khr.m*.reduce.u32.uniform.varying";
    CaseList cases = {0};
    select_cases(&arena, &(Selection){.patterns = &pattern, .pattern_count = 1}, &cases,
                 &(Error){0});
    bundle = plan_batches(&arena, cases, true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_bundle_is_one_attempt_at_each_size),
        cmocka_unit_test(a_wrong_value_on_one_thread_is_kept_when_another_lacks_memory),
        cmocka_unit_test(a_crash_at_one_size_does_not_account_for_one_at_another),
        cmocka_unit_test(a_death_that_is_not_the_drivers_is_an_error),
        cmocka_unit_test(a_job_waits_out_the_hang_of_only_one_bundle),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
