#include "cases/case_name.h"

#include "base/text.h"
#include "cases/axes.h"
#include "cases/codegen_name.h"
#include "ir/families.h"
#include "ir/legal.h"

enum { LONGEST_NAME = 511 };

static bool names_type(const Step *step)
{
    ValueType only;
    return step->family->all_fields || !operation_only_type(step->operation, &only);
}

static char *add_field(char *end, char separator, const char *field)
{
    *end = separator;
    return stpcpy(end + 1, field);
}

const char *variant_name(Arena *arena, const Variant *variant)
{
    char name[AXIS_COUNT * 2 * AXIS_VALUE_SIZE], value[AXIS_VALUE_SIZE];
    const Step *step = &variant->step;
    char *end = add_field(stpcpy(name, step->family->name), '.', step->operation->name);
    if (step->operation->modes)
        end = add_field(end, '.', axis_format(AXIS_MODE, variant, value));
    if (names_type(step))
        end = add_field(end, '.', type_name(step->type, value));
    end = add_field(end, '.', variant->setting.flow->name);
    if (step_has_operand(step))
        end = add_field(end, '.', step->origin->name);
    for (Axis axis = FIRST_KEYED_AXIS; axis < AXIS_COUNT; axis++)
        if (!axis_is_default(axis, variant))
            end = add_field(add_field(end, '.', axis_keys[axis]), '-',
                            axis_format(axis, variant, value));
    Codegen topic = variant->setting.codegen;
    return topic ? codegen_name(arena, topic, name) : arena_strdup(arena, name);
}

static const char *next_field(char **rest)
{
    const char *field = strsep(rest, ".");
    return field ? field : "";
}

static bool parse_field(const FlowList *flows, Axis axis, const char *field, Variant *variant,
                        Error *error)
{
    return axis_parse(flows, axis, field, variant) ||
           error_set(error, "there is no %s '%s'", axis_keys[axis], field);
}

static bool parse_family(const char *name, char copy[LONGEST_NAME + 1], char **rest,
                         Variant *variant, Error *error)
{
    if (strlen(name) > LONGEST_NAME)
        return error_set(error, "a name has at most %d characters", LONGEST_NAME);
    *rest = memcpy(copy, name, strlen(name) + 1);
    Codegen topic = CODEGEN_NONE;
    if (starts_with(name, CODEGEN_PREFIX) &&
        !codegen_unname(name, &topic, copy, LONGEST_NAME + 1, error))
        return false;
    const Family *family = family_named(next_field(rest));
    if (!family)
        return error_set(error, "there is no family '%s'", copy);
    *variant = plain_variant(family);
    variant->setting.codegen = topic;
    return true;
}

static bool parse_operation_fields(char **rest, Variant *variant, Error *error)
{
    Step *step = &variant->step;
    if (!parse_field(NULL, AXIS_OP, next_field(rest), variant, error))
        return false;
    if (step->operation->modes && !parse_field(NULL, AXIS_MODE, next_field(rest), variant, error))
        return false;
    if (!names_type(step))
        return operation_only_type(step->operation, &step->type);
    const char *field = next_field(rest);
    return type_parse(field, &step->type) || error_set(error, "there is no type '%s'", field);
}

static bool parse_flow_fields(const FlowList *flows, char **rest, Variant *variant, Error *error)
{
    return parse_field(flows, AXIS_FLOW, next_field(rest), variant, error) &&
           (!step_has_operand(&variant->step) ||
            parse_field(flows, AXIS_OPERAND, next_field(rest), variant, error));
}

static bool parse_keyed_fields(const FlowList *flows, char **rest, Variant *variant, Error *error)
{
    for (char *value; (value = strsep(rest, "."));) {
        const char *key = strsep(&value, "-");
        Axis axis = axis_keyed(key);
        if (axis < FIRST_KEYED_AXIS || axis == AXIS_COUNT)
            return error_set(error, "there is no key '%s'", key);
        if (!parse_field(flows, axis, value ? value : "", variant, error))
            return false;
    }
    return true;
}

bool variant_parse(const FlowList *flows, const char *name, Variant *variant, Error *error)
{
    char copy[LONGEST_NAME + 1], *rest = NULL;
    if (!parse_family(name, copy, &rest, variant, error) ||
        !parse_operation_fields(&rest, variant, error) ||
        !parse_flow_fields(flows, &rest, variant, error) ||
        !parse_keyed_fields(flows, &rest, variant, error))
        return false;
    const char *invalid = variant_validation_error(variant, ALL_AXES, ALL_AXES);
    if (invalid)
        return error_set(error, "%s", invalid);
    Arena arena = {0};
    const char *proper = variant_name(&arena, variant);
    bool same = strcmp(proper, name) == 0 || error_set(error, "it is spelled %s", proper);
    arena_free(&arena);
    return same;
}

const Case *variant_case(Arena *arena, const Variant *variant)
{
    Case *made = ARENA_NEW(arena, Case, 1);
    *made = (Case){.name = variant_name(arena, variant),
                   .setting = variant->setting,
                   .steps = arena_copy(arena, &variant->step, 1, sizeof variant->step),
                   .step_count = 1};
    return made;
}

NameFacts name_facts(const char *name)
{
    char copy[LONGEST_NAME + 1], *rest = NULL;
    Variant variant = {0};
    Error unknown;
    bool known = parse_family(name, copy, &rest, &variant, &unknown) &&
                 parse_operation_fields(&rest, &variant, &unknown);
    NameFacts facts = {variant.setting.codegen};
    if (known) {
        facts.mode = variant.step.mode;
        facts.type = names_type(&variant.step) ? variant.step.type : (ValueType){0};
        const char *flow = next_field(&rest);
        facts.uniform_flow = strcmp(flow, "uniform") == 0 || strcmp(flow, "uniform-loop") == 0;
        facts.uniform_operand = strcmp(next_field(&rest), "uniform") == 0;
    }
    return facts;
}
