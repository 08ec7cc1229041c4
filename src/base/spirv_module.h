/* Reads and edits a SPIR-V module. Edits never move an instruction: each has a list of words to put
 * before it, and can be dropped.
 *
 * Any words may be given. A module that parses has whole instructions, well-formed functions, and
 * ids that are in range and defined once; its operands may still be nonsense. Nothing declared here
 * reads out of bounds whatever they are, but indexing `words` is safe only after validation. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/spirv.h"
#include "base/type.h"

typedef struct SpirvOp {
    SpvOp code;
    unsigned count;
    const uint32_t *words;
    uint32_t type, id;                /* 0 where it has none, or the opcode is newer than spirv.h */
    struct SpirvOp *function, *block; /* its OpFunction and OpLabel; NULL outside them */
    Spirv before;
    bool dropped;
} SpirvOp;

typedef struct {
    Arena *arena;
    Spirv original;
    SpirvOp *ops, *end;    /* `end` is an OpNop of no words, before which one can insert too */
    SpirvOp **definitions; /* by id, for the original's ids; NULL where there is none */
    uint32_t bound, next_id;
} SpirvModule;

#define FOR_EACH_OP(op, module) for (SpirvOp * (op) = (module)->ops; (op) < (module)->end; (op)++)
/* A list of words, as an argument. */
#define SPIRV_WORDS(...)                                                                           \
    ((Spirv){(uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t)})
#define SPIRV_VERSION(major, minor) ((major) << 16 | (minor) << 8)

/* 0 if the words don't start with a module's header. */
uint32_t spirv_version(Spirv spirv);
/* The module points into `spirv`. */
SpirvModule *spirv_parse(Arena *arena, Spirv spirv, Error *error);
/* Whether the opcode has a result with a type. */
bool spirv_gives_value(SpvOp code);

/* Word 0 holds the opcode. Past the end it gives 0, which is no id. */
static inline uint32_t spirv_word(const SpirvOp *op, unsigned index)
{
    return index < op->count ? op->words[index] : 0;
}

/* The string that starts at that word; "" if the instruction ends before it does. */
const char *spirv_string(const SpirvOp *op, unsigned index);
/* `module->end` if nothing defines the id, so that look-ups can be chained. */
const SpirvOp *spirv_definition(const SpirvModule *module, uint32_t id);
/* The first with this opcode, or NULL. */
SpirvOp *spirv_find(const SpirvModule *module, SpvOp code);
/* The label at which a function with a body starts. */
SpirvOp *spirv_first_block(SpirvOp *function);
/* Stores it only if the id is that of a scalar or vector type that wavects has. */
bool spirv_value_type(const SpirvModule *module, uint32_t type_id, ValueType *type);
/* Whether word SPIRV_GROUP_OPERATION_WORD says Reduce, InclusiveScan or the like. */
bool spirv_has_group_operation(SpvOp code);
enum { SPIRV_GROUP_OPERATION_WORD = 4 };

/* spirv_edit.c */

void spirv_append(Arena *arena, Spirv *to, const uint32_t *words, size_t count);
/* Later insertions at one place come after earlier ones. */
void spirv_insert(SpirvModule *module, SpirvOp *before, SpvOp code, Spirv operands);
/* The same for an instruction with a new id, which it returns. A type has no `type_id`. */
uint32_t spirv_emit(SpirvModule *module, SpirvOp *before, SpvOp code, uint32_t type_id,
                    Spirv operands);
/* All but its first word, for an altered instruction to take its place. */
Spirv spirv_copy_operands(SpirvModule *module, const SpirvOp *op);
/* These three add nothing that the module has. */
void spirv_add_capability(SpirvModule *module, SpvCapability capability);
void spirv_add_extension(SpirvModule *module, const char *name);
/* To the last entry point, with the capability and extension that it needs. */
void spirv_add_execution_mode(SpirvModule *module, const ExecutionMode *mode);
/* The id of a type or a constant, which is declared if need be. A type has no `type_id`. */
uint32_t spirv_declare(SpirvModule *module, SpvOp code, uint32_t type_id, Spirv operands);
uint32_t spirv_type_id(SpirvModule *module, ValueType type);
/* The id of a uint constant. */
uint32_t spirv_number(SpirvModule *module, uint32_t value);
/* The edited module, in new words. */
Spirv spirv_assemble(const SpirvModule *module);
