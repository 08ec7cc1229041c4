/* What is still known of an integer operation's result when an operand is unspecified. */
#include "oracle/machine/instructions/instructions.h"
#include "oracle/machine/run/ceiling.h"

static uint64_t ceiling_of(CeilingRule rule, Scalar scalar, uint64_t a, uint64_t b, bool b_is_exact)
{
    uint64_t ones = scalar_all_ones(scalar), top = scalar_top_bit(scalar), result;
    switch (rule) {
    case CEILING_LESSER:
        return MIN(a, b);
    case CEILING_SUM:
        return __builtin_add_overflow(a, b, &result) ? ones : MIN(result, ones);
    case CEILING_PRODUCT:
        return __builtin_mul_overflow(a, b, &result) ? ones : MIN(result, ones);
    case CEILING_REMAINDER:
        return b_is_exact && b ? b - 1 : ones;
    case CEILING_SHIFTED:
        return b_is_exact && b < scalar_info[scalar].bits ? a >> b : ones;
    case CEILING_GREATER:
        return MAX(a, b);
    case CEILING_SIGNED_LESSER:
        return a < top && b < top ? MIN(a, b) : ones;
    case CEILING_SIGNED_GREATER:
        return a < top || b < top ? MIN(MAX(a, b), top - 1) : ones;
    default:
        return ones;
    }
}

void set_integer_ceilings(SubgroupRun *sub, const MicroOp *op, LaneMask lanes)
{
    Reg *a = reg(sub, op->in[0]), *b = reg(sub, op->in[1]);
    FOR_EACH_LANE (lane, op->flags ? lanes : 0)
        reg_set_ceiling(sub, reg(sub, op->out), lane,
                        ceiling_of(op->flags, op->scalar, reg_ceiling(sub, a, lane, op->scalar),
                                   reg_ceiling(sub, b, lane, op->scalar),
                                   !lanes_have(b->open | b->ranged, lane)));
}
