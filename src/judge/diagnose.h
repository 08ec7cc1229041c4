/* Says in what ways an operation's results are wrong. */
#pragma once

#include "ir/case.h"
#include "judge/ways.h"

typedef struct {
    const Step *step;
    const Tangle *tangle;
    const Expected *expected; /* after the step's consumer */
    const LaneValues *actual;
    unsigned component;
    LaneMask wrong;
    WaySet ways; /* that the caller knows to hold for every lane */
} WrongResults;

void diagnose_results(Arena *arena, const WrongResults *results, Breakages *breakages);
