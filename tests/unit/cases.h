/* Cases by name or pattern, for tests. They live until the test program ends. */
#pragma once

#include "unit.h"

#include "cases/selection.h"
#include "stimulus/program.h"

static Arena arena;

static inline CaseList cases_matching(const char *pattern, Depth depth)
{
    CaseList cases = {0};
    Error error;
    if (!select_cases(&arena, &(Selection){&pattern, 1, depth}, &cases, &error))
        fail_msg("%s", error.text);
    return cases;
}

static inline const Program *program_for(Batch batch, unsigned size)
{
    DeviceCaps *caps = ARENA_NEW(&arena, DeviceCaps, 1);
    *caps = ideal_device(size);
    return program_plan(&arena, batch, caps, size, 0);
}
