#include "cases/yaml/pinned_file.h"

#include "cases/axes.h"
#include "cases/yaml/flow_file.h"
#include "cases/yaml/trial_file.h"
#include "ir/families.h"
#include "ir/legal.h"
#include "ir/pinned.h"

#define STEP_KEYS "op mode type operand address consumer memory result scope sites share"

enum { LONGEST_PINNED_NAME = 100 };

typedef struct {
    Arena *arena;
    const FlowList *flows;
    Case *made;
    Error *error;
} PinnedReader;

static bool read_name(PinnedReader *reader, const Yaml *map)
{
    const Yaml *name = yaml_get(map, "name");
    if (!name)
        return yaml_fail(map, reader->error, "the case needs a `name`");
    const char *own =
        name->word + (starts_with(name->word, PINNED_PREFIX) ? strlen(PINNED_PREFIX) : 0);
    size_t length = strlen(own);
    reader->made->name = arena_printf(reader->arena, PINNED_PREFIX "%s", own);
    return (length && length <= LONGEST_PINNED_NAME &&
            strspn(own, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == length) ||
           yaml_fail(name, reader->error,
                     "a name is 1 to %d letters, digits, dashes, underscores and dots",
                     LONGEST_PINNED_NAME);
}

static bool read_axis(PinnedReader *reader, const Yaml *node, Axis axis, const char *word,
                      Variant *variant)
{
    if (axis_parse(reader->flows, axis, word, variant))
        return true;
    enum { MOST_SHOWN = 32 };
    char buffer[AXIS_VALUE_SIZE];
    const char *each;
    Text known = {0};
    size_t limit = axis == AXIS_MODE ? 8 : MOST_SHOWN;
    for (size_t i = 0;
         i < limit && (each = axis_listed(reader->flows, variant->step.family, axis, i, buffer));
         i++)
        text_printf(&known, " %s", each);
    return yaml_fail(node, reader->error, "there is no %s `%s`; try one of:%s", axis_keys[axis],
                     word, text_finish(&known, reader->arena));
}

static bool read_optional_axis(PinnedReader *reader, const Yaml *map, Axis axis, Variant *variant)
{
    const Yaml *node = yaml_get(map, axis_keys[axis]);
    return !node || (yaml_expect(node, YAML_WORD, reader->error) &&
                     read_axis(reader, node, axis, node->word, variant));
}

static bool read_setting(PinnedReader *reader, const Yaml *map, const char *of_a_trial)
{
    Variant variant = plain_variant(families[0]);
    if (yaml_get(map, "trials") || yaml_find_any(map, of_a_trial))
        variant.setting.shape = single_subgroup;
    const Yaml *flow = yaml_get(map, "flow");
    if (flow && flow->kind != YAML_WORD)
        variant.setting.flow = flow_read(reader->arena, INLINE_FLOW, flow, reader->error);
    else if (!read_axis(reader, flow ? flow : map, AXIS_FLOW, flow ? flow->word : "branch",
                        &variant))
        return false;
    if (!variant.setting.flow)
        return false;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_is_setting(axis) && !read_optional_axis(reader, map, axis, &variant))
            return false;
    reader->made->setting = variant.setting;
    return true;
}

static bool read_operation(PinnedReader *reader, const Yaml *map, Variant *variant)
{
    const Yaml *op = yaml_get(map, "op");
    char *name = arena_strdup(reader->arena, op ? op->word : "");
    const Family *family = family_named(strsep(&name, "."));
    if (!family || !name)
        return yaml_fail(op ? op : map, reader->error,
                         "a step needs an `op`: a family and an operation, such as khr.add");
    *variant = plain_variant(family);
    if (!read_axis(reader, op, AXIS_OP, name, variant))
        return false;
    const Operation *operation = variant->step.operation;
    /* The first mode that needs no number. */
    unsigned plain = operation->modes & (SCAN_MODES | MODE_BIT(MODE_DYNAMIC));
    variant->step.mode.kind = plain ? (ModeKind)__builtin_ctz(plain) : MODE_NONE;
    operation_only_type(operation, &variant->step.type);
    return true;
}

static bool read_sites(PinnedReader *reader, const Yaml *node, Step *step)
{
    size_t count;
    const Yaml *items = yaml_as_list(node, &count);
    unsigned site_count = reader->made->setting.flow->site_count;
    step->sites = node ? 0 : EVERY_SITE;
    for (size_t i = 0; i < count; i++) {
        uint64_t site;
        if (!parse_u64(items[i].word, &site) || site >= site_count)
            return yaml_fail(&items[i], reader->error, "the flow's `op`s are numbered 0 to %u",
                             site_count - 1);
        step->sites |= 1u << site;
    }
    return true;
}

