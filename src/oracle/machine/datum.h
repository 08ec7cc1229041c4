/* Questions about one value, whether exact, a range or unspecified. */
#pragma once

#include "oracle/machine/run/state.h"

bool datum_allows(Datum datum, unsigned bytes, uint64_t bits);
/* Whether some bits suit both. Neither is unspecified. */
bool datums_overlap(Datum a, Datum b, unsigned bytes);
/* "3", "0.99 to 1.01" or "any". */
const char *datum_text(Arena *arena, Scalar scalar, Datum datum);

/* What is promised of a float's bits as it leaves the shader's arithmetic, for memory or another
 * type. A NaN's payload is open. Unless `preserved`, so is the sign of zero, and a NaN or an
 * infinity is unspecified (Env). */
Datum datum_as_bits(MachineState *state, uint32_t site, Scalar scalar, bool preserved, Datum datum);

/* That, for any type, under the module's float controls. */
static inline Datum datum_as_stored(MachineState *state, uint32_t site, Scalar scalar, Datum datum)
{
    return scalar_is_float(scalar)
               ? datum_as_bits(state, site, scalar, state->machine->floats[scalar].specials, datum)
               : datum;
}

RemarkId remark_on_special(MachineState *state, uint32_t site, Scalar scalar);
