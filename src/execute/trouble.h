/* The verdict for a target's failure, or for the hazard that it saw. */
#pragma once

#include "oracle/verdict.h"
#include "target/target.h"

Verdict trouble_verdict(Arena *arena, TargetResult result, const Error *error);
