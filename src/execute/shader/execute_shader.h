/* One shader case at one subgroup size: the oracle first, then the device, then the judgement. */
#pragma once

#include "execute/executor.h"
#include "ir/case.h"
#include "oracle/verdict.h"

/* Sets all but `via` of a verdict for each of the shader's parts. */
TargetResult execute_shader(const Executor *executor, Arena *arena, const Case *subject,
                            unsigned size, Verdict *verdicts);