static bool read_step(PinnedReader *reader, const Yaml *map, Step *step)
{
    Variant variant;
    if (!read_operation(reader, map, &variant) ||
        !read_optional_axis(reader, map, AXIS_MODE, &variant))
        return false;
    for (Axis axis = AXIS_OPERAND; axis < AXIS_COUNT; axis++)
        if (!axis_is_setting(axis) && !read_optional_axis(reader, map, axis, &variant))
            return false;
    *step = variant.step;
    const Yaml *type = yaml_get(map, "type"), *share = yaml_get(map, "share");
    uint64_t shares = 0;
    if (type && !type_parse(type->word, &step->type))
        return yaml_fail(type, reader->error, "there is no type `%s`; write one like i32 or f16x4",
                         type->word);
    if (share && !scalar_parse(SCALAR_BOOL, share->word, &shares))
        return yaml_fail(share, reader->error, "`share` is true or false");
    step->shares_inputs = shares;
    if (!read_sites(reader, yaml_get(map, "sites"), step))
        return false;
    const char *invalid = case_validation_error(&(Case){"", reader->made->setting, step, 1});
    return !invalid || yaml_fail(map, reader->error, "%s.%s: %s", step->family->name,
                                 step->operation->name, invalid);
}

/* A case may hold its only step or trial itself. Gives the list under `key`, or else the case. */
static const Yaml *entries(PinnedReader *reader, const Yaml *map, const char *key,
                           const char *own_keys, size_t limit, size_t *count)
{
    const Yaml *list = yaml_get(map, key), *direct = yaml_find_any(map, own_keys);
    if (!list) {
        *count = direct != NULL;
        return map;
    }
    const Yaml *items = yaml_as_list(list, count);
    bool fine = !direct || yaml_fail(direct, reader->error, "with `%s`, `%s` goes in its entries",
                                     key, direct->key);
    if (fine && (*count == 0 || *count > limit))
        fine = yaml_fail(list, reader->error, "`%s` takes 1 to %zu entries here", key, limit);
    for (size_t i = 0; fine && i < *count; i++)
        fine = yaml_expect_keys(&items[i], own_keys, reader->error);
    return fine ? items : NULL;
}

static bool read_steps(PinnedReader *reader, const Yaml *map)
{
    size_t count;
    const Yaml *items = entries(reader, map, "steps", STEP_KEYS, MOST_PINNED_STEPS, &count);
    if (!items)
        return false;
    count = MAX(count, 1);
    Step *steps = ARENA_NEW(reader->arena, Step, count);
    for (size_t i = 0; i < count; i++)
        if (!read_step(reader, &items[i], &steps[i]))
            return false;
    reader->made->steps = steps;
    reader->made->step_count = count;
    const char *invalid = case_validation_error(reader->made);
    return !invalid || yaml_fail(map, reader->error, "%s", invalid);
}

static bool read_trials(PinnedReader *reader, const Yaml *map, const char *keys)
{
    Case *made = reader->made;
    size_t count, limit = MIN(MOST_PINNED_TRIALS, MOST_PINNED_INPUTS / made->step_count);
    const Yaml *items = entries(reader, map, "trials", keys, limit, &count);
    if (!items)
        return false;
    PinnedTrial *trials = count ? ARENA_NEW(reader->arena, PinnedTrial, count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (!trial_read(reader->arena, made, &items[i], trials, &trials[i], reader->error))
            return false;
    made->pinned = trials;
    made->pinned_count = count;
    const Yaml *seed = yaml_get(map, "seed");
    if (seed && (count || !parse_u64(seed->word, &made->own_seed) || !made->own_seed))
        return yaml_fail(seed, reader->error,
                         "`seed` is a number from 1, for a case that gives no trial of its own");
    return true;
}

const Case *pinned_read(Arena *arena, const FlowList *flows, const Yaml *map, Error *error)
{
    PinnedReader reader = {arena, flows, ARENA_NEW(arena, Case, 1), error};
    const char *of_a_trial = arena_printf(arena, "%s inputs", trial_keys(arena));
    Text keys = {0};
    text_add(&keys, "name flow");
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_is_setting(axis))
            text_printf(&keys, " %s", axis_keys[axis]);
    text_printf(&keys, " seed steps " STEP_KEYS " trials %s", of_a_trial);
    bool read = yaml_expect_keys(map, text_finish(&keys, arena), error) &&
                read_name(&reader, map) && read_setting(&reader, map, of_a_trial) &&
                read_steps(&reader, map) && read_trials(&reader, map, of_a_trial);
    return read ? reader.made : NULL;
}
