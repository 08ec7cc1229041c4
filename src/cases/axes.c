#include "cases/axes.h"

#include "ir/mode_name.h"

const char *const axis_keys[AXIS_COUNT] = {
    "op",   "mode",   "scalar", "width",      "flow",   "operand", "address", "consumer", "floats",
    "live", "memory", "opt",    "reconverge", "record", "result",  "scope",   "shape",    "size",
};

/* Axes whose values are a fixed list of words, the default first. */
static const char *const words[AXIS_COUNT][7] = {
    [AXIS_WIDTH] = {"1", "2", "3", "4", "2x2"},
    [AXIS_ADDRESS] = {"uniform", "varying", "site"},
    [AXIS_FLOATS] = {"preserved", "relaxed", "nan"},
    [AXIS_LIVE] = {"none", "kept", "pressure"},
    [AXIS_MEMORY] = {"buffer", "shared"},
    [AXIS_OPT] = {"off", "on"},
    [AXIS_RECONVERGE] = {"default", "subgroup", "maximal"},
    [AXIS_RECORD] = {"ballots", "bare"},
    [AXIS_RESULT] = {"used", "unused"},
    [AXIS_SCOPE] = {"workgroup", "subgroup", "device"},
    [AXIS_SIZE] = {"required", "default", "varying", "full", "spirv16", "spirv16-required"},
};

Axis axis_keyed(const char *key)
{
    Axis axis = 0;
    while (axis < AXIS_COUNT && strcmp(axis_keys[axis], key) != 0)
        axis++;
    return axis;
}

static bool parse_word(Axis axis, const char *text, Variant *variant)
{
    for (unsigned index = 0; words[axis][index]; index++)
        if (strcmp(words[axis][index], text) == 0) {
            axis_choose(axis, index, variant);
            return true;
        }
    return false;
}

static bool parse_scalar(const char *text, Scalar *scalar)
{
    ValueType type;
    if (!type_parse(text, &type) || type.width != 1)
        return false;
    *scalar = type.scalar;
    return true;
}

bool axis_parse(const FlowList *flows, Axis axis, const char *text, Variant *variant)
{
    Step *step = &variant->step;
    switch (axis) {
    case AXIS_OP:
        return (step->operation = operation_named(step->family, text)) != NULL;
    case AXIS_MODE:
        return mode_parse(text, &step->mode);
    case AXIS_SCALAR:
        return parse_scalar(text, &step->type.scalar);
    case AXIS_FLOW:
        return (variant->setting.flow = flow_named(flows, text)) != NULL;
    case AXIS_OPERAND:
        return (step->origin = origin_named(text)) != NULL;
    case AXIS_CONSUMER:
        return (step->consumer = consumer_named(text)) != NULL;
    case AXIS_SHAPE:
        return shape_parse(text, &variant->setting.shape);
    default:
        return parse_word(axis, text, variant);
    }
}

const char *axis_format(Axis axis, const Variant *variant, char buffer[AXIS_VALUE_SIZE])
{
    const Step *step = &variant->step;
    switch (axis) {
    case AXIS_OP:
        return step->operation->name;
    case AXIS_MODE:
        return mode_name(step->mode, buffer);
    case AXIS_SCALAR:
        return scalar_info[step->type.scalar].name;
    case AXIS_FLOW:
        return variant->setting.flow->name;
    case AXIS_OPERAND:
        return step->origin->name;
    case AXIS_CONSUMER:
        return step->consumer->name;
    case AXIS_SHAPE:
        return shape_name(variant->setting.shape, buffer);
    default:
        return words[axis][axis_choice(axis, variant)];
    }
}

const char *axis_listed(const FlowList *flows, const Family *family, Axis axis, size_t index,
                        char buffer[AXIS_VALUE_SIZE])
{
    static const char *const shapes[] = {"default", "1",   "sminus1", "s",     "splus1",
                                         "2splus1", "3x5", "8x4",     "3x3x3", "max"};
    Mode mode;
    switch (axis) {
    case AXIS_OP:
        return index < family->operation_count ? family->operations[index].name : NULL;
    case AXIS_MODE:
        return mode_listed(index, &mode) ? mode_name(mode, buffer) : NULL;
    case AXIS_SCALAR:
        return index < SCALAR_COUNT ? scalar_info[index].name : NULL;
    case AXIS_FLOW:
        return index < flows->count ? flows->items[index]->name : NULL;
    case AXIS_OPERAND:
        return index < origin_count ? origins[index].name : NULL;
    case AXIS_CONSUMER:
        return index < consumer_count ? consumers[index].name : NULL;
    case AXIS_SHAPE:
        return index < COUNT_OF(shapes) ? shapes[index] : NULL;
    default:
        return index < COUNT_OF(words[axis]) ? words[axis][index] : NULL;
    }
}
