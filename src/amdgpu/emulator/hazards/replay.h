/* Decides whether a breach of the hazard rules matters. The dispatch runs once as if every wait
 * were there, and again with the registers in question poisoned. Only a difference in memory
 * counts. */
#pragma once

#include "amdgpu/emulator/launch.h"

/* Like launch, for code with suspects. Memory ends up as the first run left it. */
GpuOutcome launch_with_replays(const MachineProgram *program, const bool *suspects,
                               const GpuDispatch *dispatch, Error *error);
