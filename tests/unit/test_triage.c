/* Triage against a scripted driver, which also counts what each search costs. */
#include "base/random.h"
#include "runner/triage.h"
#include "unit.h"

enum { CASE_COUNT = 24, ALL = (1 << CASE_COUNT) - 1, SIZE = 8 };

/* Sets of cases are bit masks. */
typedef struct {
    uint32_t needs;   /* strikes when all of these share a shader */
    uint32_t victims; /* who then gets wrong values; 0 gives `status` to the whole attempt */
    Status status;
    unsigned period; /* strikes one time in so many; 0 is always */
    unsigned chances;
    bool wants_memory, needs_rerolling, hidden_by_rerolling;
} Fault;

typedef struct {
    Fault faults[CASE_COUNT];
    uint32_t unsupported;
    Random *dice;     /* makes `period` a matter of luck */
    unsigned dies_at; /* the attempt that finds the device dead */
    DeviceCaps caps;
    unsigned attempts, hangs, rerolled_attempts;
} Driver;

static Case cases[CASE_COUNT];
static const Case *case_pointers[CASE_COUNT];
static Arena arena;
static EngineOptions options;

static uint32_t bit(size_t index)
{
    return 1u << index;
}

static uint32_t members(Batch batch)
{
    uint32_t set = 0;
    for (size_t i = 0; i < batch.count; i++)
        set |= bit((size_t)(batch.items[i] - cases));
    return set;
}

static bool strikes(const Driver *driver, Fault *fault, uint32_t present)
{
    if (!fault->needs || (present & fault->needs) != fault->needs)
        return false;
    if (!fault->period || !fault->chances++)
        return true;
    return driver->dice ? random_one_in(driver->dice, fault->period)
                        : fault->chances % fault->period == 1;
}

static void strike(Driver *driver, const Fault *fault, Attempt *attempt)
{
    driver->hangs += fault->status == STATUS_TIMEOUT;
    attempt->output = "last words";
    for (size_t i = 0; i < attempt->cases.count; i++) {
        Verdict *verdict = &attempt->verdicts[i];
        if (!fault->victims)
            *verdict = (Verdict){.status = fault->status, .resource_error = fault->wants_memory};
        else if (fault->victims & bit((size_t)(attempt->cases.items[i] - cases)))
            *verdict = (Verdict){.status = STATUS_FAIL, .lanes = SIZE, .wrong_lanes = 1};
    }
}

static bool scripted_attempt(void *context, Arena *owner, Attempt *attempt, Error *error)
{
    Driver *driver = context;
    if (++driver->attempts == driver->dies_at)
        return error_set(error, "dead");
    assert_true(attempt->cases.count > 0);
    driver->rerolled_attempts += attempt->rerolled;
    attempt->verdicts = ARENA_NEW(owner, Verdict, attempt->cases.count);
    for (size_t i = 0; i < attempt->cases.count; i++)
        if (!(driver->unsupported & bit((size_t)(attempt->cases.items[i] - cases))))
            attempt->verdicts[i] = (Verdict){.status = STATUS_PASS, .lanes = SIZE};
    for (Fault *fault = driver->faults; fault < driver->faults + CASE_COUNT; fault++) {
        if ((attempt->rerolled ? fault->hidden_by_rerolling : fault->needs_rerolling) ||
            !strikes(driver, fault, members(attempt->cases)))
            continue;
        strike(driver, fault, attempt);
        if (!fault->victims)
            break;
    }
    return true;
}

static const TriageResult *triage_first(Driver *driver, size_t count)
{
    Triage triage = {&options, &driver->caps, scripted_attempt, driver, 0};
    Error error;
    return triage_size(&triage, &arena, (Batch){case_pointers, count}, SIZE, &error);
}

static uint32_t having(const TriageResult *triaged_cases, Status status)
{
    uint32_t set = 0;
    for (size_t i = 0; i < CASE_COUNT; i++)
        set |= triaged_cases[i].verdict.status == status ? bit(i) : 0;
    return set;
}

