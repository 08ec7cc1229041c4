/* The memory cells that a step's atomic operations work on. They are a column of the output buffer,
 * which the host fills and reads back; shared cells are copied from there and back.
 *
 * A scope says whom an operation is atomic against, and anyone else would race with it (Vulkan,
 * Memory Model, Atomic Operation). So each instance of the scope owns a set of cells. */
#pragma once

#include "ir/case.h"

enum { CELL_CHOICES = KEY_COUNT };

/* How many cells each owner has. */
unsigned step_addresses(const Step *step);
static inline bool step_has_float_cells(const Step *step)
{
    return step_has_cells(step) && scalar_is_float(step->type.scalar);
}
/* Whether one set of cells serves a whole dispatch. */
bool cells_span_dispatch(const Step *step);
/* How many owners a workgroup has. A subgroup may be as small as one invocation. */
unsigned cell_owners(const Step *step, unsigned group_invocations);
/* The shared memory that the step's cells take. */
unsigned cell_shared_bytes(const Step *step, unsigned group_invocations);

/* What a device needs for an atomic on this type, with COMBINE_NONE for one that only moves it. */
FeatureSet cell_needs(Scalar scalar, Combiner combiner, Memory memory);

/* Which of its owner's cells a lane uses. */
unsigned cell_address(const Step *step, unsigned site, uint32_t argument);
