/* A module, decoded. Every value is a list of registers, one for each scalar, and every instruction
 * is a few micro-operations on them. SPIR-V has no recursion, so a function's variables are
 * registers too. */
#pragma once

#include "oracle/machine/machine.h"

typedef struct SubgroupRun SubgroupRun;
typedef struct MicroOp MicroOp;

/* Acts on the active lanes. */
typedef void MicroFunction(SubgroupRun *sub, const MicroOp *op);

enum { MAX_INPUTS = 4 };

struct MicroOp {
    MicroFunction *run;
    uint32_t out, in[MAX_INPUTS]; /* registers; number 0 always holds zero */
    Scalar scalar, result;        /* the types of in[0] and of out */
    uint32_t flags;
    uint64_t number;
    const void *detail;
    uint32_t site; /* the instruction's place in the module, counted in instructions */
};

typedef struct {
    uint32_t to, from;
} RegisterMove;

typedef struct BasicBlock BasicBlock;

typedef struct {
    BasicBlock *target;
    uint64_t literal;    /* of a switch's case */
    RegisterMove *moves; /* for the target's phis */
    size_t move_count;
} BranchEdge;

struct BasicBlock {
    uint32_t first_op;
    /* A condition's true edge is the first, and so is a switch's default. */
    BranchEdge *edges;
    size_t edge_count;
    const BasicBlock *merge, *continue_target; /* where it is a header */
    bool returns;
    bool escapes;       /* a selection that can be left other than by its merge block */
    bool falls_through; /* a switch in which one case leads to another */
    /* For the loader's searches. */
    const BasicBlock *header; /* of which it is the merge block or continue target */
    uint32_t mark;
};

/* A logical pointer has an offset in its low word, in registers or bytes, and the number of a
 * variable above. After an index out of range, it has this bit and the index for an offset. */
#define POINTER_OUT_OF_RANGE ((uint64_t)1 << 63)
enum { POINTER_VARIABLE_SHIFT = 32 };

typedef enum { HOME_REGISTERS, HOME_SHARED, HOME_BUFFER, HOME_PUSH } VariableHome;

typedef struct {
    const char *name;
    VariableHome home;
    uint32_t index; /* its first register, or its number among shared variables or buffers */
    uint32_t size;  /* in registers, or in bytes of shared memory */
    bool zeroed;    /* shared memory with an initializer */
} MachineVariable;

/* How the code uses some memory. */
typedef struct {
    bool used, written;
    unsigned narrowest; /* bytes in an access; 0 if there is none */
} MemoryUse;

static inline void memory_use_add(MemoryUse *use, MemoryUse more)
{
    use->used |= more.used;
    use->written |= more.written;
    if (more.narrowest && (!use->narrowest || more.narrowest < use->narrowest))
        use->narrowest = more.narrowest;
}

typedef struct {
    SpvBuiltIn which;
    uint32_t first_register, count;
} BuiltInVariable;

typedef struct {
    bool constant;
    uint64_t bits;
} RegisterStart;

typedef enum { REJOIN_WORKGROUP, REJOIN_SUBGROUP, REJOIN_MAXIMAL } RejoinRule;
typedef enum { MEMORY_SHARED, MEMORY_BUFFER, MEMORY_CLASSES } MemoryClass;

typedef struct {
    bool specials, denormals; /* SignedZeroInfNanPreserve, DenormPreserve */
    bool to_nearest, to_zero; /* RoundingModeRTE, RoundingModeRTZ */
} FloatControls;

struct Machine {
    ShaderInterface interface;
    MicroOp *ops; /* a subgroup starts at the first */
    size_t op_count;
    SourceLine *sites;
    size_t site_count;
    RegisterStart *registers;
    size_t register_count;
    MachineVariable *variables;
    size_t variable_count;
    BuiltInVariable *built_ins;
    size_t built_in_count;

    MachineVariable *shared; /* blocks of explicit layout overlap, and count as one */
    size_t shared_count;
    MemoryUse *shared_uses, *buffer_uses;
    MemoryUse address_use;
    /* By site: the variable through which it accesses a buffer, plus 1; or 0 if that may alias. */
    uint32_t *views;
    const char *main_file; /* that has the entry point; NULL without source lines */

    RejoinRule rejoin;
    bool needs_rejoining;        /* some instruction depends on which lanes are together */
    bool fenced[MEMORY_CLASSES]; /* it releases or acquires, so atomics may order other accesses */
    FloatControls floats[SCALAR_COUNT];
};

static inline unsigned machine_local_count(const Machine *machine)
{
    const unsigned *size = machine->interface.local_size;
    return size[0] * size[1] * size[2];
}

/* "line 14", or "line 14 of scan.glsl" in an included file. It lives to the end of the caller's
 * expression. */
typedef struct {
    char text[96];
} SiteName;
SiteName line_name(const Machine *machine, SourceLine where);

static inline SiteName site_name(const Machine *machine, uint32_t site)
{
    return line_name(machine, machine->sites[site]);
}