/* The guilty have this status, and all others pass. */
static const TriageResult *expect(Driver *driver, uint32_t guilty, Status status)
{
    const TriageResult *triaged_cases = triage_first(driver, CASE_COUNT);
    assert_int_equal(having(triaged_cases, status), guilty);
    assert_int_equal(having(triaged_cases, STATUS_PASS), ALL & ~guilty & ~driver->unsupported);
    return triaged_cases;
}

static Driver all_guilty(Status status, bool with_values)
{
    Driver driver = {0};
    for (size_t i = 0; i < CASE_COUNT; i++)
        driver.faults[i] = (Fault){.needs = bit(i), with_values ? bit(i) : 0, status};
    return driver;
}

TEST(a_clean_batch_runs_once)
{
    Driver driver = {0};
    expect(&driver, 0, STATUS_FAIL);
    assert_int_equal(driver.attempts, 1);
}

TEST(trouble_is_pinned_on_its_case_wherever_that_stands)
{
    static const Status statuses[] = {STATUS_CRASH, STATUS_TIMEOUT, STATUS_FAIL, STATUS_ERROR};
    for (size_t s = 0; s < COUNT_OF(statuses); s++) {
        for (size_t i = 0; i < CASE_COUNT; i++) {
            Driver driver = {.faults = {{.needs = bit(i), .status = statuses[s]}},
                             .unsupported = bit((i + 5) % CASE_COUNT)};
            const TriageResult *triaged_cases = expect(&driver, bit(i), statuses[s]);
            assert_string_equal(triaged_cases[i].output, "last words");
            assert_int_equal(triaged_cases[i].reproducer.count, 0);
            assert_null(triaged_cases[(i + 1) % CASE_COUNT].output);
            assert_in_range(driver.hangs, 0, 2);
            assert_in_range(driver.attempts, 0,
                            statuses[s] == STATUS_TIMEOUT ? CASE_COUNT + 2 : 16);
        }
    }
}

TEST(many_wrong_cases_cost_about_an_attempt_each)
{
    Driver driver = all_guilty(STATUS_FAIL, true);
    expect(&driver, ALL, STATUS_FAIL);
    assert_int_equal(driver.attempts, 1 + CASE_COUNT + DEFAULT_REPEATS);
}

TEST(a_batch_of_hangs_waits_once_for_each)
{
    Driver driver = all_guilty(STATUS_TIMEOUT, false);
    expect(&driver, ALL, STATUS_TIMEOUT);
    assert_int_equal(driver.hangs, 1 + CASE_COUNT);
}

TEST(a_steadily_crashing_driver_gets_fewer_repeats)
{
    Driver driver = all_guilty(STATUS_CRASH, false);
    expect(&driver, ALL, STATUS_CRASH);
    assert_in_range(driver.attempts, 0, CASE_COUNT * (1 + DEFAULT_REPEATS) - 1);
}

static bool always_foreseen(void *context, const DeviceCaps *caps, const char *name,
                            const SizeResult *at)
{
    (void)context, (void)caps, (void)name;
    return at->size == SIZE && at->status == STATUS_FAIL;
}

TEST(a_foreseen_failure_is_not_repeated)
{
    options.foreseen = always_foreseen;
    Driver driver = {.faults = {{.needs = bit(3), .victims = bit(3)}}};
    expect(&driver, bit(3), STATUS_FAIL);
    assert_int_equal(driver.attempts, 2);
}

TEST(a_case_that_spoils_its_neighbours_is_blamed_alone)
{
    Driver driver = {.faults = {{.needs = bit(7), .victims = ALL}}};
    expect(&driver, bit(7), STATUS_FAIL);
    driver.faults[0].period = 3;
    expect(&driver, bit(7), STATUS_FLAKE);
}

