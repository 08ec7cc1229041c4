#include "ir/cells.h"

unsigned step_addresses(const Step *step)
{
    return step->cells.address == ADDRESS_UNIFORM ? 1 : CELL_CHOICES;
}

bool cells_span_dispatch(const Step *step)
{
    return step->cells.scope == SCOPE_DEVICE && step->cells.memory == MEMORY_BUFFER;
}

unsigned cell_owners(const Step *step, unsigned group_invocations)
{
    return step->cells.scope == SCOPE_SUBGROUP ? group_invocations : 1;
}

unsigned cell_shared_bytes(const Step *step, unsigned group_invocations)
{
    if (step->cells.memory != MEMORY_SHARED)
        return 0;
    return cell_owners(step, group_invocations) * step_addresses(step) * type_stride(step->type);
}

unsigned cell_address(const Step *step, unsigned site, uint32_t argument)
{
    return (step->cells.address == ADDRESS_SITE ? site : argument) % step_addresses(step);
}

/* The feature table has the float atomics in order of memory, width and operation. */
FeatureSet cell_needs(Scalar scalar, Combiner combiner, Memory memory)
{
    enum { OPERATIONS = 3 };
    bool shared = memory == MEMORY_SHARED;
    unsigned bits = scalar_info[scalar].bits;
    if (!scalar_is_float(scalar))
        return bits != 64 ? 0 : shared ? NEEDS(SHARED_ATOMIC64) : NEEDS(BUFFER_ATOMIC64);
    unsigned first = shared ? FEATURE_SHARED_ATOMIC_F16 : FEATURE_BUFFER_ATOMIC_F16;
    unsigned operation = combiner == COMBINE_NONE ? 0 : combiner == COMBINE_ADD ? 1 : 2;
    return (FeatureSet)1 << (first + bits / 32 * OPERATIONS + operation);
}
