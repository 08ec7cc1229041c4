/* Sets as case files write them. */
#include "cases/yaml/matrix_file.h"

#include "cases/axes.h"
#include "cases/codegen_name.h"
#include "ir/families.h"

#include <fnmatch.h>

enum { AXIS_VALUE_LIMIT = 1024 };

typedef struct {
    Arena *arena;
    const FlowList *flows;
    CaseSet *set;
    Error *error;
    bool widening;
} SetReader;

/* Modes that no operation of the family has are dropped here, to keep the search small. */
static bool is_of_use(const Family *family, Axis axis, const Variant *value)
{
    for (size_t i = 0; axis == AXIS_MODE && i < family->operation_count; i++)
        if (operation_takes_mode(&family->operations[i], value->step.mode))
            return true;
    return axis != AXIS_MODE;
}

static bool has_value(const AxisValues *values, Axis axis, const Variant *value)
{
    char buffer[AXIS_VALUE_SIZE], other[AXIS_VALUE_SIZE];
    const char *text = axis_format(axis, value, buffer);
    for (size_t i = 0; i < values->count; i++)
        if (strcmp(axis_format(axis, &values->items[i], other), text) == 0)
            return true;
    return false;
}

static bool add_value(SetReader *reader, Axis axis, const char *text)
{
    Variant value = plain_variant(reader->set->family);
    AxisValues *values = &reader->set->axes[axis];
    if (!axis_parse(reader->flows, axis, text, &value))
        return false;
    if (is_of_use(reader->set->family, axis, &value) &&
        !(reader->widening && has_value(values, axis, &value)))
        *ARENA_PUSH(reader->arena, values->items, values->count) = value;
    return true;
}

static bool add_matching(SetReader *reader, Axis axis, const char *glob)
{
    if (strcmp(glob, "all") != 0 && !strpbrk(glob, "*?["))
        return add_value(reader, axis, glob);
    char buffer[AXIS_VALUE_SIZE];
    const char *text;
    bool found = false;
    for (size_t i = 0; (text = axis_listed(reader->flows, reader->set->family, axis, i, buffer));
         i++)
        if (strcmp(glob, "all") == 0 || fnmatch(glob, text, 0) == 0)
            found |= add_value(reader, axis, text);
    return found;
}

static bool read_axis(SetReader *reader, const Yaml *entry)
{
    Axis axis = axis_keyed(entry->key);
    if (axis == AXIS_COUNT)
        return yaml_fail(entry, reader->error,
                         "there is no axis `%s`; a type is given as `scalar` and `width`",
                         entry->key);
    size_t count, limit = reader->set->pairwise ? PAIRWISE_VALUE_LIMIT : AXIS_VALUE_LIMIT;
    const Yaml *items = yaml_as_list(entry, &count);
    for (size_t i = 0; i < count; i++) {
        /* `all` is also an operation, in the vote family. */
        bool exact = axis == AXIS_OP && count > 1 && add_value(reader, axis, items[i].word);
        if (!exact && !add_matching(reader, axis, items[i].word))
            return yaml_fail(&items[i], reader->error, "there is no %s `%s`", entry->key,
                             items[i].word);
        if (reader->set->axes[axis].count > limit)
            return yaml_fail(entry, reader->error, "this axis may have %zu values", limit);
    }
    return reader->set->axes[axis].count > 0 ||
           yaml_fail(entry, reader->error, "`%s` has no value that this family takes", entry->key);
}

static void fill_unnamed_axes(SetReader *reader)
{
    static const char *const usual[FIRST_KEYED_AXIS][6] = {
        [AXIS_OP] = {"all"},
        [AXIS_MODE] = {"none", "reduce", "inclusive", "exclusive", "dynamic"},
        [AXIS_SCALAR] = {"all"},
        [AXIS_WIDTH] = {"all"},
        [AXIS_FLOW] = {"uniform", "branch"},
        [AXIS_OPERAND] = {"varying"},
    };
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        AxisValues *values = &reader->set->axes[axis];
        if (values->count)
            continue;
        if (axis >= FIRST_KEYED_AXIS)
            *ARENA_PUSH(reader->arena, values->items, values->count) =
                plain_variant(reader->set->family);
        for (size_t i = 0; axis < FIRST_KEYED_AXIS && usual[axis][i]; i++)
            add_matching(reader, axis, usual[axis][i]);
    }
}

static bool read_axes(SetReader *reader, const Yaml *axes)
{
    if (!yaml_expect(axes, YAML_MAP, reader->error))
        return false;
    for (size_t i = 0; i < axes->count; i++)
        if (!read_axis(reader, &axes->items[i]))
            return false;
    return true;
}

static bool widen_axes(SetReader *reader, const Yaml *axes)
{
    if (!reader->set->pairwise)
        return yaml_fail(axes, reader->error, "`then` goes only with `pairs`");
    CaseSet before = *reader->set;
    reader->widening = true;
    if (!read_axes(reader, axes))
        return false;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        reader->set->axes[axis].added = reader->set->axes[axis].count - before.axes[axis].count;
    return true;
}

static bool read_heading(const Yaml *map, CaseSet *set, Error *error)
{
    const Yaml *family = yaml_get(map, "family"), *depth = yaml_get(map, "depth");
    if (!family)
        return yaml_fail(map, error, "the set needs a `family`");
    if (!(set->family = family_named(family->word)))
        return yaml_fail(family, error, "there is no family `%s`", family->word);
    const Yaml *topic = yaml_get(map, "codegen");
    if (topic && !(set->codegen = codegen_named(topic->word)))
        return yaml_fail(topic, error, "there is no codegen topic `%s`", topic->word);
    while (depth && set->depth < DEPTH_COUNT && strcmp(depth_names[set->depth], depth->word) != 0)
        set->depth++;
    return !depth || set->depth < DEPTH_QUICK ||
           yaml_fail(depth, error, "the depth must be standard, full or exhaustive");
}

bool set_read(Arena *arena, const FlowList *flows, const Yaml *map, CaseSet *set, Error *error)
{
    *set = (CaseSet){.source = map};
    if (!yaml_expect_keys(map, "family codegen depth cross pairs then", error) ||
        !read_heading(map, set, error))
        return false;
    const Yaml *cross = yaml_get(map, "cross"), *pairs = yaml_get(map, "pairs");
    const Yaml *axes = cross ? cross : pairs;
    if (!axes || (cross && pairs))
        return yaml_fail(map, error, "the set needs either `cross` or `pairs`");
    set->pairwise = pairs != NULL;
    SetReader reader = {arena, flows, set, error};
    if (!read_axes(&reader, axes))
        return false;
    fill_unnamed_axes(&reader);
    const Yaml *then = yaml_get(map, "then");
    if (then && !widen_axes(&reader, then))
        return false;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (set->pairwise && set->axes[axis].count > PAIRWISE_VALUE_LIMIT)
            return yaml_fail(map, error, "`%s` may have %d values here", axis_keys[axis],
                             PAIRWISE_VALUE_LIMIT);
    return true;
}
