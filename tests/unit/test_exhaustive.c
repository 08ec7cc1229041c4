#include "unit.h"

#include "base/random.h"
#include "cases/selection.h"
#include "execute/exhaustive/digest.h"
#include "execute/exhaustive/explain.h"
#include "reduce/pin.h"
#include "stimulus/program.h"

#include <stdlib.h>

static Arena arena;

static CaseList cases_matching(const char *pattern)
{
    CaseList cases;
    Error error;
    if (!select_cases(&arena, &(Selection){&pattern, 1, DEPTH_EXHAUSTIVE}, &cases, &error))
        fail_msg("%s", error.text);
    return cases;
}

static Sweep sweep_of(const char *name, unsigned size)
{
    return sweep_plan(cases_matching(name).items[0], size, 1);
}

static SweepTrial *trial_at(const Sweep *sweep, uint64_t number)
{
    static SweepRun run;
    static SweepTrial trial;
    sweep_run(sweep, (uint32_t)(number / RUN_TRIALS), &run);
    sweep_trial(sweep, &run, number % RUN_TRIALS, &trial);
    return &trial;
}

static uint64_t mask_in(const Sweep *sweep, const SweepRun *run, unsigned low_byte)
{
    uint64_t mask = 0;
    for (unsigned lane = 0; lane < sweep->lanes; lane++)
        mask |= (uint64_t)((run->selector[lane] & (SELECT_ALWAYS | low_byte)) != 0) << lane;
    return mask;
}

static void check_kernels(const Case *subject, unsigned size, Random *random)
{
    Sweep sweep = sweep_plan(subject, size, random_bits(random));
    uint32_t block = (sweep.pair_runs + random_below(random, sweep.mask_runs)) / BLOCK_RUNS;
    uint32_t plain[MAX_RESULT_WORDS], fast[MAX_RESULT_WORDS];
    digest_plainly(&sweep, block, plain);
    for (size_t i = 0; i < digest_kernel_count; i++) {
        if (!digest_kernels[i].usable())
            continue;
        memset(fast, 0, sizeof fast);
        digest_kernels[i].digest(&sweep, block, fast);
        if (memcmp(plain, fast, sweep_words(&sweep) * sizeof *plain) != 0)
            fail_msg("%s at size %u: the %s loops get block %u wrong", subject->name, size,
                     digest_kernels[i].name, block);
    }
}

TEST(each_kernel_agrees_with_the_plain_oracle)
{
    static const unsigned sizes[] = {4, 8, 16, 32, 64};
    Random random = random_stream(0, "kernels");
    CaseList cases = cases_matching("khr.*.branch.*");
    assert_true(cases.count >= 168);
    for (size_t i = 0; i < cases.count; i++)
        check_kernels(cases.items[i],
                      MAX(sizes[i % COUNT_OF(sizes)], cases.items[i]->steps[0].mode.number[0]),
                      &random);
    check_kernels(cases_matching("khr.max.exclusive.i64x4.branch.varying").items[0], 128, &random);
    check_kernels(cases_matching("khr.mul.inclusive.i8x3.branch.varying").items[0], 1, &random);
}

TEST(every_listed_case_can_run)
{
    CaseList cases = cases_matching("*");
    for (size_t i = 0; i < cases.count; i++)
        assert_null(sweep_validation_error(cases.items[i], 32));
    assert_non_null(
        sweep_validation_error(cases_matching("khr.add.reduce.u32.nested.varying").items[0], 8));
    assert_non_null(
        sweep_validation_error(cases_matching("khr.add.reduce.u32.branch.literal").items[0], 8));
    assert_non_null(
        sweep_validation_error(cases_matching("khr.or.reduce.u16.uniform.varying").items[0], 8));
}

TEST(up_to_32_lanes_the_mask_is_the_trials_number)
{
    Random random = random_stream(0, "masks");
    for (unsigned size = 1; size <= 32; size *= 2) {
        Sweep sweep = sweep_of("khr.add.reduce.u32.branch.varying", size);
        uint64_t trials = (uint64_t)sweep_blocks(&sweep) * BLOCK_TRIALS;
        assert_true(trials >= (uint64_t)1 << size);
        for (unsigned i = 0; i < 200; i++) {
            uint64_t number = i ? random_bits(&random) % trials : trials - 1;
            assert_int_equal(trial_at(&sweep, number)->active, number & lanes_below(size));
        }
    }
}

/* Window 1 is lanes 8 to 23, and so crosses a row; window 7 wraps round. */
TEST(at_64_lanes_each_window_takes_every_pattern)
{
    Sweep sweep = sweep_of("khr.add.reduce.u32.branch.varying", 64);
    SweepRun run;
    assert_int_equal(sweep.mask_runs, 8 * 128 * 256);
    for (uint32_t window = 1; window < 8; window += 3)
        for (uint32_t high = 0; high < 256; high++) {
            sweep_run(&sweep, (window * 128 + 0x29) * 256 + high, &run);
            uint64_t mask = mask_in(&sweep, &run, high ^ 0x5a), shift = 8 * (uint64_t)window;
            assert_int_equal(mask >> shift | mask << (64 - shift),
                             0xff00ff0000ff0000u | high << 8 | (high ^ 0x5a));
        }
}

