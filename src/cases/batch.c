#include "cases/batch.h"

#include "cases/context/table.h"
#include "ir/cells.h"
#include "ir/support.h"

#include <limits.h>
#include <stdlib.h>

/* Drivers pay a fixed price for each shader, and more than in proportion for a very long one.
 * The limit is in scalar operations; docs/performance.md has the measurements. */
enum { WEIGHT_LIMIT = 48, SHADER_COST = 24, BYTES_PER_INVOCATION_LIMIT = 2048 };

/* Every device has this much shared memory (Vulkan, Required Limits). */
enum { SHARED_BYTES_LIMIT = 16384 };
/* A driver for CPUs makes a shader with barriers a coroutine, whose price grows faster still. */
enum { SHARED_CELLS_WEIGHT = 5, WORKGROUP_WEIGHT = 21 };

/* Lowered, these loop over every lane, and an emulated dispatch of many would seem to hang. */
enum { LANE_LOOP_WEIGHT = 8 };
/* A context has loads and stores of its own, and some have loops. */
enum { CONTEXT_WEIGHT = 2, CONTEXT_BARRIER_WEIGHT = 6 };

typedef struct {
    unsigned weight, bytes, push_words, shared_bytes;
} BatchLoad;

static bool is_workgroup_wide(const Step *step)
{
    return step->operation->kind == OPERATION_WORKGROUP;
}

static unsigned step_weight(const Step *step)
{
    if (is_workgroup_wide(step))
        return WORKGROUP_WEIGHT;
    if (step->family->language == LANGUAGE_HLSL &&
        step->operation->spelling.needs & NEEDS(PARTITIONED))
        return LANE_LOOP_WEIGHT * step->type.width;
    return step->cells.memory == MEMORY_SHARED ? SHARED_CELLS_WEIGHT : step->type.width;
}

static bool has_barrier(const Case *subject)
{
    return context_tags(subject->context) & TAG_BARRIER;
}

static BatchLoad case_load(const Case *subject)
{
    if (subject->context)
        return (BatchLoad){has_barrier(subject) ? CONTEXT_BARRIER_WEIGHT : CONTEXT_WEIGHT};
    const Flow *flow = subject->setting.flow;
    BatchLoad load = {0};
    for (size_t i = 0; i < subject->step_count; i++) {
        const Step *step = &subject->steps[i];
        unsigned sites = (unsigned)__builtin_popcount(step->sites & ((1u << flow->site_count) - 1));
        load.weight += step_weight(step) * sites;
        load.bytes += type_stride(step_result_type(step)) * flow->visit_count;
        load.push_words += step_push_words(step);
        load.shared_bytes += (unsigned)round_up(
            cell_shared_bytes(step, shape_most_invocations(subject->setting.shape)), 8);
    }
    return load;
}

/* Neighbours would change how the compiler sees these, or what data they get. */
static bool runs_alone(const Case *subject)
{
    if (subject->context)
        return false;
    return subject->step_count != 1 || subject->pinned || subject->own_seed ||
           subject->setting.bare || subject->setting.codegen || subject->steps[0].consumer->oracle;
}

/* Cases that tend to be unsupported together are kept apart from the rest, so that what is left of
 * a batch on a weaker device is still worth a shader. Workgroup operations on one type
 * reuse one array, which always fits. */
static bool can_share(const Case *a, const Case *b)
{
    if (a->context || b->context)
        return a->context && b->context && setting_equal(&a->setting, &b->setting) &&
               has_barrier(a) == has_barrier(b);
    const Step *x = &a->steps[0], *y = &b->steps[0];
    return x->family == y->family && setting_equal(&a->setting, &b->setting) &&
           case_needs_whole_subgroups(a) == case_needs_whole_subgroups(b) &&
           (x->mode.kind == MODE_CLUSTERED) == (y->mode.kind == MODE_CLUSTERED) &&
           (!is_workgroup_wide(x) || x->type.scalar == y->type.scalar) &&
           x->cells.memory == y->cells.memory;
}

static ValueType first_type(const Case *subject)
{
    if (subject->context)
        return (ValueType){subject->context->scalar, 1};
    return subject->step_count ? subject->steps[0].type : (ValueType){0};
}