TEST(wrong_values_in_company_stay_a_failure_with_a_small_batch)
{
    Driver driver = {.faults = {{.needs = bit(2) | bit(19), .victims = bit(19)}}};
    const TriageResult *triaged_cases = expect(&driver, bit(19), STATUS_FAIL);
    assert_int_equal(members(triaged_cases[19].reproducer), bit(2) | bit(19));
}

TEST(a_crash_in_company_costs_only_that_company)
{
    uint32_t company = bit(1) | bit(11) | bit(20);
    Driver driver = {.faults = {{.needs = company, .status = STATUS_CRASH},
                                {.needs = bit(5), .status = STATUS_CRASH}}};
    const TriageResult *triaged_cases = expect(&driver, company | bit(5), STATUS_CRASH);
    assert_int_equal(members(triaged_cases[11].reproducer), company);
    assert_int_equal(triaged_cases[5].reproducer.count, 0);
}

TEST(wrong_values_do_not_explain_a_crash_of_their_batch)
{
    uint32_t company = bit(1) | bit(11);
    Driver steady = {.faults = {{.needs = company, .status = STATUS_CRASH},
                                {.needs = bit(11), .victims = bit(11)}}};
    assert_int_equal(members(expect(&steady, bit(11), STATUS_CRASH)[11].reproducer), company);
    Driver once = {.faults = {{.needs = company, .status = STATUS_CRASH, .period = 1000},
                              {.needs = bit(11), .victims = bit(11)}}};
    expect(&once, bit(11), STATUS_FLAKE);
    Driver bystander = {.faults = {{.needs = company, .status = STATUS_CRASH},
                                   {.needs = bit(5), .victims = bit(5)}}};
    const TriageResult *triaged_cases = triage_first(&bystander, CASE_COUNT);
    assert_int_equal(having(triaged_cases, STATUS_CRASH), company);
    assert_int_equal(having(triaged_cases, STATUS_FAIL), bit(5));
}

TEST(a_failure_that_needs_the_whole_batch_keeps_it)
{
    Driver driver = {.faults = {{.needs = ALL, .victims = ALL}}};
    assert_int_equal(members(expect(&driver, ALL, STATUS_FAIL)[0].reproducer), ALL);
    assert_in_range(driver.attempts, 0, 80);
}

TEST(wrong_one_time_in_three_is_a_flake)
{
    for (uint32_t victims = 0; victims <= bit(9); victims += bit(9)) {
        Driver driver = {.faults = {{.needs = bit(9), victims, STATUS_CRASH, .period = 3}}};
        const TriageResult *triaged_cases = expect(&driver, bit(9), STATUS_FLAKE);
        assert_int_equal(triaged_cases[9].reproducer.count, 0);
        assert_contains(triaged_cases[9].verdict.message, "on some repeats only");

        driver = (Driver){
            .faults = {{.needs = bit(0), victims ? bit(0) : 0, STATUS_CRASH, .period = 3}}};
        assert_int_equal(triage_first(&driver, 1)->verdict.status, STATUS_FLAKE);
    }
}

TEST(a_flake_by_chance_is_seldom_taken_for_a_steady_failure)
{
    Random dice = random_stream(1, "flakes");
    unsigned right = 0;
    for (unsigned round = 0; round < 500; round++) {
        Driver driver = {
            .faults = {{.needs = bit(9), bit(9), .period = 3}, {.needs = bit(4), bit(4)}},
            .dice = &dice};
        const TriageResult *triaged_cases = triage_first(&driver, CASE_COUNT);
        assert_int_equal(having(triaged_cases, STATUS_PASS), ALL & ~bit(4) & ~bit(9));
        right += having(triaged_cases, STATUS_FLAKE) == bit(9);
        arena_free(&arena);
    }
    assert_in_range(right, 490, 500);
}

