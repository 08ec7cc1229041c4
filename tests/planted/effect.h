/* Writes the code of formulas. docs/planted-faults.md lists the words. */
#pragma once

#include "formula.h"
#include "spot.h"

/* What the effects in one module share. */
typedef struct {
    unsigned lanes; /* the largest subgroup size */
    struct Cell *cells;
    size_t cell_count;
} Effects;

/* Checks each word, and the number of its arguments. */
bool effect_check(const Formula *formula, Error *error);
/* Puts the formula's code before `at`, and returns the id of its value, in the type of `model`. */
uint32_t effect_emit(Effects *effects, const Spot *spot, const Formula *formula, SpirvOp *at,
                     const SpirvOp *model);
