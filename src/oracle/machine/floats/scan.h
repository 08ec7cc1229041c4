/* Float reductions and scans of values that may be ranges, by the oracle of the named cases. */
#pragma once

#include "oracle/machine/run/state.h"

typedef struct {
    OracleFunction *expect;
    Tangle tangle;         /* of one component, without its operands */
    const Datum *operands; /* by lane; unspecified ones count as 0 */
    const Datum *outside;
} FloatScan;

/* Fills in the active lanes. The state's `expected` is left with the rule and the advice. */
void scan_float_datums(MachineState *state, uint32_t site, const FloatScan *scan, Datum *results);
/* In any order. */
Datum combine_float_datums(MachineState *state, uint32_t site, Scalar scalar, Combiner combiner,
                           const Datum *operands, size_t count);
