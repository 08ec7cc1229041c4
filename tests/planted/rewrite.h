/* Puts an effect wherever a trigger holds. */
#pragma once

#include "effect.h"
#include "trigger.h"

typedef struct {
    Trigger where;
    Formula becomes;
} Rewrite;

bool rewrite_parse(Arena *arena, const char *where, const char *becomes, Rewrite *rewrite,
                   Error *error);
/* Rewrites every spot of the pipeline's module at which the trigger holds; false if there is none.
 * `lanes` is the largest subgroup size. */
bool rewrite_apply(Arena *arena, const Rewrite *rewrite, unsigned lanes, PipelineSpec *pipeline);
