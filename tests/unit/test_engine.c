/* The engine as a library, on a real device whose target is wrapped; shards; the job count. */
#include "base/os/cores.h"
#include "base/spirv_module.h"
#include "runner/engine.h"
#include "runner/jobs.h"
#include "runner/prompt_run.h"
#include "runner/shard.h"
#include "unit.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static Arena arena;
static Error error;

static CaseList cases_of(const char *pattern)
{
    CaseList cases;
    if (!select_cases(&arena, &(Selection){.patterns = &pattern, .pattern_count = 1}, &cases,
                      &error))
        fail_msg("%s", error.text);
    return cases;
}

TEST(shards_hold_each_batch_once_and_cost_about_the_same)
{
    BatchList all = plan_batches(&arena, cases_of("khr.*"), false);
    unsigned dearest = 0;
    for (size_t i = 0; i < all.count; i++)
        dearest = MAX(dearest, batch_cost(all.items[i]));
    for (unsigned count = 1; count <= 7; count += 3) {
        unsigned *owners = ARENA_NEW(&arena, unsigned, all.count);
        uint64_t least = UINT64_MAX, most = 0;
        for (unsigned index = 1; index <= count; index++) {
            BatchList share = shard_batches(&arena, all, (Shard){index, count});
            uint64_t cost = 0;
            for (size_t i = 0, next = 0; i < all.count && next < share.count; i++) {
                if (all.items[i].items != share.items[next].items)
                    continue;
                owners[i]++;
                cost += batch_cost(share.items[next++]);
            }
            least = MIN(least, cost);
            most = MAX(most, cost);
        }
        for (size_t i = 0; i < all.count; i++)
            assert_int_equal(owners[i], 1);
        assert_in_range(most - least, 0, dearest);
    }
}

TEST(a_shard_is_two_numbers_in_order)
{
    static const char *const bad[] = {"", "2", "0/3", "4/3", "1/", "/3", "1/2/3", "-1/3", "1/5000"};
    Shard shard;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(shard_parse(bad[i], &shard, &error));
    assert_true(shard_parse("3/12", &shard, &error));
    assert_int_equal(shard.index, 3);
    assert_int_equal(shard.count, 12);
}

TEST(a_containers_quota_is_counted_in_cores)
{
    assert_int_equal(cores_in_quota("200000 100000\n"), 2);
    assert_int_equal(cores_in_quota("50000 100000\n"), 1);
    assert_int_equal(cores_in_quota("max 100000\n"), UINT_MAX);
}

/* What the wrapped target does, in memory that all processes share. */
static struct Script {
    TargetResult (*before_dispatch)(void);
    _Atomic unsigned dispatches, opened, opening, overlaps, strays;
} * script;
static TargetMethods real, wrapped;
static TargetResult (*scripted_compile)(Target *target, const PipelineSpec *spec, Error *trouble);

static TargetResult scripted_dispatch(Target *target, Workgroups workgroups,
                                      const uint8_t push[PUSH_BYTES], Error *trouble)
{
    error_set(trouble, "scripted trouble");
    script->strays += gettid() != getpid();
    TargetResult result = script->before_dispatch();
    return result == TARGET_OK ? real.dispatch(target, workgroups, push, trouble) : result;
}

static Target *wrap(void *context, Target *target)
{
    (void)context;
    wrapped = real = *target->methods;
    wrapped.dispatch = scripted_dispatch;
    if (scripted_compile)
        wrapped.compile = scripted_compile;
    target->methods = &wrapped;
    target->caps.gpu = true;
    return target;
}

typedef struct {
    size_t counts[STATUS_COUNT];
    const char *output;
    unsigned last_dispatch, longest_wait; /* in dispatches */
} Seen;

static bool note_result(void *context, CaseResult *result, Error *unused)
{
    (void)unused;
    Seen *seen = context;
    seen->counts[result->verdict.status]++;
    seen->longest_wait = MAX(seen->longest_wait, script->dispatches - seen->last_dispatch);
    seen->last_dispatch = script->dispatches;
    seen->output = arena_strdup(&arena, result->driver_output ? result->driver_output : "");
    return true;
}

static bool bundled;

static bool run_script(TargetResult (*before_dispatch)(void), const char *pattern, unsigned timeout,
                       Seen *seen)
{
    *script = (struct Script){.before_dispatch = before_dispatch};
    *seen = (Seen){0};
    BatchList batches = plan_batches(&arena, cases_of(pattern), true);
    EngineOptions options = {.jobs = bundled ? 0 : 2,
                             .may_bundle = true,
                             .timeout = timeout,
                             .repeats = 1,
                             .skip_probe = true,
                             .wrap_target = wrap};
    Engine *engine = engine_open(&options, &error);
    if (!engine)
        fail_msg("%s", error.text);
    bool ran = engine_run(engine, batches, &(EngineListener){note_result, NULL, seen}, &error);
    engine_close(engine);
    return ran;
}

static const char one_case[] = "khr.add.reduce.u32.uniform.varying";

