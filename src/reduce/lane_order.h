/* A shader that records nothing is judged as if lanes were invocations in order. Vulkan doesn't
 * promise that, so it is tried first. */
#pragma once

#include "reduce/case_executor.h"

/* Fails only if the executor does. */
bool find_lane_order(CaseExecutor *executor, unsigned size, bool *in_order, Error *error);
