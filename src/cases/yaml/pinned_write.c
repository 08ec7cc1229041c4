/* Writes what pinned_file.c and trial_file.c read, leaving out most of what they would assume. */
#include "cases/yaml/pinned_file.h"

#include "cases/axes.h"
#include "cases/yaml/flow_file.h"
#include "ir/mode_name.h"
#include "ir/pinned.h"

#include <inttypes.h>

/* A block map. Its first key may follow a list's dash. */
typedef struct {
    Text *text;
    unsigned indent;
    bool needs_dash;
} Block;

static Block list_entry(const Block *parent)
{
    return (Block){parent->text, parent->indent + 4, true};
}

static Text *start_key(Block *block, const char *key)
{
    text_printf(block->text, "\n%*s%s:", (int)block->indent, block->needs_dash ? "- " : "", key);
    block->needs_dash = false;
    return block->text;
}

static void add_word(Block *block, const char *key, const char *word)
{
    text_printf(start_key(block, key), " %s", word);
}

static void finish_entry(const Block *block)
{
    if (block->needs_dash)
        text_printf(block->text, "\n%*s{}", (int)block->indent, "- ");
}

static void add_members(Text *text, LaneMask members, bool ranges)
{
    text_add(text, " [");
    for (const char *separator = ""; members; separator = ", ") {
        unsigned first = lanes_first(members), last = first;
        while (ranges && lanes_have(members, last + 1))
            last++;
        text_printf(text, "%s%u", separator, first);
        if (last > first)
            text_printf(text, "-%u", last);
        members &= ~lanes_below(last + 1);
    }
    text_add(text, "]");
}

static void add_values(Text *text, ValueType type, const LaneValues *values, unsigned lanes)
{
    unsigned period = values_period(values, type.width, lanes);
    bool vector = type.width > 1, list = vector || period > 1;
    text_add(text, list ? " [" : " ");
    for (unsigned lane = 0; lane < period; lane++) {
        text_printf(text, "%s%s", lane ? ", " : "", vector ? "[" : "");
        for (unsigned c = 0; c < type.width; c++) {
            char value[SCALAR_TEXT_SIZE];
            uint64_t bits = values->at[c][lane];
            bool hex = scalar_info[type.scalar].kind == KIND_UNSIGNED && bits > UINT16_MAX;
            text_printf(text, "%s%s", c ? ", " : "", scalar_format(type.scalar, bits, hex, value));
        }
        text_add(text, vector ? "]" : "");
    }
    text_add(text, list ? "]" : "");
}

static void add_field(Block *block, const ControlField *field, const uint32_t *control,
                      unsigned lanes)
{
    LaneValues values = {0};
    LaneMask members = 0;
    for (unsigned lane = 0; lane < lanes; lane++) {
        values.at[0][lane] = field_get(field, control[lane]);
        members |= values.at[0][lane] ? lane_bit(lane) : 0;
    }
    Text *text = start_key(block, field->key);
    if (field->bits > 1 || field->shared)
        add_values(text, (ValueType){field->bits > 1 ? SCALAR_U32 : SCALAR_BOOL, 1, false}, &values,
                   lanes);
    else if (members == lanes_below(lanes))
        text_add(text, " all");
    else
        add_members(text, members, true);
}

static void add_inputs(Block *block, const Step *step, const StepInputs *inputs, unsigned lanes)
{
    if (step_takes_values(step))
        add_values(start_key(block, "values"), step->type, &inputs->operand, lanes);
    if (step_has_other(step))
        add_values(start_key(block, "others"), step->type, &inputs->other, lanes);
    if (!step_loads_argument(step))
        return;
    LaneValues arguments = {0};
    for (unsigned lane = 0; lane < lanes; lane++)
        arguments.at[0][lane] = inputs->argument[lane];
    add_values(start_key(block, "arguments"), (ValueType){SCALAR_U32, 1, false}, &arguments, lanes);
}

static void add_trial(Block *block, const Case *owner, const PinnedTrial *trial, unsigned lanes)
{
    /* The mask is always there, since a case without any of a trial's keys gets generated ones. */
    for (size_t i = 0; i < control_field_count; i++)
        if (i == 0 || !field_is_usual(&control_fields[i], trial->control, lanes))
            add_field(block, &control_fields[i], trial->control, lanes);
    if (owner->step_count == 1) {
        add_inputs(block, owner->steps, trial->inputs, lanes);
        return;
    }
    start_key(block, "inputs");
    for (size_t s = 0; s < owner->step_count; s++) {
        Block entry = list_entry(block);
        add_inputs(&entry, &owner->steps[s], &trial->inputs[s], lanes);
        finish_entry(&entry);
    }
}

static void add_unusual_axis(Block *block, Axis axis, const Variant *variant)
{
    char value[AXIS_VALUE_SIZE];
    if (!axis_is_default(axis, variant))
        add_word(block, axis_keys[axis], axis_format(axis, variant, value));
}

static void add_step(Block *block, const Case *owner, const Step *step)
{
    char type[TYPE_NAME_SIZE], mode[MODE_NAME_SIZE];
    text_printf(start_key(block, "op"), " %s.%s", step->family->name, step->operation->name);
    if (step->operation->modes)
        add_word(block, "mode", mode_name(step->mode, mode));
    if (step->operation->scalars)
        add_word(block, "type", type_name(step->type, type));
    for (Axis axis = AXIS_OPERAND; axis < AXIS_COUNT; axis++)
        if (!axis_is_setting(axis))
            add_unusual_axis(block, axis, &(Variant){owner->setting, *step});
    unsigned every_site = (1u << owner->setting.flow->site_count) - 1;
    if (every_site & ~step->sites)
        add_members(start_key(block, "sites"), step->sites & every_site, false);
    if (step->shares_inputs)
        add_word(block, "share", "true");
}

static void add_setting(Block *block, const Case *subject)
{
    const Flow *flow = subject->setting.flow;
    /* Generated trials depend on the flow's name. */
    if (!subject->pinned && strcmp(flow->name, INLINE_FLOW) != 0) {
        add_word(block, "flow", flow->name);
    } else {
        text_add(start_key(block, "flow"), " ");
        flow_write(block->text, flow);
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_is_setting(axis) && axis != AXIS_SHAPE)
            add_unusual_axis(block, axis, &(Variant){subject->setting, subject->steps[0]});
    char shape[SHAPE_NAME_SIZE];
    if (!shape_equal(subject->setting.shape, subject->pinned ? single_subgroup : (Shape){0}))
        add_word(block, "shape", shape_name(subject->setting.shape, shape));
    if (!subject->pinned && subject->own_seed)
        text_printf(start_key(block, "seed"), " %" PRIu64, subject->own_seed);
}

void pinned_write(Text *text, const Case *subject, unsigned lanes)
{
    text_add(text, "format: 1\ncases:");
    Block block = {text, 4, true};
    add_word(&block, "name", subject->name + strlen(PINNED_PREFIX));
    add_setting(&block, subject);
    if (subject->step_count > 1)
        start_key(&block, "steps");
    for (size_t s = 0; s < subject->step_count; s++) {
        Block entry = subject->step_count > 1 ? list_entry(&block) : block;
        add_step(&entry, subject, &subject->steps[s]);
    }
    if (subject->pinned_count > 1)
        start_key(&block, "trials");
    for (size_t t = 0; t < subject->pinned_count; t++) {
        Block entry = subject->pinned_count > 1 ? list_entry(&block) : block;
        add_trial(&entry, subject, &subject->pinned[t], lanes);
    }
    text_add(text, "\n");
}
