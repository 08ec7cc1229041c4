/* Which registers an instruction reads and writes, told from its syntax. Where that is in doubt it
 * counts as a read, so that a rule stays silent. */
#pragma once

#include "amdgpu/isa/assembly.h"

/* One 32-bit register. */
typedef struct {
    OperandKind kind;
    unsigned index;
} Register;

static inline bool operand_is_register(const Operand *operand)
{
    return operand->kind == OPERAND_SGPR || operand->kind == OPERAND_VGPR;
}

static inline Register first_register(const Operand *operand)
{
    return (Register){operand->kind, operand->index};
}

bool operand_names(const Operand *operand, Register wanted);
bool mnemonic_matches(const Instruction *instruction, const char *extended_glob);

/* Its results are the operands before this one. */
unsigned first_source(const Instruction *instruction);
bool instruction_names(const Instruction *instruction, Register wanted);
bool instruction_writes(const Instruction *instruction, Register wanted);
bool instruction_reads(const Instruction *instruction, Register wanted);
bool instruction_changes_exec(const Instruction *instruction);

/* Whether control can only go straight from one to the other, under the same exec mask. */
bool runs_straight(const Assembly *code, size_t from, size_t to);
/* Whether exec is known to be all ones as the instruction starts. */
bool all_lanes_run(const Assembly *code, size_t at);
/* Whether a register is written strictly between the two. */
bool written_between(const Assembly *code, size_t from, size_t to, Register wanted);
/* The nearest earlier instruction in the listing that writes it; false if there is none. */
bool find_writer(const Assembly *code, size_t before, Register wanted, size_t *writer);
/* Whether some path from the end of this instruction reads the value that the register has then. */
bool read_after(const Assembly *code, size_t at, Register wanted);

/* What a plain move copies, or NULL for any other instruction. */
const Operand *moved_operand(const Instruction *instruction);
/* The 32 bits of a constant, or of a register into which the listing last moved one. */
bool constant_value(const Assembly *code, size_t at, const Operand *operand, uint32_t *bits);
