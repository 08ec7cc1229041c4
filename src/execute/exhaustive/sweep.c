#include "execute/exhaustive/sweep.h"

#include "base/random.h"
#include "base/text.h"
#include "cases/batch.h"
#include "ir/support.h"
#include "oracle/combine.h"

enum {
    OCTET = 8,              /* lanes that a run's low byte steers */
    LEAST_MASK_RUNS = 1024, /* small subgroups try each mask with many sets of values */
    MAX_PAIR_SPACING = 4,   /* a quad, the least of the rows in which hardware moves data */
    /* Above ALL_MASKS_LANES a run's number holds, from the lowest bit up, the upper half of a
     * window's pattern, the background, and the window's place. */
    BACKGROUND_OCTETS = 6,
    PLAIN_BACKGROUNDS = 1 << BACKGROUND_OCTETS,
    BACKGROUNDS = 2 * PLAIN_BACKGROUNDS,
    WINDOW_RUNS = 256 * BACKGROUNDS,
};

static bool has_flow(const Case *subject, const char *name)
{
    return strcmp(subject->setting.flow->name, name) == 0;
}

static bool is_integer_scan(const Step *step)
{
    bool plain_family =
        strcmp(step->family->name, "khr") == 0 || strcmp(step->family->name, "amd") == 0;
    return plain_family && step->operation->combiner != COMBINE_NONE &&
           scalar_is_integer(step->type.scalar);
}

static bool is_plain_variant(const Case *subject)
{
    const Setting *setting = &subject->setting;
    Setting plain = {
        .flow = setting->flow,
        .sizing = setting->sizing == SIZING_FULL ? SIZING_FULL : SIZING_REQUIRED,
        .reconvergence = setting->reconvergence,
        .optimized = setting->optimized,
    };
    return setting_equal(setting, &plain) && subject->steps[0].origin == &origins[0] &&
           subject->steps[0].consumer == &consumers[0];
}

const char *sweep_validation_error(const Case *subject, unsigned size)
{
    if (subject->pinned || subject->step_count != 1 || !is_integer_scan(subject->steps))
        return "only integer reductions and scans of khr and amd run exhaustively";
    if (!is_plain_variant(subject))
        return "only a varying operand runs exhaustively, with no keys but opt, reconverge and "
               "size-full";
    Sweep sweep = sweep_plan(subject, size, 0);
    if (!sweep.branches && !(has_flow(subject, "uniform") && sweep.pair_runs))
        return "only the branch flow runs exhaustively, and for 8-bit types the uniform one";
    return NULL;
}

size_t sweep_sizes(const Case *subject, const DeviceCaps *caps, unsigned sizes[MAX_SIZES])
{
    Arena arena = {0};
    size_t offered = batch_sizes((Batch){&subject, 1}, caps, sizes), count = 0;
    for (size_t i = 0; i < offered; i++)
        if (!sweep_validation_error(subject, sizes[i]) &&
            !case_unsupported(&arena, subject, caps, sizes[i]))
            sizes[count++] = sizes[i];
    arena_free(&arena);
    return count;
}

/* Values that let every active lane show in the result, as far as the operator allows. */
static OperandRecipe recipe_for(Combiner combiner, Scalar scalar)
{
    /* With few upper halves to go round, the lower ones often decide a comparison. */
    const uint64_t tying = 0x80010001ffffffffu, ones = scalar_all_ones(scalar);
    const OperandRecipe recipes[] = {
        [COMBINER_SUM] = {.keep = ones},
        [COMBINER_PRODUCT] = {.keep = ones, .set = 1},
        [COMBINER_EXTREME] = {.keep = ones & tying},
        [COMBINER_ABSORBING] = {.one_bit = true,
                                .keep = ones,
                                .flip = combiner_identity(combiner, scalar)},
        [COMBINER_PARITY] = {.keep = ones},
    };
    return recipes[combiner_kind(combiner)];
}

static uint32_t count_mask_runs(unsigned size)
{
    if (size > ALL_MASKS_LANES)
        return size / OCTET * WINDOW_RUNS;
    return (uint32_t)MAX(((uint64_t)1 << size) / RUN_TRIALS, LEAST_MASK_RUNS);
}

Sweep sweep_plan(const Case *subject, unsigned size, uint64_t seed)
{
    const Step *step = subject->steps;
    Random random = random_stream(seed, subject->name);
    Sweep sweep = {
        .step = step,
        .lanes = size,
        .branches = has_flow(subject, "branch"),
        .key = (uint32_t)random_bits(&random),
        .recipe = recipe_for(step->operation->combiner, step->type.scalar),
        .pair_spacing = MIN(MAX(size / 2, 1), MAX_PAIR_SPACING),
    };
    if (scalar_info[step->type.scalar].bits == 8 && size > 1)
        sweep.pair_runs = 256 * (size / sweep.pair_spacing);
    if (sweep.branches)
        sweep.mask_runs = count_mask_runs(size);
    return sweep;
}

static void describe_masks(const Sweep *sweep, Text *text)
{
    uint64_t trials = (uint64_t)sweep->mask_runs * RUN_TRIALS;
    if (sweep->lanes > ALL_MASKS_LANES) {
        text_printf(text,
                    "not all masks, but %s trials: each 16 lanes in a row that start at a multiple "
                    "of 8 take all 65,536 patterns, against %d backgrounds in which groups of 8 "
                    "lanes are all active or all idle, and %d random ones",
                    figure(trials).text, PLAIN_BACKGROUNDS, BACKGROUNDS - PLAIN_BACKGROUNDS);
        return;
    }
    text_printf(text, "all %s active masks", figure((uint64_t)1 << sweep->lanes).text);
    uint64_t value_sets = trials >> MAX(sweep->lanes, OCTET);
    if (value_sets > 1)
        text_printf(text, ", each with %s sets of values", figure(value_sets).text);
}

