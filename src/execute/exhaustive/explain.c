#include "execute/exhaustive/explain.h"

#include "base/text.h"
#include "execute/exhaustive/digest.h"
#include "judge/finding.h"
#include "oracle/compare.h"
#include "stimulus/program.h"

typedef struct {
    Arena *arena;
    const Sweep *sweep;
    uint64_t number; /* of the trial at hand, within the sweep */
    SweepTrial trial;
    LaneValues actual;
    CaseScore score;
} Inquiry;

static void read_results(const Sweep *sweep, const uint32_t *words, LaneValues *actual)
{
    for (unsigned c = 0; c < sweep->step->type.width; c++)
        for (unsigned lane = 0; lane < sweep->lanes; lane++) {
            uint64_t upper = sweep_is_wide(sweep) ? words[sweep_word_index(sweep, 1, c, lane)] : 0;
            actual->at[c][lane] = upper << 32 | words[sweep_word_index(sweep, 0, c, lane)];
        }
}

static Finding compare_component(const Inquiry *inquiry, unsigned component)
{
    static const Comparison disturbed = {
        STATUS_FAIL, "A lane that doesn't take a branch keeps its values, whatever the others do "
                     "in it (SPIR-V 3.3.17, OpBranchConditional)."};
    const SweepTrial *trial = &inquiry->trial;
    Finding worst = {STATUS_PASS, NULL, trial->active, 0};
    for (unsigned lane = 0; lane < inquiry->sweep->lanes; lane++) {
        uint64_t actual = inquiry->actual.at[component][lane];
        if (actual == trial->expected.value.at[component][lane])
            continue;
        Comparison comparison =
            lanes_have(trial->active, lane)
                ? compare_lane(&trial->expected, inquiry->sweep->step->type.scalar, component, lane,
                               actual)
                : disturbed;
        finding_add_lane(&worst, lane, comparison);
    }
    return worst;
}

static const char *format_lane(const Inquiry *inquiry, const LaneValues *values, unsigned component,
                               unsigned lane)
{
    const Step *step = inquiry->sweep->step;
    return format_values(inquiry->arena, step->type.scalar, values, lane, component, 1,
                         reads_best_in_hex(step->operation));
}

static void judge_component(Inquiry *inquiry, unsigned component)
{
    const Sweep *sweep = inquiry->sweep;
    const SweepTrial *trial = &inquiry->trial;
    Finding finding = compare_component(inquiry, component);
    if (finding.status == STATUS_PASS)
        return;
    Tangle tangle = sweep_tangle(sweep, trial);
    finding.results = &(WrongResults){sweep->step,      &tangle,   &trial->expected,
                                      &inquiry->actual, component, finding.wrong};
    if (finding.wrong & ~trial->active)
        finding.breakage.rule = "clobbered-result";
    uint64_t pair_trials = (uint64_t)sweep->pair_runs * RUN_TRIALS;
    bool of_pairs = inquiry->number < pair_trials;
    unsigned number = (unsigned)(inquiry->number - (of_pairs ? 0 : pair_trials));
    Evidence *evidence =
        score_finding(inquiry->arena, &inquiry->score, finding, number, lanes_below(sweep->lanes));
    if (!evidence)
        return;
    Text where = {0};
    text_printf(&where, "%smask %s, lane %u", of_pairs ? "a pair of values, " : "",
                format_lanes(inquiry->arena, trial->active), lanes_first(finding.wrong));
    if (sweep->step->type.width > 1)
        text_printf(&where, ", component %u", component);
    evidence->where = text_finish(&where, inquiry->arena);
    for (LaneRow *row = evidence->rows; row < evidence->rows + evidence->row_count; row++) {
        row->input = format_lane(inquiry, &trial->operand, component, row->lane);
        if (row->active || row->wrong) {
            row->expected = format_lane(inquiry, &trial->expected.value, component, row->lane);
            row->actual = format_lane(inquiry, &inquiry->actual, component, row->lane);
        }
    }
}

