/* From a shader's text to its steps. */
#pragma once

#include "amdgpu/emulator/step.h"
#include "amdgpu/outcome.h"

/* GPU_UNABLE names an instruction, operand or modifier that the interpreter doesn't know, and
 * GPU_ILLEGAL one that the ISA forbids. */
GpuOutcome program_decode(Arena *arena, const char *text, const ShaderConfig *config,
                          MachineProgram *program, Error *error);
