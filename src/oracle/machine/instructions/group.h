/* A subgroup instruction, decoded. Its result comes from the oracle function that named cases use;
 * what is added here is how unspecified values and ranges pass through it. */
#pragma once

#include "oracle/machine/run/replay.h"

/* Which lanes' operands a lane's result depends on. */
typedef enum {
    GROUP_MOVE,   /* one, whose value it gets as it is */
    GROUP_SCAN,   /* those that its mode combines */
    GROUP_BALLOT, /* for each word, the 32 lanes that it stands for */
    GROUP_VOTE,   /* all */
    GROUP_BITS,   /* its own, a ballot of which it reads some bits */
    GROUP_OWN,    /* its own */
} GroupForm;

enum {
    GROUP_UNIFORM_ARGUMENT = 1, /* or its behaviour is undefined */
    GROUP_UNIFORM_OPERAND = 2,  /* likewise */
    GROUP_NEEDS_UNIFORM = 4,    /* its argument and other operand, or its result is undefined */
    GROUP_WHOLE_SUBGROUP = 8,   /* must execute it, or its behaviour is undefined */
    GROUP_PARTITIONED = 16,     /* by the ballots in `other` */
    GROUP_AMD_FLOATS = 32,      /* no float control lists it */
};

typedef struct {
    uint32_t id;
    GroupForm form;
    OracleFunction *expect;
    unsigned flags;
    Combiner combiner;
    Mode mode;
    ValueType type, operand_type; /* the latter is signed or not as the opcode takes it */
    uint32_t results[MAX_COMPONENTS], operands[MAX_COMPONENTS], other[MAX_COMPONENTS];
    bool has_argument, has_other;
    uint32_t argument;
} GroupInstruction;

/* Its `detail` is the GroupInstruction. */
MicroFunction run_group;
