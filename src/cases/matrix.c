/* Turns a set into variants. */
#include "cases/matrix.h"

#include "ir/legal.h"
#include "ir/masking.h"

#include <stdlib.h>

typedef struct {
    const CaseSet *set;
    Variant variant;
    AxisSet known;
} VariantSearch;

/* Sets a value, and says whether the known axes are still legal together. */
static bool try_value(VariantSearch *search, Axis axis, size_t value)
{
    axis_copy(axis, &search->set->axes[axis].items[value], &search->variant);
    return !variant_validation_error(&search->variant, search->known | AXIS_BIT(axis),
                                     AXIS_BIT(axis));
}

/* Fixes the axes that have one value, so that their rules prune from the start. */
static bool start_search(VariantSearch *search, const CaseSet *set)
{
    *search = (VariantSearch){set, plain_variant(set->family), 0};
    search->variant.setting.codegen = set->codegen;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (set->axes[axis].count != 1)
            continue;
        if (!try_value(search, axis, 0))
            return false;
        search->known |= AXIS_BIT(axis);
    }
    return true;
}

static Axis first_unknown(const VariantSearch *search)
{
    /* The rules that read most axes all read these two. Left until late, they would show a dead
     * end only after every unrelated choice had been tried. */
    AxisSet early = (AXIS_BIT(AXIS_OPT) | AXIS_BIT(AXIS_RECONVERGE)) & ~search->known;
    return (Axis)__builtin_ctz(early ? early : ~search->known);
}

static bool cross_rest(VariantSearch *search, VariantVisitor *visit, void *context)
{
    if (search->known == ALL_AXES)
        return visit(context, &search->variant);
    Axis axis = first_unknown(search);
    for (size_t value = 0; value < search->set->axes[axis].count; value++) {
        if (!try_value(search, axis, value))
            continue;
        search->known |= AXIS_BIT(axis);
        if (!cross_rest(search, visit, context))
            return false;
        search->known &= ~AXIS_BIT(axis);
    }
    return true;
}

bool set_cross(const CaseSet *set, VariantVisitor *visit, void *context)
{
    VariantSearch search;
    return !start_search(&search, set) || cross_rest(&search, visit, context);
}

typedef struct {
    VariantSearch search;
    unsigned chosen[AXIS_COUNT];
    Axis pair[2];     /* that the next variant is for */
    AxisSet deciding; /* the axes on which a value that masks it is passed over */
    /* Bit j of covered[a][i][b]: value i on axis a and value j on axis b mattered in some variant.
     */
    uint64_t covered[AXIS_COUNT][PAIRWISE_VALUE_LIMIT][AXIS_COUNT];
} Cover;

static bool every_axis_has_a_value(VariantSearch *search)
{
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (search->known & AXIS_BIT(axis))
            continue;
        size_t value = 0, count = search->set->axes[axis].count;
        while (value < count && !try_value(search, axis, value))
            value++;
        if (value == count)
            return false;
    }
    return true;
}

static bool choose(Cover *cover, Axis axis, unsigned value)
{
    VariantSearch *search = &cover->search;
    if (!try_value(search, axis, value) ||
        !pair_matters(&search->variant, cover->pair[0], cover->pair[1],
                      cover->deciding & AXIS_BIT(axis)))
        return false;
    cover->chosen[axis] = value;
    search->known |= AXIS_BIT(axis);
    if (every_axis_has_a_value(search))
        return true;
    search->known &= ~AXIS_BIT(axis);
    return false;
}

/* The untried value that covers most new pairs with the choices so far; the earliest if tied. An
 * axis with one value has no say, so that adding an axis leaves every other set's cases alone. */
static unsigned best_value(const Cover *cover, Axis axis, uint64_t tried)
{
    const AxisValues *axes = cover->search.set->axes;
    unsigned scores[PAIRWISE_VALUE_LIMIT] = {0}, best = (unsigned)__builtin_ctzll(~tried);
    uint64_t untried = ~tried & UINT64_MAX >> (PAIRWISE_VALUE_LIMIT - axes[axis].count);
    for (Axis other = 0; other < AXIS_COUNT; other++)
        if (cover->search.known >> other & 1 && axes[other].count > 1)
            for (uint64_t fresh = untried & ~cover->covered[other][cover->chosen[other]][axis];
                 fresh; fresh &= fresh - 1)
                scores[__builtin_ctzll(fresh)]++;
    for (unsigned value = best; value < axes[axis].count; value++)
        best = scores[value] > scores[best] ? value : best;
    return best;
}

