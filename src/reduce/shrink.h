/* Makes a failing case smaller for as long as it fails in the same way. */
#pragma once

#include "reduce/failing_case.h"

typedef struct {
    bool data_too;  /* shrink the workgroup, masks and values too, and steps to a whole shader */
    double seconds; /* after this long, settle for what there is */
} ShrinkOptions;

/* Everything goes into the arena. Fails only if the executor does. */
bool shrink(CaseExecutor *executor, Arena *arena, const FailingCase *failure, ShrinkOptions options,
            Shrunk *shrunk, Error *error);
