/* From a module to its machine code, in this process or in a copy of it. */
#pragma once

#include "target/target.h"

TargetResult compile_here(Target *compiler, const PipelineSpec *spec, Arena *arena,
                          MachineCode *code, Error *error);

/* RADV's LLVM back end dies on hundreds of valid shaders, and loading it again takes far longer
 * than a compilation. Here its death is TARGET_CRASHED, and costs only a fork. */
TargetResult compile_apart(Target *compiler, const PipelineSpec *spec, Arena *arena,
                           MachineCode *code, Error *error);