TEST(a_crash_that_never_returns_is_not_hidden)
{
    Driver driver = {.faults = {{.needs = bit(0), .status = STATUS_CRASH, .period = 100000}},
                     .unsupported = bit(4)};
    assert_int_equal(members(expect(&driver, ALL & ~bit(4), STATUS_FLAKE)[0].reproducer), ALL);
}

TEST(an_error_that_comes_and_goes_is_not_held_against_the_driver)
{
    Driver driver = {.faults = {{.needs = bit(6), .status = STATUS_ERROR, .period = 3}}};
    expect(&driver, bit(6), STATUS_ERROR);
}

TEST(a_batch_that_is_too_large_for_the_memory_gives_each_case_its_own_verdict)
{
    Driver driver = {
        .faults = {{.needs = bit(2) | bit(9), .status = STATUS_ERROR, .wants_memory = true},
                   {.needs = bit(4), .victims = bit(4)}}};
    expect(&driver, bit(4), STATUS_FAIL);
}

TEST(a_caller_that_cannot_wait_gets_the_first_hang_at_once)
{
    options.stop_at_hang = true;
    Driver driver = all_guilty(STATUS_TIMEOUT, false);
    driver.faults[0].status = STATUS_CRASH;
    assert_int_equal(members(expect(&driver, ALL, STATUS_TIMEOUT)[0].reproducer), ALL);
    assert_int_equal(driver.hangs, 1);
}

TEST(a_dead_device_gives_no_findings_whenever_it_dies)
{
    for (unsigned attempt = 1; attempt <= 30; attempt++) {
        Driver driver = {.faults = {{.needs = bit(1) | bit(20), .status = STATUS_CRASH}},
                         .dies_at = attempt};
        if (!triage_first(&driver, CASE_COUNT))
            assert_int_equal(driver.attempts, attempt);
        else
            assert_in_range(driver.attempts, 0, attempt - 1);
    }
}

TEST(any_mixture_of_steady_faults_is_sorted_out)
{
    static const Status statuses[] = {STATUS_CRASH, STATUS_TIMEOUT, STATUS_ERROR, STATUS_FAIL};
    Random random = random_stream(1, "mixtures");
    for (unsigned round = 0; round < 300; round++) {
        Driver driver = {0};
        Status expected[CASE_COUNT];
        for (size_t i = 0; i < CASE_COUNT; i++) {
            bool guilty = random_one_in(&random, 1 + round % 12);
            expected[i] =
                guilty ? statuses[random_below(&random, COUNT_OF(statuses))] : STATUS_PASS;
            if (guilty)
                driver.faults[i] =
                    (Fault){.needs = bit(i), expected[i] == STATUS_FAIL ? bit(i) : 0, expected[i]};
        }
        const TriageResult *triaged_cases = triage_first(&driver, CASE_COUNT);
        for (size_t i = 0; i < CASE_COUNT; i++)
            assert_int_equal(triaged_cases[i].verdict.status, expected[i]);
        arena_free(&arena);
    }
}

static Driver lavapipe_with(Fault fault)
{
    return (Driver){.faults = {fault}, .caps.id = "lavapipe-22.3.6"};
}

TEST(only_the_first_attempt_at_a_batch_is_rerolled_and_only_on_lavapipe)
{
    Driver lavapipe = lavapipe_with((Fault){bit(3), bit(3)}), other = {.caps.id = "nvidia-580"};
    expect(&lavapipe, bit(3), STATUS_FAIL);
    assert_int_equal(lavapipe.rerolled_attempts, 1);
    triage_first(&lavapipe, 1);
    assert_int_equal(lavapipe.rerolled_attempts, 1);
    options.may_reroll = false;
    expect(&lavapipe, bit(3), STATUS_FAIL);
    assert_int_equal(lavapipe.rerolled_attempts, 1);
    options.may_reroll = true;
    expect(&other, 0, STATUS_FAIL);
    assert_int_equal(other.rerolled_attempts, 0);
}

