/* A target with a fault planted in it. Like a driver, it sees pipelines and nothing of the cases.
 */
#pragma once

#include "catalogue.h"

typedef struct {
    Target target;
    Target *sound;
    const Fault *fault; /* NULL for none; may change between compilations */
    bool inlines;       /* modules go through inline_all, with or without a fault */
    /* When set, a compilation only leaves a copy of its request here, and fails. */
    PipelineSpec *intercepted;
    Arena *intercepted_arena;

    /* About the compilations since these were cleared. A shader case may have several. */
    bool altered, emulated;
    bool invalid; /* the fault made a module that doesn't validate */
} FaultyTarget;

/* Closing it closes `sound`. */
FaultyTarget *faulty_target_wrap(Target *sound, const Fault *fault);
/* Whether the fault's trigger holds anywhere in the pipeline's module. */
bool fault_is_triggered(const Fault *fault, const PipelineSpec *pipeline);
