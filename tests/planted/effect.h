/* Replaces instructions by formulas. docs/planted-faults.md lists the words. */
#pragma once

#include "formula.h"
#include "spot.h"

typedef struct {
    Trigger where;
    Formula becomes;
} Rewrite;

/* Also checks each word, and the number of its arguments. */
bool effect_parse(Arena *arena, const char *text, Formula *formula, Error *error);

/* Rewrites every spot of the pipeline's module at which the trigger holds; false if there is none.
 * `lanes` is the largest subgroup size. */
bool rewrite_apply(Arena *arena, const Rewrite *rewrite, unsigned lanes, PipelineSpec *pipeline);
