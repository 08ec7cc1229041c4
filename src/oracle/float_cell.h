/* How much is promised about a cell of floats, given the values that went into it. */
#pragma once

#include "oracle/serial.h"

typedef enum {
    CELL_EXACT,    /* some serial order must explain it, as for integers */
    CELL_ADVISORY, /* and if none does, that is a warning */
    CELL_ROUNDED,  /* only its last value can be judged, within a bound */
    CELL_OPEN,
} CellPromise;

typedef struct {
    CellPromise promise;
    double ideal, allowed; /* of a rounded cell's last value */
} FloatCell;

/* `preserved` says that SignedZeroInfNanPreserve is set. */
FloatCell float_cell(Scalar scalar, Combiner combiner, bool preserved, History history,
                     const uint64_t *operands);

extern const char float_cell_advice[], rounded_cell_rule[];
