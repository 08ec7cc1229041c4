#include "cases/random_case.h"

#include "base/text.h"
#include "cases/random_dataflow.h"
#include "cases/random_flow.h"
#include "ir/families.h"
#include "ir/legal.h"
#include "ir/support.h"

#include <inttypes.h>

enum { MOST_STEPS = 6, TRIES_FOR_A_STEP = 200 };

/* The families whose operations can stand side by side in any flow. Repeats add weight. */
static const char *const mixing_families[] = {"khr",  "khr",    "khr",     "khr",       "amd",
                                              "amd",  "ballot", "ballot",  "shuffle",   "shuffle",
                                              "vote", "quad",   "builtin", "partition", "rotate"};

/* Each program limits itself to a random device, so that a weak device can run large programs too,
 * and not only those that happen to be small. */
typedef struct {
    Random random;
    DeviceCaps device;
    Case *made;
    Step *steps;
} Maker;

static DeviceCaps random_device(Random *random)
{
    static const FeatureSet optional[] = {
        NEEDS(EXTENDED_TYPES) | NEEDS(FLOAT64),
        NEEDS(CLUSTERED),
        NEEDS(PARTITIONED),
        NEEDS(ROTATE),
        NEEDS(AMD_BALLOT),
        NEEDS(EXT_BALLOT) | NEEDS(EXT_VOTE),
        NEEDS(DYNAMIC_BROADCAST) | NEEDS(BUFFER_ATOMIC_F32_ADD),
    };
    DeviceCaps device = ideal_device(4u << random_below(random, 5));
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        device.features &= random_one_in(random, 2) ? ~optional[i] : ~(FeatureSet)0;
    return device;
}

static Shape random_shape(Random *random)
{
    static const char *const shapes[] = {"s",       "2s",  "sminus1", "splus1", "2splus1",
                                         "3splus2", "3x5", "8x4",     "3x3x3",  "1"};
    Shape shape = {SHAPE_DEFAULT};
    if (random_one_in(random, 3))
        shape_parse(shapes[random_below(random, COUNT_OF(shapes))], &shape);
    return shape;
}

/* One statement a draw: C leaves the order within an initializer open. */
static Setting random_setting(Arena *arena, Random *random)
{
    Setting setting = {.flow = random_flow(arena, random)};
    setting.shape = random_shape(random);
    if (random_one_in(random, 6))
        setting.sizing = random_below(random, SIZING_COUNT);
    if (random_one_in(random, 2))
        setting.reconvergence = random_one_in(random, 4) ? RECONVERGE_SUBGROUP : RECONVERGE_MAXIMAL;
    if (random_one_in(random, 3))
        setting.live = random_one_in(random, 4) ? LIVE_PRESSURE : LIVE_KEPT;
    setting.bare = random_one_in(random, 4);
    setting.optimized = random_one_in(random, 5);
    setting.floats = random_one_in(random, 6) ? FLOATS_RELAXED : FLOATS_PRESERVED;
    return setting;
}

static unsigned random_member(Random *random, uint32_t set)
{
    return random_lane(random, set);
}

static Mode random_mode(Random *random, const Operation *operation, unsigned size)
{
    Mode mode = {operation->modes ? random_member(random, operation->modes) : MODE_NONE};
    if (mode.kind == MODE_CLUSTERED)
        mode.number[0] = 1u << random_member(random, 2 * size - 1);
    if (mode.kind == MODE_CONSTANT)
        mode.number[0] = random_below(random, size);
    for (unsigned i = 0; mode.kind == MODE_PATTERN && i < 4; i++)
        mode.number[i] = random_below(random, 4);
    for (unsigned i = 0; mode.kind == MODE_MASKS && i < 3; i++)
        mode.number[i] = random_below(random, 32);
    return mode;
}

static ValueType random_type(Random *random, const Operation *operation)
{
    ValueType type = {.width = operation->only_width};
    if (operation_only_type(operation, &type))
        return type;
    type.scalar = random_member(random, operation->scalars);
    if (!type.width)
        type.width = random_one_in(random, 4) ? 2 + random_below(random, 3) : 1;
    return type;
}

static const Origin *random_origin(Random *random)
{
    static const char *const favourites[] = {"varying", "varying", "fed", "fed"};
    uint32_t choice = random_below(random, COUNT_OF(favourites) + 2);
    return choice < COUNT_OF(favourites) ? origin_named(favourites[choice])
                                         : &origins[random_below(random, (uint32_t)origin_count)];
}

/* Sometimes the twin of the first step, which tempts a compiler to reuse a result. */
static Step random_step(Maker *maker)
{
    Random *random = &maker->random;
    Step step = maker->steps[0];
    step.shares_inputs = maker->made->step_count && random_one_in(random, 8);
    if (!step.shares_inputs) {
        step.family =
            family_named(mixing_families[random_below(random, COUNT_OF(mixing_families))]);
        step.operation =
            &step.family->operations[random_below(random, (uint32_t)step.family->operation_count)];
        step.type = random_type(random, step.operation);
        step.origin = operation_takes_value(step.operation) ? random_origin(random) : &origins[0];
    }
    step.mode = random_mode(random, step.operation, maker->device.default_size);
    step.consumer =
        &consumers[random_one_in(random, 5) ? random_below(random, (uint32_t)consumer_count) : 0];
    unsigned site_count = maker->made->setting.flow->site_count;
    step.sites = 1u << random_below(random, site_count);
    while (random_one_in(random, 2))
        step.sites |= 1u << random_below(random, site_count);
    return step;
}

static void add_step(Arena *arena, Maker *maker)
{
    Case *made = maker->made;
    for (unsigned tries = 0; tries < TRIES_FOR_A_STEP; tries++) {
        Step step = random_step(maker);
        maker->steps[made->step_count++] = step;
        if (!step_is_lowered(&step, &maker->device) && !case_validation_error(made) &&
            !case_unsupported(arena, made, &maker->device, maker->device.default_size))
            return;
        made->step_count--;
    }
}

const Case *random_case(Arena *arena, uint64_t seed, uint64_t index)
{
    const char *name = arena_printf(arena, RANDOM_CASE_PREFIX "%" PRIu64 ".%" PRIu64, seed, index);
    Maker maker = {.random = random_stream(seed, name),
                   .made = ARENA_NEW(arena, Case, 1),
                   .steps = ARENA_NEW(arena, Step, MOST_STEPS)};
    maker.device = random_device(&maker.random);
    if (index % 2)
        maker.made = random_dataflow(arena, &maker.random, name, maker.device.features);
    while (!maker.made->shader && maker.made->step_count == 0) {
        *maker.made = (Case){name, random_setting(arena, &maker.random), maker.steps};
        for (unsigned count = 1 + random_below(&maker.random, MOST_STEPS); count; count--)
            add_step(arena, &maker);
    }
    maker.made->own_seed = 1 + random_below(&maker.random, UINT32_MAX);
    return maker.made;
}

const Case *random_case_named(Arena *arena, const char *name)
{
    if (!starts_with(name, RANDOM_CASE_PREFIX))
        return NULL;
    char *index_text = arena_strdup(arena, name + strlen(RANDOM_CASE_PREFIX));
    const char *seed_text = strsep(&index_text, ".");
    uint64_t seed, index;
    if (!index_text || !parse_u64(seed_text, &seed) || !parse_u64(index_text, &index))
        return NULL;
    const Case *made = random_case(arena, seed, index);
    return strcmp(made->name, name) == 0 ? made : NULL;
}
