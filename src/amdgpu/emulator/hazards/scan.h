/* Looks along every path through the code for a breach of the hazard rules. Nearly all shaders have
 * none, and so run unwatched, at full speed. */
#pragma once

#include "amdgpu/emulator/step.h"

/* A flag for each step: whether it may have a part in a breach. NULL if none may. */
const bool *scan_for_hazards(Arena *arena, const MachineProgram *program);
