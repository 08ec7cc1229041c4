/* From a module to its machine code, in this process or in a copy of it. */
#pragma once

#include "target/target.h"

#include <sys/types.h>

TargetResult compile_here(Target *compiler, const PipelineSpec *spec, Arena *arena,
                          MachineCode *code, Error *error);

/* A copy of this process, which compiles one module after another. All zero while there is none. */
typedef struct {
    pid_t pid;
    int socket;
} CompilerChild;

/* RADV's LLVM back end dies on hundreds of valid shaders, and loading it again takes far longer
 * than a compilation. Here its death is TARGET_CRASHED, and costs only a fork. */
TargetResult compile_apart(CompilerChild *child, Target *compiler, const PipelineSpec *spec,
                           Arena *arena, MachineCode *code, Error *error);
/* Returns its status, as from waitpid. */
int compiler_child_stop(CompilerChild *child);
