/* Turns the COMPUTE_ registers into a dispatch, and runs it. */
#pragma once

#include "amdgpu/commands/processor.h"

/* `initiator` is the value of COMPUTE_DISPATCH_INITIATOR. */
GpuOutcome run_compute(CommandProcessor *processor, const uint32_t dimensions[3],
                       uint32_t initiator, Error *error);
