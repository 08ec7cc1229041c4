/* A driver may merge atomic sums and round each either way (Env, Evaluation of Expressions), so
 * they are held to a serial order only if every order is exact. */
#include "oracle/float_cell.h"

#include "oracle/floats.h"

const char float_cell_advice[] =
    "No serial order explains these atomics on infinities or NaN (SPV_EXT_shader_atomic_float_add "
    "and _min_max). Of the float atomics, SignedZeroInfNanPreserve is sure to cover only exchange "
    "(Vulkan, Precision and Operation of SPIR-V Instructions).";
const char rounded_cell_rule[] =
    "Atomic float additions leave the sum of all operands, give or take one rounding each (Vulkan, "
    "Precision of Individual Operations, OpAtomicFAddEXT).";

typedef struct {
    bool special, denormal;
    double sum, magnitudes, quantum; /* of the finite ones */
} Contents;

static Contents contents_of(Scalar scalar, History history, const uint64_t *operands)
{
    Contents contents = {.quantum = INFINITY};
    for (size_t i = 0; i <= history.count; i++) {
        double value = float_to_double(scalar, i ? operands[i - 1] : history.first);
        contents.special |= !isfinite(value);
        contents.denormal |= float_is_denormal(scalar, value);
        if (!isfinite(value) || value == 0)
            continue;
        contents.sum += value;
        contents.magnitudes += fabs(value);
        contents.quantum = MIN(contents.quantum, float_lowest_bit(value));
    }
    return contents;
}

/* The bound is that of a group's sum, with a step more for a double's narrowing. */
static FloatCell summed_cell(Scalar scalar, Contents contents, size_t count)
{
    Scalar promised = promised_precision(scalar);
    if (contents.quantum < float_least_normal(promised) ||
        2 * contents.magnitudes > float_largest(promised))
        return (FloatCell){CELL_OPEN};
    if (contents.magnitudes < contents.quantum * power_of_two((int)scalar_info[promised].precision))
        return (FloatCell){contents.special ? CELL_ADVISORY : CELL_EXACT};
    double first_order = (double)(count + (promised != scalar)) * float_epsilon(promised);
    if (contents.special || first_order >= 0.5)
        return (FloatCell){CELL_OPEN};
    return (FloatCell){CELL_ROUNDED, contents.sum,
                       first_order / (1 - first_order) * contents.magnitudes};
}

FloatCell float_cell(Scalar scalar, Combiner combiner, bool preserved, History history,
                     const uint64_t *operands)
{
    Contents contents = contents_of(scalar, history, operands);
    /* An exchange preserves bits. The others may flush denormals (Env). */
    bool moves = combiner == COMBINE_NONE;
    if ((contents.special && !preserved) || (contents.denormal && !moves))
        return (FloatCell){CELL_OPEN};
    if (combiner == COMBINE_ADD)
        return summed_cell(scalar, contents, history.count);
    return (FloatCell){contents.special && !moves ? CELL_ADVISORY : CELL_EXACT};
}
