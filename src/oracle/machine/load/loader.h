/* What decoding a module keeps, and the helpers that each kind of instruction is decoded with.
 *
 * The first error sticks. After it the helpers go on giving harmless answers, such as register 0,
 * so that their callers need few checks. */
#pragma once

#include "base/spirv_module.h"
#include "oracle/machine/program.h"

/* What is known of an id. */
typedef struct {
    const ShaderType *type;    /* a value's, or the type that the id declares */
    const uint32_t *registers; /* of a value, or a function's result; NULL if it has none yet */
    /* For a pointer: its target, with the layout that it has there, and its variable's number plus
     * 1 if that is always the same. */
    const ShaderType *target;
    uint32_t root;
    bool coherent;
    bool used;                  /* as an operand */
    bool queued;                /* a function that is called */
    unsigned depth;             /* of a type */
    const char *name, *refusal; /* the latter says what an opaque type or a variable is */
    const uint32_t *incoming;   /* a phi's, which each edge fills */
    BasicBlock *block;
    struct DecorationLink *decorations;
} IdInfo;

typedef struct {
    MemoryUse use;
    const SpirvOp *declaration; /* NULL for an element of an array of buffers after the first */
    unsigned element_count;
} VariableInfo;

typedef struct {
    Arena *arena; /* the machine's */
    Arena scratch;
    const SpirvModule *module;
    MachineOptions options;
    Machine *machine;
    Error *error;
    bool failed;
    uint64_t work_left;

    IdInfo *ids; /* by the place of the instruction that defines each */
    VariableInfo *variables;
    MemoryUse stray_uses[MEMORY_CLASSES]; /* through pointers of no one variable */
    const SpirvOp *entry_point, *op;      /* the latter is being decoded */
    const SpirvOp **functions;            /* in the order that calls to them were met */
    size_t function_count;
    struct AtomicInstruction **atomics;
    size_t atomic_count;
    uint32_t *subgroup_operations;
    ShaderConstant *constants;
} Loader;

/* Each returns false if the instruction is not of its kind. */
typedef bool InstructionDecoder(Loader *loader, const SpirvOp *op);
InstructionDecoder decode_type, decode_constant, decode_variable, decode_instruction;

/* loader.c */

/* The message follows the instruction's line. */
void refuse(Loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);
void refuse_as_invalid(Loader *loader);
/* Returns false, and refuses the module, once it has taken too much. */
bool spend(Loader *loader, uint64_t work);

IdInfo *id_info(const Loader *loader, uint32_t id);
void index_decoration(Loader *loader, const SpirvOp *op);
enum { NO_MEMBER = -1 };
/* Stores its first operand, or 0, if `operand` isn't NULL. */
bool find_decoration(Loader *loader, uint32_t id, int64_t member, SpvDecoration decoration,
                     uint32_t *operand);
const char *member_name(Loader *loader, uint32_t id, uint32_t member);

/* Never NULL: it is opaque if the id is no type. */
const ShaderType *type_named(Loader *loader, uint32_t id);
/* The value whose id is at that word. */
const IdInfo *operand(Loader *loader, const SpirvOp *op, unsigned word);
const IdInfo *value_named(Loader *loader, uint32_t id);
static inline uint32_t scalars_in(const IdInfo *value)
{
    return value->type->scalar_count;
}

/* A scalar serves as every component. */
uint32_t register_of(Loader *loader, const IdInfo *value, uint32_t index);
/* The operand must be a scalar constant. */
uint64_t constant_operand(Loader *loader, const SpirvOp *op, unsigned word);
static inline bool is_constant(const Loader *loader, uint32_t index)
{
    return loader->machine->registers[index].constant;
}

static inline uint64_t constant_in(const Loader *loader, uint32_t index)
{
    return loader->machine->registers[index].bits;
}

/* Returns the first. */
uint32_t new_registers(Loader *loader, uint32_t count);
uint32_t constant_register(Loader *loader, uint64_t bits);

/* A value's registers, to be filled in. */
typedef struct {
    const ShaderType *type;
    uint32_t *registers;
    uint32_t count;
} NewValue;

/* Gives the instruction its result, with every register 0. Its operands must be fetched first. */
NewValue define_result(Loader *loader, const SpirvOp *op);
/* The same, with new registers. */
NewValue define_fresh_result(Loader *loader, const SpirvOp *op);

void emit(Loader *loader, MicroOp op);
/* Gives it a new register for its result, and returns that. */
uint32_t emit_value(Loader *loader, MicroOp op);

/* variables.c */

void note_memory_use(Loader *loader, const IdInfo *pointer, MemoryUse use);
void use_variable(Loader *loader, const IdInfo *pointer);
/* Describes the buffers and shared memory, once all their uses are known. */
void finish_variables(Loader *loader);

/* functions.c */

/* Readies a function to be called, and to be decoded later. NULL if the id is no function. */
const SpirvOp *require_function(Loader *loader, uint32_t id);
BasicBlock *block_named(Loader *loader, const SpirvOp *function, uint32_t id);
BasicBlock *first_block(Loader *loader, const SpirvOp *function);
void decode_function(Loader *loader, const SpirvOp *function);

/* source_lines.c */

void find_source_lines(Loader *loader);
/* The name of the set of an OpExtInst. */
const char *instruction_set(const Loader *loader, const SpirvOp *op);