/* Same types side by side share their inputs. Equal keys keep the list's order. */
static int by_type(const void *left, const void *right, void *cases)
{
    size_t i = *(const size_t *)left, j = *(const size_t *)right;
    const Case **items = cases;
    ValueType a = first_type(items[i]), b = first_type(items[j]);
    if (a.scalar != b.scalar)
        return a.scalar < b.scalar ? -1 : 1;
    if (a.width != b.width)
        return a.width < b.width ? -1 : 1;
    return i < j ? -1 : 1;
}

typedef struct {
    size_t batch;
    BatchLoad load;
} OpenBatch;

typedef struct {
    Arena *arena;
    BatchList batches;
    OpenBatch *open; /* the latest batch of each kind */
    size_t open_count, latest;
} BatchPlanner;

static size_t start_batch(BatchPlanner *planner)
{
    (void)ARENA_PUSH(planner->arena, planner->batches.items, planner->batches.count);
    return planner->batches.count - 1;
}

static OpenBatch *open_batch_for(BatchPlanner *planner, const Case *subject)
{
    /* The next case is usually of the same kind as the last, or of the kind after it. */
    for (size_t step = 0; step < planner->open_count; step++) {
        size_t i = (planner->latest + step) % planner->open_count;
        if (can_share(planner->batches.items[planner->open[i].batch].items[0], subject)) {
            planner->latest = i;
            return &planner->open[i];
        }
    }
    OpenBatch *open = ARENA_PUSH(planner->arena, planner->open, planner->open_count);
    open->batch = start_batch(planner);
    return open;
}

static size_t shared_batch_for(BatchPlanner *planner, const Case *subject)
{
    OpenBatch *open = open_batch_for(planner, subject);
    BatchLoad own = case_load(subject);
    BatchLoad sum = {open->load.weight + own.weight, open->load.bytes + own.bytes,
                     open->load.push_words + own.push_words,
                     open->load.shared_bytes + own.shared_bytes};
    bool fits = sum.weight <= WEIGHT_LIMIT && sum.bytes <= BYTES_PER_INVOCATION_LIMIT &&
                sum.push_words <= PUSH_WORDS && sum.shared_bytes <= SHARED_BYTES_LIMIT;
    if (!fits && open->load.weight)
        *open = (OpenBatch){start_batch(planner), own};
    else
        open->load = sum;
    return open->batch;
}

BatchList plan_batches(Arena *arena, CaseList cases, bool one_case_each)
{
    BatchPlanner planner = {.arena = arena};
    size_t *order = ARENA_NEW(arena, size_t, cases.count);
    for (size_t i = 0; i < cases.count; i++)
        order[i] = i;
    if (!one_case_each)
        qsort_r(order, cases.count, sizeof *order, by_type, cases.items);
    for (size_t i = 0; i < cases.count; i++) {
        const Case *subject = cases.items[order[i]];
        size_t index = one_case_each || runs_alone(subject) ? start_batch(&planner)
                                                            : shared_batch_for(&planner, subject);
        Batch *batch = &planner.batches.items[index];
        *ARENA_PUSH(arena, batch->items, batch->count) = subject;
    }
    return planner.batches;
}

unsigned batch_cost(Batch batch)
{
    unsigned cost = SHADER_COST;
    for (size_t i = 0; i < batch.count; i++)
        cost += case_load(batch.items[i]).weight;
    return cost;
}

size_t batch_sizes(Batch batch, const DeviceCaps *caps, unsigned sizes[MAX_SIZES])
{
    Geometry geometry;
    case_geometry(batch.items[0], caps, caps->default_size, &geometry);
    const ShaderCase *shader = batch.items[0]->shader;
    unsigned wanted = shader && shader->sizes ? shader->sizes : UINT_MAX;
    size_t count = 0;
    for (unsigned size = 1; geometry.required_size && size <= MAX_LANES; size *= 2)
        if (size >= caps->min_size && size <= caps->max_size && wanted & size)
            sizes[count++] = size;
    /* A shader that wants only sizes which the device lacks is skipped at the first of them. */
    if (count == 0)
        sizes[count++] = wanted & caps->default_size || wanted == UINT_MAX ? caps->default_size
                                                                           : wanted & -wanted;
    return count;
}

Batch join_batches(Arena *arena, BatchList batches)
{
    Batch all = {0};
    for (const Batch *batch = batches.items; batch < batches.items + batches.count; batch++)
        for (size_t i = 0; i < batch->count; i++)
            *ARENA_PUSH(arena, all.items, all.count) = batch->items[i];
    return all;
}
