#include "stimulus/trial.h"

enum {
    FULL_MASK_ROUNDS = 11,
    FEWER_ROUNDS = 3,
    ROW_LANES = 16,
    OTHER_PATTERNS = PATTERN_COUNT - PATTERN_STAIRS
};

static LaneMask random_lanes(Random *random)
{
    LaneMask high = random_bits(random);
    return high << 64 | random_bits(random);
}

LaneMask random_mask(Random *random, unsigned lanes)
{
    LaneMask mask = random_lanes(random);
    unsigned thinnings = random_below(random, 3);
    for (unsigned i = 0; i < thinnings; i++)
        mask &= random_lanes(random);
    return (random_one_in(random, 2) ? ~mask : mask) & lanes_below(lanes);
}

typedef struct {
    Arena *arena;
    Random random;
    unsigned lanes, turn;
    TrialPlan plan;
} TrialPlanner;

static void add(TrialPlanner *planner, LaneMask mask, ValuePattern pattern, unsigned focus)
{
    *ARENA_PUSH(planner->arena, planner->plan.recipes, planner->plan.count) =
        (Recipe){mask, pattern, focus};
}

static void add_anywhere(TrialPlanner *planner, LaneMask mask, ValuePattern pattern)
{
    add(planner, mask, pattern, mask ? random_lane(&planner->random, mask) : 0);
}

static void add_walk(TrialPlanner *planner, LaneMask mask)
{
    FOR_EACH_LANE (lane, mask)
        add(planner, mask, PATTERN_WALK, lane);
}

/* A walk's step, and then two of the other patterns, which take turns. */
static ValuePattern next_pattern(TrialPlanner *planner)
{
    unsigned turn = planner->turn++;
    return turn % 3 ? PATTERN_STAIRS + turn / 3 % OTHER_PATTERNS : PATTERN_WALK;
}

static void add_every_mask(TrialPlanner *planner)
{
    for (unsigned mask = 0; mask < 1u << planner->lanes; mask++) {
        add_anywhere(planner, mask, PATTERN_STRONG);
        add_walk(planner, mask);
        add_anywhere(planner, mask,
                     PATTERN_STAIRS + random_below(&planner->random, OTHER_PATTERNS));
    }
}

static void add_mask(TrialPlanner *planner, LaneMask mask)
{
    add_anywhere(planner, mask & lanes_below(planner->lanes), PATTERN_STRONG);
}

static void add_random_masks(TrialPlanner *planner)
{
    for (unsigned i = 0; i < RANDOM_MASKS; i++) {
        LaneMask mask = random_mask(&planner->random, planner->lanes);
        add_anywhere(planner, mask, next_pattern(planner));
    }
}

/* Hardware works in quads, rows of 16 and halves of 32, and goes wrong where they meet. */
static void add_structured_masks(TrialPlanner *planner)
{
    add_mask(planner, 0);
    for (unsigned lane = 0; lane < planner->lanes; lane++) {
        add_mask(planner, lane_bit(lane));
        add_mask(planner, ~lane_bit(lane));
        add_mask(planner, lanes_below(lane + 1));
        add_mask(planner, ~lanes_below(lane));
    }
    for (unsigned run = 1; run < planner->lanes; run *= 2) {
        LaneMask stripes = 0;
        for (unsigned start = 0; start < planner->lanes; start += 2 * run)
            stripes |= lanes_below(run) << start;
        add_mask(planner, stripes);
        add_mask(planner, ~stripes);
    }
    unsigned row = MIN(planner->lanes / 2, (unsigned)ROW_LANES);
    for (unsigned start = 0; start < planner->lanes; start += row) {
        LaneMask edge = lane_bit(start) | lane_bit((start ? start : planner->lanes) - 1);
        add_mask(planner, lanes_below(row) << start);
        add_mask(planner, ~(lanes_below(row) << start));
        add_mask(planner, edge);
        add_mask(planner, ~edge);
    }
}

TrialPlan plan_trials(Arena *arena, Random random, unsigned lanes, bool straight)
{
    TrialPlanner planner = {arena, random, lanes};
    /* Wide subgroups are dear, and their random masks go through all the patterns too. */
    unsigned rounds = straight || lanes <= EVERY_MASK_LANES ? FULL_MASK_ROUNDS : FEWER_ROUNDS;
    for (unsigned round = 0; round < rounds; round++)
        for (ValuePattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
            add_anywhere(&planner, lanes_below(lanes), pattern);
    add_walk(&planner, lanes_below(lanes));
    if (straight) {
        add_walk(&planner, lanes_below(lanes));
    } else if (lanes <= EVERY_MASK_LANES) {
        add_every_mask(&planner);
    } else {
        add_structured_masks(&planner);
        add_random_masks(&planner);
    }
    return planner.plan;
}

void sample_trials(Random random, unsigned lanes, TrialPlan *plan)
{
    size_t kept = MIN(plan->count, SAMPLE_LANES / lanes);
    for (size_t i = 0; i < kept; i++) {
        size_t chosen = i + random_below(&random, (uint32_t)(plan->count - i));
        Recipe displaced = plan->recipes[i];
        plan->recipes[i] = plan->recipes[chosen];
        plan->recipes[chosen] = displaced;
    }
    plan->count = kept;
}

void make_control(Random *random, LaneMask mask, unsigned lanes, uint32_t control[MAX_LANES])
{
    const uint32_t free_bits =
        6u << CONTROL_COIN_SHIFT | 3u << (CONTROL_TRIPS_SHIFT + 2) | 63u << CONTROL_KEPT_SHIFT;
    LaneMask a = random_mask(random, lanes), b = random_mask(random, lanes);
    uint32_t shared = (uint32_t)LOOP_TRIPS << CONTROL_UNIFORM_SHIFT;
    shared |= random_below(random, lanes + 1) << CONTROL_LIMIT_SHIFT;
    shared |= random_one_in(random, 4) ? 0 : CONTROL_SUBGROUP;
    Random own = *random;
    for (unsigned lane = 0; lane < lanes; lane++, mask >>= 1, a >>= 1, b >>= 1) {
        uint64_t bits = random_bits(&own);
        uint32_t one_to_three = 1 + (uint32_t)((bits >> 32) * 3 >> 32);
        uint32_t inside =
            CONTROL_MASK | 1u << CONTROL_COIN_SHIFT | one_to_three << CONTROL_TRIPS_SHIFT;
        uint32_t outside = one_to_three << CONTROL_KEY_SHIFT, in_mask = -((uint32_t)mask & 1);
        control[lane] = shared | ((uint32_t)bits & free_bits) | ((uint32_t)a & 1) * CONTROL_A |
                        ((uint32_t)b & 1) * CONTROL_B | (inside & in_mask) | (outside & ~in_mask);
    }
    *random = own;
}