static TargetResult babble_and_die(void)
{
    puts("first words");
    for (unsigned i = 0; i < 100000; i++)
        fwrite("noise\0\n", 1, 7, stderr);
    puts("last words");
    _exit(1);
}

TEST(both_ends_of_a_flood_of_output_are_kept)
{
    Seen seen;
    assert_true(run_script(babble_and_die, one_case, DEFAULT_TIMEOUT_SECONDS, &seen));
    assert_int_equal(seen.counts[STATUS_CRASH], 1);
    assert_contains(seen.output, "first words");
    assert_contains(seen.output, "last words");
    assert_in_range(strlen(seen.output), 0, 20000);
}

static TargetResult always_lose(void)
{
    return TARGET_LOST;
}

TEST(a_device_that_opens_but_runs_nothing_is_dead)
{
    Seen seen;
    assert_false(run_script(always_lose, one_case, 4, &seen));
    assert_contains(error.text, "the device stays dead");
    assert_contains(error.text, "trivial shader: scripted trouble");
    assert_int_equal(seen.counts[STATUS_CRASH], 0);
}

/* Both jobs' first dispatches wait for each other, and are then lost together. */
static TargetResult reset_under_both_jobs(void)
{
    if (++script->dispatches > 2)
        return TARGET_OK;
    while (script->dispatches < 2)
        usleep(1000);
    return TARGET_LOST;
}

TEST(a_reset_under_several_jobs_is_not_held_against_cases_that_pass_alone)
{
    Seen seen;
    assert_true(run_script(reset_under_both_jobs, "khr.m[ia][nx].reduce.u32.uniform.varying",
                           DEFAULT_TIMEOUT_SECONDS, &seen));
    assert_int_equal(seen.counts[STATUS_PASS], 2);
}

static TargetResult lose_once(void)
{
    return script->dispatches++ ? TARGET_OK : TARGET_LOST;
}

TEST(a_loss_that_no_other_job_explains_is_a_flake)
{
    Seen seen;
    assert_true(run_script(lose_once, one_case, DEFAULT_TIMEOUT_SECONDS, &seen));
    assert_int_equal(seen.counts[STATUS_FLAKE], 1);
}

static TargetResult get_killed_once(void)
{
    if (!script->dispatches++)
        raise(SIGKILL);
    return TARGET_OK;
}

static TargetResult run_out_of_memory_once(void)
{
    return script->dispatches++ ? TARGET_OK : TARGET_NO_MEMORY;
}

static TargetResult always_get_killed(void)
{
    raise(SIGKILL);
    return TARGET_OK;
}

TEST(a_want_of_memory_or_a_kill_is_tried_again_and_is_never_the_drivers_fault)
{
    Seen seen;
    assert_true(run_script(get_killed_once, one_case, DEFAULT_TIMEOUT_SECONDS, &seen));
    assert_int_equal(seen.counts[STATUS_PASS], 1);
    assert_true(run_script(run_out_of_memory_once, one_case, DEFAULT_TIMEOUT_SECONDS, &seen));
    assert_int_equal(seen.counts[STATUS_PASS], 1);
    assert_true(run_script(always_get_killed, one_case, DEFAULT_TIMEOUT_SECONDS, &seen));
    assert_int_equal(seen.counts[STATUS_ERROR], 1);
}

static Seen run_three_promptly(TargetResult (*before_dispatch)(void))
{
    *script = (struct Script){.before_dispatch = before_dispatch};
    Seen seen = {0};
    BatchList batches = plan_batches(&arena, cases_of("khr.m??.reduce.u32.uniform.varying"), false);
    SessionRequest request = {.engine = {.jobs = 1,
                                         .timeout = DEFAULT_TIMEOUT_SECONDS,
                                         .repeats = DEFAULT_REPEATS,
                                         .stop_at_hang = true,
                                         .skip_probe = true,
                                         .wrap_target = wrap}};
    Session session;
    assert_true(session_open(&session, &request, &error));
    assert_true(
        run_promptly(&session, batches, (EngineListener){note_result, NULL, &seen}, &error));
    session_close(&session);
    return seen;
}

static TargetResult hang_three_times(void)
{
    if (script->dispatches == 3)
        return TARGET_OK;
    script->dispatches++;
    return TARGET_HUNG;
}

static TargetResult hang_once(void)
{
    return script->dispatches++ ? TARGET_OK : TARGET_HUNG;
}

TEST(a_prompt_run_waits_out_two_hangs_at_most_and_hides_none)
{
    Seen seen = run_three_promptly(hang_three_times);
    assert_int_equal(seen.counts[STATUS_TIMEOUT], 2);
    assert_int_equal(seen.counts[STATUS_PASS], 1);
    assert_int_equal(seen.longest_wait, 2);
    assert_int_equal(run_three_promptly(hang_once).counts[STATUS_TIMEOUT], 3);
}

static Target *open_slowly(void *context, Target *target)
{
    script->overlaps += ++script->opening > 1;
    usleep(100000);
    script->opening--;
    script->opened++;
    return wrap(context, target);
}

