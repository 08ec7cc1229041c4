#include "suite/axes.h"

#include "suite/mode_name.h"

const char *const axis_keys[AXIS_COUNT] = {
    "op",   "mode",   "scalar", "width",      "flow",   "operand", "address", "consumer", "floats",
    "live", "memory", "opt",    "reconverge", "record", "result",  "scope",   "shape",    "size",
};

/* Axes whose values are a fixed list of words, the default first. */
static const char *const words[AXIS_COUNT][6] = {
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
    [AXIS_SIZE] = {"required", "default", "varying", "full"},
};

static unsigned word_index(Axis axis, const Variant *variant)
{
    const Setting *setting = &variant->setting;
    const unsigned indices[AXIS_COUNT] = {
        [AXIS_WIDTH] = variant->step.type.matrix ? 4 : variant->step.type.width - 1,
        [AXIS_FLOATS] = setting->floats,
        [AXIS_LIVE] = setting->live,
        [AXIS_OPT] = setting->optimized,
        [AXIS_RECONVERGE] = setting->reconvergence,
        [AXIS_RECORD] = setting->bare,
        [AXIS_SIZE] = setting->sizing,
        [AXIS_ADDRESS] = variant->step.cells.address,
        [AXIS_MEMORY] = variant->step.cells.memory,
        [AXIS_RESULT] = variant->step.cells.result_unused,
        [AXIS_SCOPE] = variant->step.cells.scope,
    };
    return indices[axis];
}

static void set_word(Axis axis, unsigned index, Variant *variant)
{
    Setting *setting = &variant->setting;
    switch (axis) {
    case AXIS_WIDTH:
        variant->step.type.width = MIN(index + 1, 4u);
        variant->step.type.matrix = index == 4;
        break;
    case AXIS_FLOATS:
        setting->floats = index;
        break;
    case AXIS_LIVE:
        setting->live = (Live)index;
        break;
    case AXIS_OPT:
        setting->optimized = index;
        break;
    case AXIS_RECONVERGE:
        setting->reconvergence = (Reconvergence)index;
        break;
    case AXIS_RECORD:
        setting->bare = index;
        break;
    case AXIS_ADDRESS:
        variant->step.cells.address = (Address)index;
        break;
    case AXIS_MEMORY:
        variant->step.cells.memory = (Memory)index;
        break;
    case AXIS_RESULT:
        variant->step.cells.result_unused = index;
        break;
    case AXIS_SCOPE:
        variant->step.cells.scope = (Scope)index;
        break;
    default:
        setting->sizing = (Sizing)index;
    }
}

Variant plain_variant(const Family *family)
{
    return (Variant){.step = {.family = family,
                              .type = {SCALAR_U32, 1, false},
                              .origin = &origins[0],
                              .consumer = &consumers[0],
                              .sites = EVERY_SITE}};
}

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
            set_word(axis, index, variant);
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

bool axis_parse(const Catalog *catalog, Axis axis, const char *text, Variant *variant)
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
        return (variant->setting.flow = catalog_flow(catalog, text)) != NULL;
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
        return words[axis][word_index(axis, variant)];
    }
}

void axis_copy(Axis axis, const Variant *from, Variant *to)
{
    switch (axis) {
    case AXIS_OP:
        to->step.operation = from->step.operation;
        break;
    case AXIS_MODE:
        to->step.mode = from->step.mode;
        break;
    case AXIS_SCALAR:
        to->step.type.scalar = from->step.type.scalar;
        break;
    case AXIS_FLOW:
        to->setting.flow = from->setting.flow;
        break;
    case AXIS_OPERAND:
        to->step.origin = from->step.origin;
        break;
    case AXIS_CONSUMER:
        to->step.consumer = from->step.consumer;
        break;
    case AXIS_SHAPE:
        to->setting.shape = from->setting.shape;
        break;
    default:
        set_word(axis, word_index(axis, from), to);
    }
}

bool axis_is_default(Axis axis, const Variant *variant)
{
    if (axis == AXIS_OPERAND)
        return variant->step.origin == &origins[0];
    if (axis == AXIS_CONSUMER)
        return variant->step.consumer == &consumers[0];
    if (axis == AXIS_SHAPE)
        return variant->setting.shape.kind == SHAPE_DEFAULT;
    return axis >= FIRST_KEYED_AXIS && word_index(axis, variant) == 0;
}

const char *axis_listed(const Catalog *catalog, const Family *family, Axis axis, size_t index,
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
        return index < catalog->flow_count ? catalog->flows[index]->name : NULL;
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
