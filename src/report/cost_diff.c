#include "report/cost_diff.h"

#include "base/escape.h"
#include "report/describe.h"

#include <stdlib.h>
#include <string.h>

enum { MEASURES = 3 };

typedef struct CostChange {
    const char *name;
    unsigned size;
    unsigned before[MEASURES], after[MEASURES];
    double percent; /* the largest growth, or if nothing grew, the largest fall */
} CostChange;

static double percent_change(uint64_t before, uint64_t after)
{
    return 100 * ((double)after - (double)before) / (double)MAX(before, (uint64_t)1);
}

void cost_diff_add(CostDiff *diff, const CaseResult *before, const CaseResult *after)
{
    for (const SizeResult *new = after->sizes; new < after->sizes + after->size_count; new ++) {
        const SizeResult *old = result_at_size(before, new->size);
        if (!old || !old->cost.instructions || !new->cost.instructions)
            continue;
        diff->compared++;
        diff->instructions_before += old->cost.instructions;
        diff->instructions_after += new->cost.instructions;
        CostChange change = {after->name,
                             new->size,
                             {old->cost.instructions, old->cost.vgprs, old->cost.sgprs},
                             {new->cost.instructions, new->cost.vgprs, new->cost.sgprs},
                             0};
        double growth = 0, fall = 0;
        for (size_t i = 0; i < MEASURES; i++) {
            growth = MAX(growth, percent_change(change.before[i], change.after[i]));
            fall = MIN(fall, percent_change(change.before[i], change.after[i]));
        }
        change.percent = growth > 0 ? growth : fall;
        if (change.percent != 0)
            *ARENA_PUSH(&diff->arena, diff->changes, diff->change_count) = change;
    }
}

/* Growth first, and within each direction the largest change first. */
static int compare_changes(const void *left, const void *right)
{
    const CostChange *a = left, *b = right;
    if (a->percent != b->percent)
        return (a->percent > b->percent) == (a->percent > 0 || b->percent > 0) ? -1 : 1;
    int order = strverscmp(a->name, b->name);
    return order ? order : a->size < b->size ? -1 : 1;
}

/* Only AMD's code has two kinds of register. */
static const char *measure_name(const CostChange *change, size_t measure)
{
    bool two_kinds = change->before[MEASURES - 1] || change->after[MEASURES - 1];
    const char *const names[MEASURES] = {"instructions", two_kinds ? "VGPRs" : "registers",
                                         "SGPRs"};
    return names[measure];
}

static void add_change(Text *text, const CostChange *change, double max_growth)
{
    text_add(text, "  ");
    add_printable(text, change->name);
    text_printf(text, " at size %u", change->size);
    for (size_t i = 0, shown = 0; i < MEASURES; i++)
        if (change->before[i] != change->after[i])
            text_printf(text, "%s %u -> %u %s (%+.1f%%)", shown++ ? "," : ":", change->before[i],
                        change->after[i], measure_name(change, i),
                        percent_change(change->before[i], change->after[i]));
    text_add(text, change->percent > max_growth ? "  <- past the limit\n" : "\n");
}

static void add_changes(Text *text, const char *heading, const CostChange *changes, size_t count,
                        double max_growth, size_t most_listed)
{
    if (count)
        text_printf(text, "\n%s: %s\n", heading, figure(count).text);
    for (size_t i = 0; i < MIN(count, most_listed); i++)
        add_change(text, &changes[i], max_growth);
    describe_unlisted(text, count, most_listed);
}

size_t cost_diff_finish(CostDiff *diff, Text *text, double max_growth, size_t most_listed)
{
    size_t grown = 0, past_limit = 0;
    for (size_t i = 0; i < diff->change_count; i++) {
        grown += diff->changes[i].percent > 0;
        past_limit += diff->changes[i].percent > max_growth;
    }
    if (diff->change_count) {
        qsort(diff->changes, diff->change_count, sizeof *diff->changes, compare_changes);
        add_changes(text, "code grew", diff->changes, grown, max_growth, most_listed);
        add_changes(text, "code shrank", diff->changes + grown, diff->change_count - grown,
                    max_growth, most_listed);
    }
    if (diff->compared)
        text_printf(text, "\ncode size of %s shader%s: %s -> %s instructions (%+.1f%%)\n",
                    figure(diff->compared).text, plural(diff->compared),
                    figure(diff->instructions_before).text, figure(diff->instructions_after).text,
                    percent_change(diff->instructions_before, diff->instructions_after));
    arena_free(&diff->arena);
    *diff = (CostDiff){0};
    return past_limit;
}
