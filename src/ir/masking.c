#include "ir/masking.h"

static bool has_one_invocation(Shape shape)
{
    return shape.kind == SHAPE_FIXED && shape_most_invocations(shape) == 1;
}

AxisSet axes_masked_by(Axis axis, const Variant *variant)
{
    const Setting *setting = &variant->setting;
    Mode mode = variant->step.mode;
    switch (axis) {
    case AXIS_SHAPE:
        return has_one_invocation(setting->shape) ? ALL_AXES : 0;
    case AXIS_MODE:
        /* A cluster of one is its own operand, and compilers drop the operation. */
        return mode.kind == MODE_CLUSTERED && mode.number[0] == 1 ? ALL_AXES : 0;
    case AXIS_FLOW:
        return flow_is_straight(setting->flow) ? AXIS_BIT(AXIS_RECONVERGE) : 0;
    case AXIS_OPT:
        /* See binding_reconvergence. */
        return setting->optimized ? AXIS_BIT(AXIS_RECONVERGE) : 0;
    default:
        return 0;
    }
}

bool pair_matters(const Variant *variant, Axis a, Axis b, AxisSet deciding)
{
    AxisSet pair = AXIS_BIT(a) | AXIS_BIT(b);
    for (AxisSet rest = deciding & ~pair; rest; rest &= rest - 1)
        if (axes_masked_by((Axis)__builtin_ctz(rest), variant) & pair)
            return false;
    return true;
}
