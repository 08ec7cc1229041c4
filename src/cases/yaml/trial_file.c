#include "cases/yaml/trial_file.h"

#include "base/text.h"
#include "ir/pinned.h"

#define INPUT_KEYS "values others arguments"

const char *trial_keys(Arena *arena)
{
    Text keys = {0};
    for (size_t i = 0; i < control_field_count; i++)
        text_printf(&keys, "%s ", control_fields[i].key);
    text_add(&keys, INPUT_KEYS);
    return text_finish(&keys, arena);
}

/* "5" or "8-15" */
static bool add_lane_range(Arena *arena, const Yaml *item, LaneMask *lanes, Error *error)
{
    char *last_text = arena_strdup(arena, item->word), *first_text = strsep(&last_text, "-");
    uint64_t first, last;
    if (!parse_u64(trim(first_text), &first) ||
        !parse_u64(trim(last_text ? last_text : first_text), &last) || first > last ||
        last >= MAX_LANES)
        return yaml_fail(item, error, "`%s` is not a lane from 0 to %d, or a range such as 4-7",
                         item->word, MAX_LANES - 1);
    *lanes |= lanes_below((unsigned)last + 1) & ~lanes_below((unsigned)first);
    return true;
}

static bool parse_lane_bits(const char *word, LaneMask *lanes)
{
    static const char digits[] = "0123456789abcdef";
    unsigned bits = starts_with(word, "0x") ? 4 : starts_with(word, "0b") ? 1 : 0;
    if (!bits || !word[2] || strlen(word + 2) * bits > MAX_LANES)
        return false;
    for (word += 2; *word; word++) {
        const char *digit = memchr(digits, *word, 1u << bits);
        if (!digit)
            return false;
        *lanes = (*lanes << bits) + (size_t)(digit - digits);
    }
    return true;
}

static bool read_lanes(Arena *arena, const Yaml *node, LaneMask *lanes, Error *error)
{
    *lanes = strcmp(node->word, "all") == 0 ? lanes_below(MAX_LANES) : 0;
    for (size_t i = 0; node->kind == YAML_LIST && i < node->count; i++)
        if (!add_lane_range(arena, &node->items[i], lanes, error))
            return false;
    return node->kind == YAML_LIST || *lanes || strcmp(node->word, "none") == 0 ||
           parse_lane_bits(node->word, lanes) ||
           yaml_fail(node, error,
                     "`%s` takes lanes such as [0, 4-7], up to %d bits such as 0xf1 or 0b101, all "
                     "or none",
                     node->key, MAX_LANES);
}

static bool read_value(const Yaml *item, ValueType type, LaneValues *values, unsigned lane,
                       Error *error)
{
    char name[TYPE_NAME_SIZE];
    if (item->kind == YAML_MAP || (item->kind == YAML_LIST && item->count != type.width))
        return yaml_fail(item, error, "a %s has %u component%s", type_name(type, name), type.width,
                         type.width > 1 ? "s" : "");
    for (unsigned c = 0; c < type.width; c++) {
        const Yaml *part = item->kind == YAML_LIST ? &item->items[c] : item;
        if (!scalar_parse(type.scalar, part->word, &values->at[c][lane]))
            return yaml_fail(part, error, "`%s` is not a value of type %s", part->word,
                             scalar_info[type.scalar].name);
    }
    return true;
}

/* The list repeats until every lane has a value. */
static bool read_values(const Yaml *node, ValueType type, LaneValues *values, Error *error)
{
    size_t count;
    const Yaml *items = yaml_as_list(node, &count);
    if (count == 0 || count > MAX_LANES)
        return yaml_fail(node, error, "`%s` takes 1 to %d values", node->key, MAX_LANES);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        if (!read_value(&items[lane % count], type, values, lane, error))
            return false;
    return true;
}

static bool read_words(const Yaml *node, Scalar scalar, uint32_t words[MAX_LANES], Error *error)
{
    LaneValues values = {0};
    if (!read_values(node, (ValueType){scalar, 1, false}, &values, error))
        return false;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        words[lane] = (uint32_t)values.at[0][lane];
    return true;
}

