/* What faults need of a module besides base/spirv_module.h: opcodes by name, and control flow. */
#pragma once

#include "base/spirv_module.h"

/* The module must be valid. */
SpirvModule *parse_valid(Arena *arena, Spirv spirv);

/* Without "Op", and with "Subgroup" for "GroupNonUniform". */
const char *opcode_name(SpvOp code);
/* Of an opcode that has a result; SpvOpNop if there is none. */
SpvOp opcode_named(const char *name);
/* As opcode_name, but an extended instruction has its own name, such as "UMin" or "MbcntAMD". */
const char *instruction_name(const SpirvModule *module, const SpirvOp *op);
bool is_between(const SpirvOp *op, SpvOp first, SpvOp last);
/* Whether it both reads and writes. */
bool is_atomic(const SpirvOp *op);

typedef struct {
    const char *within, *after;    /* constructs around it, "loop/if/", and the last to end */
    const SpirvOp *innermost_loop; /* the OpLoopMerge, or NULL */
    const SpirvOp *innermost;      /* the merge instruction of any construct, or NULL */
} Nesting;

/* Of an instruction in a function. */
Nesting nesting_of(const SpirvModule *module, const SpirvOp *op);
/* The merge instruction or the branch that ends its block. */
SpirvOp *block_end(SpirvOp *op);
/* Of its innermost loop: "header" up to the first test, "body" or "continue"; or else "none". */
const char *loop_part(const SpirvModule *module, SpirvOp *op);
/* How often inlining would copy the function. */
unsigned inlined_copies(const SpirvModule *module, const SpirvOp *function);