void sweep_describe(const Sweep *sweep, Text *text)
{
    if (sweep->mask_runs)
        describe_masks(sweep, text);
    if (sweep->pair_runs)
        text_printf(text, "%sall 65,536 pairs of values at %u lane positions",
                    sweep->mask_runs ? ", and " : "", sweep->lanes / sweep->pair_spacing);
}

/* MurmurHash3's finalizer. */
static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

static uint32_t operand_half(const Sweep *sweep, uint32_t dice, unsigned lane, unsigned component,
                             unsigned half)
{
    if (!sweep->recipe.one_bit)
        return scramble(dice + (lane * 8 + component * 2 + half) * 0x9e3779b1u);
    /* No two lanes share a bit. Where there are too few, the lanes take turns from run to run. */
    uint32_t spots = MAX(scalar_info[sweep->step->type.scalar].bits, sweep->lanes);
    uint32_t spot = (lane * (dice | 1) + (dice >> 16) + component) & (spots - 1);
    return (uint32_t)(spot / 32 == half) << spot % 32;
}

static void make_operands(const Sweep *sweep, uint32_t dice, LaneValues *operand)
{
    OperandRecipe recipe = sweep->recipe;
    bool wide = sweep_is_wide(sweep);
    for (unsigned c = 0; c < sweep->step->type.width; c++)
        for (unsigned lane = 0; lane < sweep->lanes; lane++) {
            uint64_t upper = wide ? operand_half(sweep, dice, lane, c, 1) : 0;
            uint64_t bits = upper << 32 | operand_half(sweep, dice, lane, c, 0);
            operand->at[c][lane] = ((bits & recipe.keep) | recipe.set) ^ recipe.flip;
        }
}

static uint32_t mask_selector(unsigned lanes, uint32_t number, uint32_t dice, unsigned lane)
{
    bool windowed = lanes > ALL_MASKS_LANES;
    unsigned place = windowed ? (lane - number / WINDOW_RUNS * OCTET) & (lanes - 1) : lane;
    if (place < OCTET)
        return 1u << place;
    uint32_t background = number / 256 % BACKGROUNDS, choice;
    if (!windowed || place < 2 * OCTET)
        choice = number >> (place - OCTET);
    else if (background < PLAIN_BACKGROUNDS)
        choice = background >> (place / OCTET - 2) % BACKGROUND_OCTETS;
    else
        choice = scramble(~dice + lane);
    return (choice & 1) * SELECT_ALWAYS;
}

/* In a branch the pair is alone in it. In uniform flow the other lanes hold the identity. */
static void place_pair(const Sweep *sweep, uint32_t number, SweepRun *run)
{
    const Step *step = sweep->step;
    unsigned second = number / 256 * sweep->pair_spacing, first = (second - 1) & (sweep->lanes - 1);
    uint64_t identity = combiner_identity(step->operation->combiner, step->type.scalar);
    run->counting_lane = second;
    for (unsigned lane = 0; lane < sweep->lanes; lane++) {
        bool paired = lane == first || lane == second;
        run->selector[lane] = paired || !sweep->branches ? SELECT_ALWAYS : 0;
        for (unsigned c = 0; c < step->type.width; c++)
            if (paired)
                run->operand.at[c][lane] = ((lane == first ? number : 0) + 85 * c) % 256;
            else if (!sweep->branches)
                run->operand.at[c][lane] = identity;
    }
}

void sweep_run(const Sweep *sweep, uint32_t number, SweepRun *run)
{
    uint32_t dice = scramble(number ^ sweep->key);
    make_operands(sweep, dice, &run->operand);
    if (number < sweep->pair_runs) {
        place_pair(sweep, number, run);
        return;
    }
    run->counting_lane = MAX_LANES;
    for (unsigned lane = 0; lane < sweep->lanes; lane++)
        run->selector[lane] = mask_selector(sweep->lanes, number - sweep->pair_runs, dice, lane);
}

Tangle sweep_tangle(const Sweep *sweep, const SweepTrial *trial)
{
    const Step *step = sweep->step;
    return (Tangle){
        .type = step->type,
        .combiner = step->operation->combiner,
        .mode = step->mode,
        .size = sweep->lanes,
        .active = trial->active,
        .operand = &trial->operand,
    };
}

void sweep_trial(const Sweep *sweep, const SweepRun *run, unsigned low_byte, SweepTrial *trial)
{
    const Step *step = sweep->step;
    uint64_t ones = scalar_all_ones(step->type.scalar);
    trial->active = 0;
    for (unsigned lane = 0; lane < sweep->lanes; lane++) {
        if (run->selector[lane] & (SELECT_ALWAYS | low_byte))
            trial->active |= lane_bit(lane);
        for (unsigned c = 0; c < step->type.width; c++) {
            uint64_t operand =
                run->operand.at[c][lane] ^ (lane == run->counting_lane ? low_byte : 0);
            trial->operand.at[c][lane] = operand;
            trial->expected.value.at[c][lane] = operand ^ ones;
        }
    }
    Tangle tangle = sweep_tangle(sweep, trial);
    expected_reset(&trial->expected);
    if (trial->active)
        step->operation->oracle(&tangle, &trial->expected);
}
