/* A SPIR-V module, parsed for reading and editing. Edits never move an instruction: each has a
 * list of words to put before it, and can be dropped. */
#pragma once

#include "base/memory.h"
#include "base/spirv.h"
#include "base/type.h"

#include <spirv/unified1/spirv.h>

typedef struct Op {
    SpvOp code;
    const uint32_t *words;
    unsigned count;
    uint32_t type, id;               /* 0 where it has none */
    struct Op *function, *block;     /* its OpFunction and OpLabel; NULL outside them */
    const char *within, *after;      /* constructs around it, "loop/if/", and the last to end */
    const struct Op *innermost_loop; /* the OpLoopMerge, or NULL */
    Spirv before;
    bool dropped;
} Op;

typedef struct {
    Arena *arena;
    Spirv original;
    Op *ops, *end;
    Op **definitions; /* by id, for the original's ids */
    uint32_t next_id;
} Module;

#define FOR_EACH_OP(op, module) for (Op * (op) = (module)->ops; (op) < (module)->end; (op)++)
/* A list of words, as an argument. */
#define LIST(...)                                                                                  \
    ((Spirv){(uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t)})

/* The module must be valid. */
Module *module_parse(Arena *arena, Spirv spirv);
Spirv module_assemble(const Module *module);

/* Without "Op", and with "Subgroup" for "GroupNonUniform". */
const char *opcode_name(SpvOp code);
/* Of an opcode that has a result; SpvOpNop if there is none. */
SpvOp opcode_named(const char *name);

/* The first with this opcode, or NULL. */
Op *module_find(const Module *module, SpvOp code);
/* The merge instruction or the branch that ends its block. */
Op *block_end(Op *op);
/* False unless the id is that of a scalar or vector type. */
bool module_value_type(const Module *module, uint32_t type_id, ValueType *type);

void module_insert(Module *module, Op *before, SpvOp code, Spirv operands);
void module_require(Module *module, SpvCapability capability);
/* The id of a type or a constant, which is declared if need be. A type has no `type_id`. */
uint32_t module_declare(Module *module, SpvOp code, uint32_t type_id, Spirv operands);
uint32_t module_type_id(Module *module, ValueType type);