/* Greedy, but it backtracks, so it fails only if no legal variant has the choices so far. */
static bool complete(Cover *cover)
{
    if (cover->search.known == ALL_AXES)
        return true;
    Axis axis = first_unknown(&cover->search);
    uint64_t tried = 0;
    for (size_t left = cover->search.set->axes[axis].count; left > 0; left--) {
        unsigned value = best_value(cover, axis, tried);
        tried |= (uint64_t)1 << value;
        if (choose(cover, axis, value) && complete(cover))
            return true;
        cover->search.known &= ~AXIS_BIT(axis);
    }
    return false;
}

/* An axis with one value leaves no choice, so that value masks nothing. */
static AxisSet axes_with_a_choice(const CaseSet *set)
{
    AxisSet axes = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        axes |= set->axes[axis].count > 1 ? AXIS_BIT(axis) : 0;
    return axes;
}

static bool find_variant(Cover *cover, const VariantSearch *start, unsigned i, unsigned j,
                         AxisSet deciding)
{
    cover->search = *start;
    cover->deciding = deciding;
    return choose(cover, cover->pair[0], i) && choose(cover, cover->pair[1], j) && complete(cover);
}

static void note_pairs(Cover *cover, AxisSet deciding)
{
    const Variant *variant = &cover->search.variant;
    AxisSet masking = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        masking |= axes_masked_by(axis, variant) ? AXIS_BIT(axis) : 0;
    for (Axis x = 0; x < AXIS_COUNT; x++)
        for (Axis y = 0; y < AXIS_COUNT; y++)
            if (pair_matters(variant, x, y, deciding & masking))
                cover->covered[x][cover->chosen[x]][y] |= (uint64_t)1 << cover->chosen[y];
}

static bool cover_axes(Cover *cover, const VariantSearch *start, Axis a, Axis b,
                       VariantVisitor *visit, void *context)
{
    AxisSet deciding = axes_with_a_choice(start->set);
    cover->pair[0] = a;
    cover->pair[1] = b;
    for (unsigned i = 0; i < start->set->axes[a].count; i++)
        for (unsigned j = 0; j < start->set->axes[b].count; j++) {
            if (cover->covered[a][i][b] >> j & 1)
                continue;
            /* A pair that is legal only where it is masked still gets a case. */
            if (!find_variant(cover, start, i, j, deciding) && !find_variant(cover, start, i, j, 0))
                continue;
            note_pairs(cover, deciding);
            cover->covered[a][i][b] |= (uint64_t)1 << j;
            cover->covered[b][j][a] |= (uint64_t)1 << i;
            if (!visit(context, &cover->search.variant))
                return false;
        }
    return true;
}

static bool cover_remaining_pairs(Cover *cover, const CaseSet *set, VariantVisitor *visit,
                                  void *context)
{
    VariantSearch start;
    if (!start_search(&start, set))
        return true;
    /* The longest axes go first: their pairs need the most variants, which cover the rest. */
    Axis order[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        unsigned place = axis;
        for (; place > 0 && set->axes[order[place - 1]].count < set->axes[axis].count; place--)
            order[place] = order[place - 1];
        order[place] = axis;
    }
    for (unsigned b = 1; b < AXIS_COUNT; b++)
        for (unsigned a = 0; a < b; a++)
            if (!cover_axes(cover, &start, order[a], order[b], visit, context))
                return false;
    return true;
}

bool set_cover_pairs(const CaseSet *set, VariantVisitor *visit, void *context)
{
    CaseSet first = *set;
    size_t added = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        first.axes[axis].count -= set->axes[axis].added;
        added += set->axes[axis].added;
    }
    Cover *cover = xcalloc(1, sizeof *cover);
    bool going = cover_remaining_pairs(cover, &first, visit, context) &&
                 (!added || cover_remaining_pairs(cover, set, visit, context));
    free(cover);
    return going;
}