static void check_pairs(const Sweep *sweep, unsigned first, unsigned second)
{
    bool(*seen)[256] = xcalloc(256, sizeof *seen);
    SweepRun run;
    for (uint32_t number = 0; number < sweep->pair_runs; number++) {
        sweep_run(sweep, number, &run);
        if (mask_in(sweep, &run, 0) != (lane_bit(first) | lane_bit(second)))
            continue;
        assert_int_equal(run.counting_lane, second);
        for (unsigned low_byte = 0; low_byte < RUN_TRIALS; low_byte++)
            seen[run.operand.at[1][first]][run.operand.at[1][second] ^ low_byte] = true;
    }
    assert_null(memchr(seen, false, 256 * sizeof *seen));
    free(seen);
}

TEST(every_pair_of_bytes_crosses_each_row_boundary)
{
    Sweep sweep = sweep_of("khr.mul.inclusive.i8x2.branch.varying", 64);
    for (unsigned boundary = 16; boundary <= 64; boundary += 16)
        check_pairs(&sweep, boundary - 1, boundary % 64);
}

TEST(in_uniform_flow_the_pair_alone_decides)
{
    Sweep sweep = sweep_of("khr.mul.reduce.u8.uniform.varying", 32);
    const SweepTrial *trial = trial_at(&sweep, (4 * 256 + 7) * RUN_TRIALS + 9);
    assert_int_equal(trial->active, UINT32_MAX);
    assert_int_equal(trial->operand.at[0][15], 7);
    assert_int_equal(trial->expected.value.at[0][0], 7 * 9);
}

TEST(each_active_lane_shows_in_a_32_bit_reduction)
{
    static const char *const operators[] = {"add", "mul", "and", "or", "xor"};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        const char *name = arena_printf(&arena, "khr.%s.reduce.u32.branch.varying", operators[i]);
        Sweep sweep = sweep_of(name, 32);
        uint64_t whole = trial_at(&sweep, UINT32_MAX)->expected.value.at[0][31];
        for (unsigned lane = 0; lane < 8; lane++)
            assert_int_not_equal(
                trial_at(&sweep, UINT32_MAX ^ 1u << lane)->expected.value.at[0][31], whole);
    }
}

/* A lane's digest when `change` is added to, or xored into, each `period`th of the first `count`.
 */
static uint32_t digest_with_errors(uint32_t change, bool adds, unsigned period, unsigned count)
{
    uint32_t digest = DIGEST_START;
    for (uint32_t trial = 0; trial < BLOCK_TRIALS; trial++) {
        uint32_t word = trial / 16, error = trial < count && trial % period == 0 ? change : 0;
        digest = digest_fold(digest, adds ? word + error : word ^ error);
    }
    return digest;
}

TEST(neither_single_nor_systematic_errors_cancel)
{
    uint32_t right = digest_with_errors(0, false, 1, 0);
    for (unsigned bit = 0; bit < 32; bit++)
        for (unsigned period = 1; period <= 256; period *= 4)
            for (unsigned count = period; count <= BLOCK_TRIALS; count *= 2) {
                assert_int_not_equal(digest_with_errors(1u << bit, false, period, count), right);
                assert_int_not_equal(digest_with_errors(1u << bit, true, period, count), right);
            }
    assert_int_not_equal(digest_fold(digest_fold(DIGEST_START, 1), 2),
                         digest_fold(digest_fold(DIGEST_START, 2), 1));
}

TEST(threads_find_the_first_wrong_block)
{
    enum { FIRST = 7, COUNT = 41 };
    Sweep sweep = sweep_of("khr.xor.inclusive.u32.branch.varying", 16);
    size_t words = sweep_words(&sweep);
    uint32_t *actual = ARENA_NEW(&arena, uint32_t, COUNT * words);
    for (uint32_t i = 0; i < COUNT; i++)
        digest_block(&sweep, FIRST + i, actual + i * words);
    assert_int_equal(count_right_blocks(&sweep, FIRST, COUNT, actual, 5), COUNT);
    actual[COUNT * words - 1] ^= 1;
    assert_int_equal(count_right_blocks(&sweep, FIRST, COUNT, actual, 5), COUNT - 1);
    actual[22 * words] ^= 1;
    assert_int_equal(count_right_blocks(&sweep, FIRST, COUNT, actual, 5), 22);
    assert_int_equal(count_right_blocks(&sweep, FIRST, COUNT, actual, 1), 22);
}

/* What a sound device records for block 0 of a 32-bit scalar case at size 8. */
typedef struct {
    Sweep sweep;
    uint32_t digests[8], results[BLOCK_TRIALS][8];
} Sample;

static Sample *sound_sample(const char *name)
{
    Sample *sample = ARENA_NEW(&arena, Sample, 1);
    sample->sweep = sweep_of(name, 8);
    digest_plainly(&sample->sweep, 0, sample->digests);
    for (unsigned i = 0; i < BLOCK_TRIALS; i++) {
        const SweepTrial *trial = trial_at(&sample->sweep, i);
        for (unsigned lane = 0; lane < 8; lane++)
            sample->results[i][lane] = (uint32_t)trial->expected.value.at[0][lane];
    }
    return sample;
}

