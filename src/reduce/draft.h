/* A deep copy of a case, which its holder may change. */
#pragma once

#include "base/memory.h"
#include "ir/case.h"

typedef struct {
    Case *subject;
    /* What the case points to. */
    Flow *flow;
    Step *steps;
    PinnedTrial *trials;
    ShaderCase *shader; /* less the bytes of files, which it shares with the original */
} Draft;

typedef struct {
    void *(*copy)(void *context, const void *bytes, size_t length);
    void *context;
} Copier;

Draft draft_copy(Copier copier, const Case *original);
Draft draft_of(Arena *arena, const Case *original);

static inline StepInputs *draft_inputs(const Draft *draft, size_t trial)
{
    return (StepInputs *)draft->trials[trial].inputs;
}

/* The cases of a batch as the steps of one case, with the same shader and data. */
const Case *merge_batch(Arena *arena, CaseList batch);