static TargetResult wait_for_four_jobs(void)
{
    while (script->opened < 4)
        usleep(1000);
    return TARGET_OK;
}

TEST(jobs_open_a_gpu_one_after_another)
{
    *script = (struct Script){.before_dispatch = wait_for_four_jobs};
    Seen seen = {0};
    BatchList batches = plan_batches(&arena, cases_of("khr.*.reduce.u32.uniform.varying"), true);
    EngineOptions options = {.jobs = 4,
                             .timeout = DEFAULT_TIMEOUT_SECONDS,
                             .skip_probe = true,
                             .wrap_target = open_slowly};
    Engine *engine = engine_open(&options, &error);
    assert_non_null(engine);
    assert_true(engine_run(engine, batches, &(EngineListener){note_result, NULL, &seen}, &error));
    engine_close(engine);
    assert_int_equal(seen.counts[STATUS_PASS], batches.count);
    assert_int_equal(script->overlaps, 0);
}

/* Seven batches of one case, so two bundles of three and a batch alone. */
static Seen run_bundled(TargetResult (*before_dispatch)(void))
{
    Seen seen;
    bundled = true;
    bool ran = run_script(before_dispatch, "khr.*.reduce.u32.uniform.varying", 20, &seen);
    bundled = false;
    assert_true(ran);
    return seen;
}

static TargetResult count_dispatch(void)
{
    script->dispatches++;
    return TARGET_OK;
}

TEST(a_gpu_runs_each_batch_of_a_bundle_once_on_a_thread_unless_jobs_are_given)
{
    assert_int_equal(run_bundled(count_dispatch).counts[STATUS_PASS], 7);
    assert_int_equal(script->dispatches, 7);
    assert_int_equal(script->strays, 6);
    Seen seen;
    assert_true(run_script(count_dispatch, "khr.m*.reduce.u32.uniform.varying", 20, &seen));
    assert_int_equal(script->strays, 0);
}

static TargetResult die_once(void)
{
    if (!script->dispatches++)
        _exit(1);
    return TARGET_OK;
}

TEST(a_death_or_a_loss_in_a_bundle_that_never_returns_is_a_flake_of_all_its_cases)
{
    Seen died = run_bundled(die_once), lost = run_bundled(lose_once);
    assert_int_equal(died.counts[STATUS_FLAKE], 3);
    assert_int_equal(died.counts[STATUS_FLAKE] + died.counts[STATUS_PASS], 7);
    assert_int_equal(lost.counts[STATUS_FLAKE], 3);
}

static TargetResult compile_no_xor(Target *target, const PipelineSpec *spec, Error *trouble)
{
    if (spirv_find(spirv_parse(&arena, spec->spirv, trouble), SpvOpGroupNonUniformBitwiseXor))
        _exit(1);
    return real.compile(target, spec, trouble);
}

TEST(a_case_that_kills_its_bundle_is_blamed_alone)
{
    scripted_compile = compile_no_xor;
    Seen seen = run_bundled(count_dispatch);
    scripted_compile = NULL;
    assert_int_equal(seen.counts[STATUS_CRASH], 1);
    assert_int_equal(seen.counts[STATUS_PASS], 6);
}

static TargetResult count_overlaps(Target *target, const PipelineSpec *spec, Error *trouble)
{
    static unsigned compiling;
    script->overlaps += compiling++ > 0;
    TargetResult result = real.compile(target, spec, trouble);
    compiling--;
    return result;
}

TEST(the_compilations_of_a_bundle_overlap)
{
    scripted_compile = count_overlaps;
    run_bundled(count_dispatch);
    scripted_compile = NULL;
    assert_int_not_equal(script->overlaps, 0);
}

int main(void)
{
    script = mmap(NULL, sizeof *script, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_hold_each_batch_once_and_cost_about_the_same),
        cmocka_unit_test(a_shard_is_two_numbers_in_order),
        cmocka_unit_test(a_containers_quota_is_counted_in_cores),
        cmocka_unit_test(both_ends_of_a_flood_of_output_are_kept),
        cmocka_unit_test(a_device_that_opens_but_runs_nothing_is_dead),
        cmocka_unit_test(a_reset_under_several_jobs_is_not_held_against_cases_that_pass_alone),
        cmocka_unit_test(a_loss_that_no_other_job_explains_is_a_flake),
        cmocka_unit_test(a_want_of_memory_or_a_kill_is_tried_again_and_is_never_the_drivers_fault),
        cmocka_unit_test(jobs_open_a_gpu_one_after_another),
        cmocka_unit_test(a_gpu_runs_each_batch_of_a_bundle_once_on_a_thread_unless_jobs_are_given),
        cmocka_unit_test(
            a_death_or_a_loss_in_a_bundle_that_never_returns_is_a_flake_of_all_its_cases),
        cmocka_unit_test(a_case_that_kills_its_bundle_is_blamed_alone),
        cmocka_unit_test(the_compilations_of_a_bundle_overlap),
        cmocka_unit_test(a_prompt_run_waits_out_two_hangs_at_most_and_hides_none),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