static Verdict judge_trials(Arena *arena, const Sweep *sweep, const BlockRecording *recording)
{
    Inquiry *inquiry = ARENA_NEW(arena, Inquiry, 1);
    SweepRun run;
    inquiry->arena = arena;
    inquiry->sweep = sweep;
    inquiry->score.verdict.status = STATUS_PASS;
    for (unsigned i = 0; i < BLOCK_TRIALS; i++) {
        inquiry->number = (uint64_t)recording->block * BLOCK_TRIALS + i;
        if (i % RUN_TRIALS == 0)
            sweep_run(sweep, (uint32_t)(inquiry->number / RUN_TRIALS), &run);
        sweep_trial(sweep, &run, i % RUN_TRIALS, &inquiry->trial);
        read_results(sweep, recording->results + i * sweep_words(sweep), &inquiry->actual);
        for (unsigned component = 0; component < sweep->step->type.width; component++)
            judge_component(inquiry, component);
    }
    return score_verdict(arena, &inquiry->score);
}

static bool lacks_a_lane(const Sweep *sweep, const BlockRecording *recording)
{
    const uint32_t sentinel = SENTINEL_BYTE * 0x01010101u;
    for (unsigned lane = 0; lane < sweep->lanes; lane++)
        if (recording->digests[lane] == sentinel && recording->results[lane] == sentinel)
            return true;
    return false;
}

static Verdict verdict_on_missing_lane(Arena *arena, const BlockRecording *recording)
{
    if (!recording->full_subgroups)
        return (Verdict){STATUS_SKIP, .message = "needs computeFullSubgroups, since the device "
                                                 "leaves subgroups partly empty"};
    return (Verdict){STATUS_FAIL, .blame = BLAME_DRIVER, .message = "a lane stored nothing",
                     .rule = "With full subgroups required, every subgroup has all its lanes "
                             "(Vulkan, Full Subgroups).",
                     .symptoms = one_symptom(arena, "full-subgroups")};
}

/* Every recorded result is right, so the trouble lies elsewhere. */
static Verdict verdict_on_digest(Arena *arena, const Sweep *sweep, const BlockRecording *recording)
{
    uint32_t plain[MAX_RESULT_WORDS], fast[MAX_RESULT_WORDS];
    size_t bytes = sweep_words(sweep) * sizeof *plain;
    digest_plainly(sweep, recording->block, plain);
    digest_block(sweep, recording->block, fast);
    if (memcmp(plain, fast, bytes) != 0)
        return (Verdict){STATUS_ERROR, .message = "the fast oracle disagrees with the plain one"};
    if (memcmp(plain, recording->digests, bytes) == 0)
        return (Verdict){STATUS_FLAKE, .blame = BLAME_DRIVER,
                         .rule = "The same pipeline gives the same results for the same inputs "
                                 "(Vulkan, Invariance).",
                         .message = "a block's digest was wrong, and right when it ran again",
                         .symptoms = one_symptom(arena, "invariance")};
    return (Verdict){STATUS_FAIL, .blame = BLAME_DRIVER,
                     .rule = "Integer arithmetic is exact (SPIR-V 3.3.13 and 3.3.14).",
                     .message = "the operation's results are right, but not the digest that the "
                                "shader computes from them",
                     .symptoms = one_symptom(arena, "digest")};
}

Verdict explain_block(Arena *arena, const Sweep *sweep, const BlockRecording *recording)
{
    if (lacks_a_lane(sweep, recording))
        return verdict_on_missing_lane(arena, recording);
    Verdict verdict = judge_trials(arena, sweep, recording);
    if (verdict.status == STATUS_PASS)
        verdict = verdict_on_digest(arena, sweep, recording);
    verdict.message = arena_printf(arena, "%s; stopped after %s of %s trials",
                                   verdict.message ? verdict.message : verdict.evidence.where,
                                   figure((recording->block + (uint64_t)1) * BLOCK_TRIALS).text,
                                   figure((uint64_t)sweep_blocks(sweep) * BLOCK_TRIALS).text);
    return verdict;
}