static bool read_field(Arena *arena, const ControlField *field, const Yaml *node, uint32_t *control,
                       Error *error)
{
    uint32_t words[MAX_LANES] = {0};
    LaneMask lanes = 0;
    bool is_set = field->bits == 1 && !field->shared;
    if (is_set ? !read_lanes(arena, node, &lanes, error)
               : !read_words(node, field->bits == 1 ? SCALAR_BOOL : SCALAR_U32, words, error))
        return false;
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        uint32_t value = is_set ? lanes_have(lanes, lane) : words[lane];
        if (value >> field->bits)
            return yaml_fail(node, error, "`%s` is at most %u", field->key,
                             (1u << field->bits) - 1);
        if (field->shared && value != words[0])
            return yaml_fail(node, error, "`%s` is one value for all lanes", field->key);
        field_set(field, &control[lane], value);
    }
    return true;
}

static bool read_control(Arena *arena, const Yaml *map, uint32_t *control, Error *error)
{
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        control[lane] = usual_control();
    for (size_t i = 0; i < control_field_count; i++) {
        const Yaml *node = yaml_get(map, control_fields[i].key);
        if (!node)
            field_make_usual(&control_fields[i], control);
        else if (!read_field(arena, &control_fields[i], node, control, error))
            return false;
    }
    return true;
}

static void set_usual_inputs(const Step *step, StepInputs *inputs)
{
    bool one_value = step_has_constant(step) || step->operation->data == DATA_SAME_BALLOT;
    for (unsigned c = 0; c < step->type.width; c++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            inputs->operand.at[c][lane] =
                scalar_from_count(step->type.scalar, one_value ? 1 : lane + 1);
            inputs->other.at[c][lane] = scalar_from_count(step->type.scalar, 1);
        }
}

static bool is_wanted(const Yaml *node, bool wanted, const Step *step, Error *error)
{
    return !node || wanted ||
           yaml_fail(node, error, "this %s.%s, with its mode and operand, takes no `%s`",
                     step->family->name, step->operation->name, node->key);
}

static bool read_inputs(const Step *step, const Yaml *map, StepInputs *inputs, Error *error)
{
    const Yaml *values = yaml_get(map, "values"), *others = yaml_get(map, "others"),
               *arguments = yaml_get(map, "arguments");
    set_usual_inputs(step, inputs);
    return is_wanted(values, step_takes_values(step), step, error) &&
           is_wanted(others, step_has_other(step), step, error) &&
           is_wanted(arguments, step_loads_argument(step), step, error) &&
           (!values || read_values(values, step->type, &inputs->operand, error)) &&
           (!others || read_values(others, step->type, &inputs->other, error)) &&
           (!arguments || read_words(arguments, SCALAR_U32, inputs->argument, error));
}

/* Where each step's inputs are: in the trial itself if there is one step, else under `inputs`. */
static bool check_layout(const Case *owner, const Yaml *map, Error *error)
{
    const Yaml *list = yaml_get(map, "inputs");
    bool direct = yaml_get(map, "values") || yaml_get(map, "others") || yaml_get(map, "arguments");
    if ((direct && (list || owner->step_count > 1)) ||
        (list && (list->kind != YAML_LIST || list->count != owner->step_count)))
        return yaml_fail(list ? list : map, error,
                         "values, others and arguments go under `inputs`, a list with an entry for "
                         "each step (here %zu)",
                         owner->step_count);
    for (size_t s = 0; list && s < list->count; s++)
        if (!yaml_expect_keys(&list->items[s], INPUT_KEYS, error))
            return false;
    return true;
}

bool trial_read(Arena *arena, const Case *owner, const Yaml *map, const PinnedTrial *first,
                PinnedTrial *trial, Error *error)
{
    if (!read_control(arena, map, trial->control, error) || !check_layout(owner, map, error))
        return false;
    const Yaml *list = yaml_get(map, "inputs");
    StepInputs *inputs = ARENA_NEW(arena, StepInputs, owner->step_count);
    trial->inputs = inputs;
    for (size_t s = 0; s < owner->step_count; s++) {
        const Yaml *own = list ? &list->items[s] : map;
        if (!read_inputs(&owner->steps[s], own, &inputs[s], error))
            return false;
        const char *invalid =
            inputs_validation_error(&owner->steps[s], &inputs[s], &first->inputs[s]);
        if (invalid)
            return yaml_fail(own, error, "%s", invalid);
    }
    return true;
}