static Verdict explain(const Sample *sample, bool full_subgroups)
{
    BlockRecording recording = {0, sample->digests, (const uint32_t *)sample->results,
                                full_subgroups};
    return explain_block(&arena, &sample->sweep, &recording);
}

TEST(the_evidence_is_the_mask_with_the_fewest_lanes)
{
    Sample *sample = sound_sample("khr.add.reduce.u32.branch.varying");
    sample->results[0x0f][2] ^= 1;
    sample->results[0x41][6] ^= 1;
    Verdict verdict = explain(sample, true);
    assert_int_equal(verdict.status, STATUS_FAIL);
    assert_int_equal(verdict.wrong_lanes, 2);
    assert_string_equal(verdict.evidence.where, "mask 0x41, lane 6");

    sample->results[0x01][3] ^= 1;
    assert_contains(explain(sample, true).rule, "doesn't take a branch");
}

TEST(an_identity_that_amd_leaves_open_is_a_warning)
{
    Sample *sample = sound_sample("amd.min-nonuniform.exclusive.u16.branch.varying");
    sample->results[0x30][4] = 0;
    assert_int_equal(explain(sample, true).status, STATUS_WARN);
}

TEST(a_wrong_digest_never_passes_for_want_of_a_wrong_result)
{
    Sample *sample = sound_sample("khr.add.reduce.u32.branch.varying");
    assert_int_equal(explain(sample, true).status, STATUS_FLAKE);
    sample->digests[1] ^= 1;
    assert_int_equal(explain(sample, true).status, STATUS_FAIL);
    assert_contains(explain(sample, true).message, "not the digest");
}

TEST(a_missing_lane_is_a_fault_only_where_full_subgroups_were_required)
{
    Sample *sample = sound_sample("khr.add.reduce.u32.branch.varying");
    memset(&sample->digests[7], SENTINEL_BYTE, sizeof(uint32_t));
    memset(&sample->results[0][7], SENTINEL_BYTE, sizeof(uint32_t));
    assert_contains(explain(sample, true).rule, "Full Subgroups");
    assert_int_equal(explain(sample, false).status, STATUS_SKIP);
}

TEST(the_trial_in_the_evidence_is_pinned_with_all_its_components)
{
    enum { SIZE = 8, NUMBER = 0x1b6 };
    const Case *subject = cases_matching("khr.add.reduce.u8x2.branch.varying").items[0];
    Sweep sweep = sweep_plan(subject, SIZE, 1);
    LaneRow rows[SIZE];
    Evidence evidence = {NUMBER, "", rows, SIZE};
    for (uint64_t of_masks = 0; of_masks < 2; of_masks++) {
        const SweepTrial *trial =
            trial_at(&sweep, of_masks * sweep.pair_runs * RUN_TRIALS + NUMBER);
        for (unsigned lane = 0; lane < SIZE; lane++)
            rows[lane] = (LaneRow){lane, lanes_have(trial->active, lane), false, "", "", ""};
        const Case *pinned = pin_sweep_evidence(&arena, subject, 1, &evidence);
        assert_int_equal(pinned->pinned_count, 1);
        for (unsigned lane = 0; lane < SIZE; lane++) {
            assert_int_equal(pinned->pinned->control[lane] != 0, rows[lane].active);
            for (unsigned c = 0; c < 2; c++)
                assert_int_equal(pinned->pinned->inputs->operand.at[c][lane],
                                 trial->operand.at[c][lane]);
        }
    }
    evidence.trial++;
    assert_ptr_equal(pin_sweep_evidence(&arena, subject, 1, &evidence), subject);
    evidence.row_count = 3;
    assert_ptr_equal(pin_sweep_evidence(&arena, subject, 1, &evidence), subject);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kernel_agrees_with_the_plain_oracle),
        cmocka_unit_test(every_listed_case_can_run),
        cmocka_unit_test(up_to_32_lanes_the_mask_is_the_trials_number),
        cmocka_unit_test(at_64_lanes_each_window_takes_every_pattern),
        cmocka_unit_test(every_pair_of_bytes_crosses_each_row_boundary),
        cmocka_unit_test(in_uniform_flow_the_pair_alone_decides),
        cmocka_unit_test(each_active_lane_shows_in_a_32_bit_reduction),
        cmocka_unit_test(neither_single_nor_systematic_errors_cancel),
        cmocka_unit_test(threads_find_the_first_wrong_block),
        cmocka_unit_test(the_evidence_is_the_mask_with_the_fewest_lanes),
        cmocka_unit_test(an_identity_that_amd_leaves_open_is_a_warning),
        cmocka_unit_test(a_wrong_digest_never_passes_for_want_of_a_wrong_result),
        cmocka_unit_test(a_missing_lane_is_a_fault_only_where_full_subgroups_were_required),
        cmocka_unit_test(the_trial_in_the_evidence_is_pinned_with_all_its_components),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
