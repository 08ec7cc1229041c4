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
    Verdict verdict;
    unsigned evidence_lanes; /* active in the trial that the verdict shows */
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
        if (comparison.status > worst.status)
            worst = (Finding){comparison.status, comparison.rule, worst.active, 0};
        worst.wrong |= comparison.status == worst.status ? lane_bit(lane) : 0;
    }
    return worst;
}

static const char *format_lane(const Inquiry *inquiry, const LaneValues *values, unsigned component,
                               unsigned lane)
{
    const Step *step = inquiry->sweep->step;
    return format_values(inquiry->arena, step->type.scalar, values, lane, component, 1,
                         step->operation->combiner >= COMBINE_AND);
}

static Evidence make_evidence(const Inquiry *inquiry, unsigned component, Finding finding)
{
    const Sweep *sweep = inquiry->sweep;
    const SweepTrial *trial = &inquiry->trial;
    uint64_t pair_trials = (uint64_t)sweep->pair_runs * RUN_TRIALS;
    bool of_pairs = inquiry->number < pair_trials;
    Text where = {0};
    text_printf(&where, "%smask %s, lane %u", of_pairs ? "a pair of values, " : "",
                format_lanes(inquiry->arena, trial->active), lanes_first(finding.wrong));
    if (sweep->step->type.width > 1)
        text_printf(&where, ", component %u", component);
    Evidence evidence = {(unsigned)(inquiry->number - (of_pairs ? 0 : pair_trials)),
                         text_finish(&where, inquiry->arena),
                         ARENA_NEW(inquiry->arena, LaneRow, sweep->lanes), sweep->lanes};
    for (unsigned lane = 0; lane < sweep->lanes; lane++) {
        bool active = lanes_have(trial->active, lane), wrong = lanes_have(finding.wrong, lane);
        LaneRow *row = &evidence.rows[lane];
        *row = (LaneRow){
            lane, active, wrong, format_lane(inquiry, &trial->operand, component, lane), "", ""};
        if (active || wrong) {
            row->expected = format_lane(inquiry, &trial->expected.value, component, lane);
            row->actual = format_lane(inquiry, &inquiry->actual, component, lane);
        }
    }
    return evidence;
}

/* Keeps the worst finding, and of those the one with the fewest active lanes. */
static void judge_component(Inquiry *inquiry, unsigned component)
{
    Verdict *verdict = &inquiry->verdict;
    Finding finding = compare_component(inquiry, component);
    if (finding.status == STATUS_PASS || finding.status < verdict->status)
        return;
    bool worse = finding.status > verdict->status;
    verdict->wrong_lanes = (worse ? 0 : verdict->wrong_lanes) + lanes_count(finding.wrong);
    if (!worse && lanes_count(finding.active) >= inquiry->evidence_lanes)
        return;
    inquiry->evidence_lanes = lanes_count(finding.active);
    verdict->status = finding.status;
    verdict->rule = finding.rule;
    verdict->evidence = make_evidence(inquiry, component, finding);
}

static Verdict judge_trials(Arena *arena, const Sweep *sweep, const BlockRecording *recording)
{
    Inquiry *inquiry = ARENA_NEW(arena, Inquiry, 1);
    SweepRun run;
    inquiry->arena = arena;
    inquiry->sweep = sweep;
    inquiry->verdict.status = STATUS_PASS;
    for (unsigned i = 0; i < BLOCK_TRIALS; i++) {
        inquiry->number = (uint64_t)recording->block * BLOCK_TRIALS + i;
        if (i % RUN_TRIALS == 0)
            sweep_run(sweep, (uint32_t)(inquiry->number / RUN_TRIALS), &run);
        sweep_trial(sweep, &run, i % RUN_TRIALS, &inquiry->trial);
        read_results(sweep, recording->results + i * sweep_words(sweep), &inquiry->actual);
        for (unsigned component = 0; component < sweep->step->type.width; component++)
            judge_component(inquiry, component);
    }
    return inquiry->verdict;
}

static bool lacks_a_lane(const Sweep *sweep, const BlockRecording *recording)
{
    const uint32_t sentinel = SENTINEL_BYTE * 0x01010101u;
    for (unsigned lane = 0; lane < sweep->lanes; lane++)
        if (recording->digests[lane] == sentinel && recording->results[lane] == sentinel)
            return true;
    return false;
}

static Verdict verdict_on_missing_lane(const BlockRecording *recording)
{
    if (!recording->full_subgroups)
        return (Verdict){STATUS_SKIP, .message = "needs computeFullSubgroups, since the device "
                                                 "leaves subgroups partly empty"};
    return (Verdict){STATUS_FAIL, .blame = BLAME_DRIVER, .message = "a lane stored nothing",
                     .rule = "With full subgroups required, every subgroup has all its lanes "
                             "(Vulkan, Full Subgroups)."};
}

/* Every recorded result is right, so the trouble lies elsewhere. */
static Verdict verdict_on_digest(const Sweep *sweep, const BlockRecording *recording)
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
                         .message = "a block's digest was wrong, and right when it ran again"};
    return (Verdict){STATUS_FAIL, .blame = BLAME_DRIVER,
                     .rule = "Integer arithmetic is exact (SPIR-V 3.3.13 and 3.3.14).",
                     .message = "the operation's results are right, but not the digest that the "
                                "shader computes from them"};
}

Verdict explain_block(Arena *arena, const Sweep *sweep, const BlockRecording *recording)
{
    if (lacks_a_lane(sweep, recording))
        return verdict_on_missing_lane(recording);
    Verdict verdict = judge_trials(arena, sweep, recording);
    if (verdict.status == STATUS_PASS)
        verdict = verdict_on_digest(sweep, recording);
    else if (verdict.status == STATUS_FAIL)
        verdict.blame = BLAME_DRIVER;
    verdict.message = arena_printf(arena, "%s; stopped after %s of %s trials",
                                   verdict.message ? verdict.message : verdict.evidence.where,
                                   figure((recording->block + (uint64_t)1) * BLOCK_TRIALS).text,
                                   figure((uint64_t)sweep_blocks(sweep) * BLOCK_TRIALS).text);
    return verdict;
}
