/* Reads a command buffer's PM4 packets, and carries them out. */
#pragma once

#include "amdgpu/commands/processor.h"

/* Does nothing once the processor's outcome has ended the work. */
void run_command_buffer(CommandProcessor *processor, uint64_t address, size_t word_count);
