/* The values of a trial. */
#pragma once

#include "stimulus/trial.h"

void make_operands(Random *random, const Step *step, const Trial *trial, LaneValues *values);
void make_others(Random *random, const Step *step, const Trial *trial, LaneValues *values);
/* Arguments that name a lane stay below `size`. */
void make_arguments(Random *random, const Step *step, const Trial *trial, unsigned size,
                    uint32_t arguments[MAX_LANES]);

/* A value that is not the operator's identity, and stays exact when `lanes` lanes all hold it. */
uint64_t repeatable_value(Random *random, Combiner combiner, Scalar scalar, unsigned lanes);

/* values_cell.c. Floats for an atomic whose cell may see that many accesses. Sums of these are
 * exact. */
void make_cell_operands(Random *random, const Step *step, const Trial *trial, size_t accesses,
                        LaneValues *values);
uint64_t cell_float(Random *random, const Step *step, size_t accesses);
uint64_t first_cell_float(Random *random, const Step *step, bool nan);

/* The rest is shared by the values_*.c files, which each fill one component of a trial. */
typedef struct {
    Random *random;
    Scalar scalar;
    Combiner combiner;
    ValuePattern pattern;
    LaneMask used; /* the lanes to fill; never empty */
    unsigned focus;
    uint64_t *out;
} Filling;

void add_uniform_infinities(Random *random, const Step *step, const Trial *trial,
                            LaneValues *values);
void fill_integers(const Filling *filling);
void fill_floats(const Filling *filling);

uint64_t integer_poison(Random *random, Combiner combiner, Scalar scalar);
uint64_t float_poison(Random *random, Combiner combiner, Scalar scalar);
uint64_t repeatable_integer(Random *random, Combiner combiner, Scalar scalar);
uint64_t repeatable_float(Random *random, Combiner combiner, Scalar scalar, unsigned lanes);
/* Any normal value. */
uint64_t ordinary_float(Random *random, Scalar scalar);
/* A zero, a denormal, an infinity, a NaN or an extreme. */
uint64_t special_float(Random *random, Scalar scalar);
