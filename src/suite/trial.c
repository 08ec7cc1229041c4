#include "suite/trial.h"

enum { FULL_MASK_ROUNDS = 11, ROW_LANES = 16 };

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

unsigned random_lane(Random *random, LaneMask lanes)
{
    for (unsigned skipped = random_below(random, lanes_count(lanes)); skipped; skipped--)
        lanes &= lanes - 1;
    return lanes_first(lanes);
}

typedef struct {
    Arena *arena;
    Random random;
    unsigned lanes, turn;
    TrialPlan plan;
} Planner;

static void add(Planner *planner, LaneMask mask, ValuePattern pattern, unsigned focus)
{
    *ARENA_PUSH(planner->arena, planner->plan.recipes, planner->plan.count) =
        (Recipe){mask, pattern, focus};
}

static void add_anywhere(Planner *planner, LaneMask mask, ValuePattern pattern)
{
    add(planner, mask, pattern, mask ? random_lane(&planner->random, mask) : 0);
}

static void add_walk(Planner *planner, LaneMask mask)
{
    FOR_EACH_LANE (lane, mask)
        add(planner, mask, PATTERN_WALK, lane);
}

/* Every mask gets the strongest data, and the other patterns take turns. */
static void add_mask(Planner *planner, LaneMask mask)
{
    mask &= lanes_below(planner->lanes);
    add_anywhere(planner, mask, PATTERN_STRONG);
    unsigned others = PATTERN_COUNT - PATTERN_STAIRS, turn = planner->turn++;
    if (planner->lanes <= EVERY_MASK_LANES) {
        add_walk(planner, mask);
        add_anywhere(planner, mask, PATTERN_STAIRS + random_below(&planner->random, others));
    } else {
        add_anywhere(planner, mask, turn % 3 ? PATTERN_STAIRS + turn / 3 % others : PATTERN_WALK);
    }
}

/* Hardware works in quads, rows of 16 and halves of 32, and goes wrong where they meet. */
static void add_structured_masks(Planner *planner)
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
    Planner planner = {arena, random, lanes};
    for (unsigned round = 0; round < FULL_MASK_ROUNDS; round++)
        for (ValuePattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
            add_anywhere(&planner, lanes_below(lanes), pattern);
    add_walk(&planner, lanes_below(lanes));
    if (straight) {
        add_walk(&planner, lanes_below(lanes));
    } else if (lanes <= EVERY_MASK_LANES) {
        for (unsigned mask = 0; mask < 1u << lanes; mask++)
            add_mask(&planner, mask);
    } else {
        add_structured_masks(&planner);
        for (unsigned i = 0; i < RANDOM_MASKS; i++)
            add_mask(&planner, random_mask(&planner.random, lanes));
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
    for (unsigned lane = 0; lane < lanes; lane++) {
        uint64_t bits = random_bits(random);
        uint32_t one_to_three = 1 + (uint32_t)((bits >> 32) * 3 >> 32);
        uint32_t word = shared | ((uint32_t)bits & free_bits);
        word |= (lanes_have(a, lane) ? CONTROL_A : 0) | (lanes_have(b, lane) ? CONTROL_B : 0);
        if (lanes_have(mask, lane))
            word |= CONTROL_MASK | 1u << CONTROL_COIN_SHIFT | one_to_three << CONTROL_TRIPS_SHIFT;
        else
            word |= one_to_three << CONTROL_KEY_SHIFT;
        control[lane] = word;
    }
}