TEST(what_only_rerolling_provokes_is_noted_and_held_against_no_case)
{
    Driver crashing = lavapipe_with((Fault){bit(3), 0, STATUS_CRASH, .needs_rerolling = true});
    assert_contains(expect(&crashing, 0, STATUS_CRASH)[3].verdict.message, "gave crash");
    Driver wrong = lavapipe_with((Fault){bit(3), bit(5), .needs_rerolling = true});
    const TriageResult *triaged_cases = expect(&wrong, 0, STATUS_FAIL);
    assert_contains(triaged_cases[5].verdict.message, "gave fail");
    assert_null(triaged_cases[3].verdict.message);
}

TEST(rerolling_excuses_no_flake_no_failure_as_written_and_no_error)
{
    Driver once = lavapipe_with((Fault){bit(3), bit(3), .period = 1000, .needs_rerolling = true});
    expect(&once, bit(3), STATUS_FLAKE);
    Driver in_company = lavapipe_with((Fault){bit(3) | bit(20), bit(3)});
    expect(&in_company, bit(3), STATUS_FAIL);
    Driver own = lavapipe_with((Fault){bit(3), 0, STATUS_ERROR, .needs_rerolling = true});
    expect(&own, ALL, STATUS_ERROR);
}

TEST(a_failure_behind_one_that_rerolling_provokes_is_looked_into_as_any_other)
{
    static const uint32_t victims[] = {0, 1 << 5};
    for (size_t i = 0; i < COUNT_OF(victims); i++) {
        Driver driver =
            lavapipe_with((Fault){bit(3), victims[i], STATUS_CRASH, .needs_rerolling = true});
        driver.faults[1] = (Fault){bit(9) | bit(20), bit(9), .hidden_by_rerolling = true};
        assert_int_equal(members(expect(&driver, bit(9), STATUS_FAIL)[9].reproducer),
                         bit(9) | bit(20));
    }
}

static int set_up(void **state)
{
    (void)state;
    for (size_t i = 0; i < CASE_COUNT; i++)
        case_pointers[i] = &cases[i];
    options = (EngineOptions){.repeats = DEFAULT_REPEATS, .may_reroll = true};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

#define FRESH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_clean_batch_runs_once),
        FRESH(trouble_is_pinned_on_its_case_wherever_that_stands),
        FRESH(many_wrong_cases_cost_about_an_attempt_each),
        FRESH(a_batch_of_hangs_waits_once_for_each),
        FRESH(a_steadily_crashing_driver_gets_fewer_repeats),
        FRESH(a_foreseen_failure_is_not_repeated),
        FRESH(a_case_that_spoils_its_neighbours_is_blamed_alone),
        FRESH(wrong_values_in_company_stay_a_failure_with_a_small_batch),
        FRESH(a_crash_in_company_costs_only_that_company),
        FRESH(wrong_values_do_not_explain_a_crash_of_their_batch),
        FRESH(a_failure_that_needs_the_whole_batch_keeps_it),
        FRESH(wrong_one_time_in_three_is_a_flake),
        FRESH(a_flake_by_chance_is_seldom_taken_for_a_steady_failure),
        FRESH(a_crash_that_never_returns_is_not_hidden),
        FRESH(an_error_that_comes_and_goes_is_not_held_against_the_driver),
        FRESH(a_batch_that_is_too_large_for_the_memory_gives_each_case_its_own_verdict),
        FRESH(a_caller_that_cannot_wait_gets_the_first_hang_at_once),
        FRESH(a_dead_device_gives_no_findings_whenever_it_dies),
        FRESH(only_the_first_attempt_at_a_batch_is_rerolled_and_only_on_lavapipe),
        FRESH(what_only_rerolling_provokes_is_noted_and_held_against_no_case),
        FRESH(rerolling_excuses_no_flake_no_failure_as_written_and_no_error),
        FRESH(a_failure_behind_one_that_rerolling_provokes_is_looked_into_as_any_other),
        FRESH(any_mixture_of_steady_faults_is_sorted_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
