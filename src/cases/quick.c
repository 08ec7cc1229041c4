/* Goes through the standard cases once, and keeps each that has a trait which none before it had.
 * Those that can share a shader come first, in an order that mixes the other axes. */
#include "cases/quick.h"

#include "base/embedded.h"
#include "base/random.h"
#include "base/text.h"
#include "cases/axes.h"
#include "cases/context/table.h"
#include "cases/name_set.h"
#include "ir/name_prefixes.h"

#include <stdlib.h>

enum { FIELD_FAMILY = AXIS_COUNT, FIELD_MODE_KIND, FIELD_CODEGEN, FIELD_COUNT };

#define BY(axis) (1u << AXIS_##axis)
#define FAMILY (1u << FIELD_FAMILY)
#define OPERATION (FAMILY | BY(OP))
#define MODE_KIND (1u << FIELD_MODE_KIND)

/* A trait is the values that a case has in one of these sets of fields. The families whose
 * operations drivers implement type by type get more of them. */
static const struct {
    unsigned fields;
    const char *families; /* NULL for all */
} trait_kinds[] = {
    {OPERATION},
    {FAMILY | MODE_KIND},
    {BY(SCALAR) | BY(WIDTH)},
    {BY(FLOW)},
    {BY(OPERAND)},
    {BY(CONSUMER)},
    {BY(ADDRESS)},
    {BY(FLOATS)},
    {BY(OPT)},
    {BY(RECONVERGE)},
    {BY(SCOPE)},
    {BY(SHAPE)},
    {BY(SIZE)},
    {1u << FIELD_CODEGEN},
    {OPERATION | MODE_KIND | BY(SCALAR), "khr"},
    {OPERATION | BY(WIDTH), "khr"},
    {OPERATION | BY(OPERAND), "khr"},
    {MODE_KIND | BY(FLOW), "khr"},

    {FAMILY | BY(MODE), "khr shuffle quad"},
    {OPERATION | BY(SCALAR), "vote shuffle quad"},
    {FAMILY | BY(SCALAR), "amd ballot rotate partition atomic sign"},
    {OPERATION | MODE_KIND, "amd ballot rotate partition"},
    {FAMILY | BY(LIVE), "khr"},
    {FAMILY | BY(RECORD), "khr vote ballot shuffle"},
    {FAMILY | BY(MEMORY) | BY(RESULT), "atomic queue"},
};

typedef struct {
    Arena arena;
    NameSet traits;
} TraitCover;

static bool is_new(TraitCover *cover, const char *trait)
{
    size_t before = cover->traits.count;
    return name_set_intern(&cover->arena, &cover->traits, trait) == before;
}

static bool adds_step_trait(TraitCover *cover, const Case *subject)
{
    Variant variant = {subject->setting, subject->steps[0]};
    char buffers[FIELD_COUNT][AXIS_VALUE_SIZE] = {
        [FIELD_MODE_KIND] = {(char)('a' + variant.step.mode.kind)},
        [FIELD_CODEGEN] = {(char)('a' + variant.setting.codegen)}};
    const char *values[FIELD_COUNT] = {[FIELD_FAMILY] = variant.step.family->name,
                                       buffers[FIELD_MODE_KIND],
                                       buffers[FIELD_CODEGEN]};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        values[axis] = axis_format(axis, &variant, buffers[axis]);
    bool any = false;
    for (size_t t = 0; t < COUNT_OF(trait_kinds); t++) {
        if (trait_kinds[t].families && !strstr(trait_kinds[t].families, values[FIELD_FAMILY]))
            continue;
        char trait[FIELD_COUNT * AXIS_VALUE_SIZE] = {(char)('A' + t)}, *end = trait + 1;
        for (unsigned fields = trait_kinds[t].fields; fields; fields &= fields - 1)
            end = stpcpy(stpcpy(end, "."), values[__builtin_ctz(fields)]);
        any |= is_new(cover, trait);
    }
    return any;
}

/* Names are "context.OPERATION.TYPE.ROW" and "kernel.NAME.TYPE". */
static bool adds_trait(TraitCover *cover, const Case *subject)
{
    if (subject->context) {
        bool row_is_new = is_new(cover, strrchr(subject->name, '.'));
        return is_new(cover, subject->context->operation->name) || row_is_new;
    }
    if (starts_with(subject->name, KERNEL_PREFIX))
        return is_new(cover, subject->shader->code.path);
    return subject->shader || starts_with(subject->name, PINNED_PREFIX) ||
           adds_step_trait(cover, subject);
}

/* A branch tries every mask, and most other settings would need a shader of their own. */
static unsigned tier_of(const Case *subject)
{
    if (!subject->step_count)
        return subject->context && subject->context->scalar != SCALAR_U32;
    const Setting *setting = &subject->setting;
    if (!setting_equal(setting, &(Setting){setting->flow}) || subject->steps->consumer->oracle)
        return 3 + !same_text(setting->flow->name, "branch");
    return !same_text(setting->flow->name, "branch") ? 2 : subject->steps->type.width > 1;
}

typedef struct {
    uint64_t rank;
    size_t index;
} Turn;

static int by_rank(const void *left, const void *right)
{
    const Turn *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static NameSet listed_names(Arena *arena)
{
    NameSet names = {0};
    char *rest = arena_strdup(arena, embedded_text("cases/quick.txt"));
    for (const char *line; (line = strsep(&rest, "\n"));)
        name_set_add(arena, &names, line);
    return names;
}

CaseList quick_cases(Arena *arena, CaseList standard)
{
    TraitCover cover = {0};
    Turn *turns = ARENA_NEW(&cover.arena, Turn, standard.count);
    bool *kept = ARENA_NEW(&cover.arena, bool, standard.count);
    for (size_t i = 0; i < standard.count; i++) {
        Random random = random_stream(0, standard.items[i]->name);
        turns[i] =
            (Turn){(uint64_t)tier_of(standard.items[i]) << 60 | random_bits(&random) >> 4, i};
    }
    qsort(turns, standard.count, sizeof *turns, by_rank);
    for (size_t i = 0; i < standard.count; i++)
        kept[turns[i].index] = adds_trait(&cover, standard.items[turns[i].index]);
    NameSet listed = listed_names(&cover.arena);
    CaseList quick = {0};
    for (size_t i = 0; i < standard.count; i++)
        if (kept[i] || name_set_has(&listed, standard.items[i]->name))
            *ARENA_PUSH(arena, quick.items, quick.count) = standard.items[i];
    arena_free(&cover.arena);
    return quick;
}
