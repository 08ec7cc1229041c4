#include "suite/cells.h"

#include "oracle/combine.h"

unsigned step_addresses(const Step *step)
{
    return step->cells.address == ADDRESS_UNIFORM ? 1 : CELL_CHOICES;
}

bool cells_span_dispatch(const Step *step)
{
    return step->cells.scope == SCOPE_DEVICE && step->cells.memory == MEMORY_BUFFER;
}

/* How many owners a workgroup has. A subgroup may be as small as one invocation. */
static unsigned cell_owners(const Step *step, unsigned group_invocations)
{
    return step->cells.scope == SCOPE_SUBGROUP ? group_invocations : 1;
}

unsigned cell_shared_bytes(const Step *step, unsigned group_invocations)
{
    if (step->cells.memory != MEMORY_SHARED)
        return 0;
    return cell_owners(step, group_invocations) * step_addresses(step) * type_stride(step->type);
}

size_t cell_count(const Program *program, const Step *step)
{
    return cells_span_dispatch(step) ? step_addresses(step)
                                     : first_cell(program, step, program->workgroups, 0);
}

size_t first_cell(const Program *program, const Step *step, unsigned workgroup, unsigned subgroup)
{
    if (cells_span_dispatch(step))
        return 0;
    size_t owner = (size_t)workgroup * cell_owners(step, program->group_invocations) +
                   (step->cells.scope == SCOPE_SUBGROUP ? subgroup : 0);
    return owner * step_addresses(step);
}

unsigned cell_address(const Step *step, unsigned site, uint32_t argument)
{
    return (step->cells.address == ADDRESS_SITE ? site : argument) % step_addresses(step);
}

/* Counters start close to where they wrap or carry. The other operators often start from their
 * identity, since a random start would hide most operands. */
uint64_t cell_first_value(const PlacedStep *placed, size_t index)
{
    const Operation *operation = placed->step->operation;
    Scalar scalar = placed->step->type.scalar;
    Random random = random_fork(placed->cell_stream, index);
    if (operation->kind != OPERATION_QUEUE && random_one_in(&random, 2))
        return random_bits(&random) & scalar_all_ones(scalar);
    if (operation->combiner != COMBINE_ADD)
        return combiner_identity(operation->combiner, scalar);
    const uint64_t edges[] = {0, scalar_top_bit(scalar), (uint64_t)1 << 32};
    uint64_t edge = edges[random_below(&random, COUNT_OF(edges))];
    return (edge + random_below(&random, 33) - 16) & scalar_all_ones(scalar);
}
