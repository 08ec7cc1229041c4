#include "ir/variant.h"

unsigned axis_choice(Axis axis, const Variant *variant)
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

void axis_choose(Axis axis, unsigned index, Variant *variant)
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
        axis_choose(axis, axis_choice(axis, from), to);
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
    return axis >= FIRST_KEYED_AXIS && axis_choice(axis, variant) == 0;
}
