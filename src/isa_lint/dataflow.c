#include "isa_lint/dataflow.h"

#include "amdgpu/emulator/alu/bits.h"
#include "base/text.h"
#include "base/type.h"

#include <fnmatch.h>
#include <stdlib.h>

static const Register exec_low = {OPERAND_SGPR, REGISTER_EXEC};
static const Register exec_high = {OPERAND_SGPR, REGISTER_EXEC + 1};

bool operand_names(const Operand *operand, Register wanted)
{
    return operand->kind == wanted.kind && wanted.index - operand->index < operand->count;
}

bool mnemonic_matches(const Instruction *instruction, const char *extended_glob)
{
    return fnmatch(extended_glob, instruction->mnemonic, FNM_EXTMATCH) == 0;
}

static bool has_no_result(const Instruction *instruction)
{
    if (starts_with(instruction->mnemonic, "ds_"))
        return !mnemonic_matches(instruction,
                                 "*@(_rtn|_read|_load|permute|swizzle|append|consume)*");
    if (strstr(instruction->mnemonic, "_atomic_"))
        return !instruction_modifier(instruction, "glc");
    return mnemonic_matches(instruction, "@(*_store*|s_cmp*|s_bitcmp*|s_waitcnt*)") ||
           (starts_with(instruction->mnemonic, "v_cmpx") && instruction->operand_count == 2);
}

unsigned first_source(const Instruction *instruction)
{
    if (!instruction->operand_count || has_no_result(instruction))
        return 0;
    /* GFX6 to GFX8 give every add a carry, without saying so in its name. */
    bool adds = mnemonic_matches(instruction, "v_@(add|sub|subrev)_[iu]32");
    bool carries =
        mnemonic_matches(instruction, "v_@(*_co_*|addc_*|subb*|mad_[iu]64_*|div_scale*)");
    return carries || (adds && instruction->operand_count == 4) ? 2 : 1;
}

static bool named_among(const Instruction *instruction, unsigned first, unsigned end,
                        Register wanted)
{
    for (unsigned i = first; i < end; i++)
        if (operand_names(&instruction->operands[i], wanted))
            return true;
    return false;
}

bool instruction_names(const Instruction *instruction, Register wanted)
{
    return named_among(instruction, 0, instruction->operand_count, wanted);
}

bool instruction_writes(const Instruction *instruction, Register wanted)
{
    return named_among(instruction, 0, first_source(instruction), wanted);
}

static bool has_modifier(const Instruction *instruction, const char *name, const char *value)
{
    const char *found = instruction_modifier(instruction, name);
    return found && strcmp(found, value) == 0;
}

/* Whether some of the old destination lives on, or goes into the result. */
static bool keeps_destination(const Instruction *instruction)
{
    if (ends_with(instruction->suffix, "_dpp") &&
        !(has_modifier(instruction, "row_mask", "0xf") &&
          has_modifier(instruction, "bank_mask", "0xf") &&
          instruction_modifier(instruction, "bound_ctrl")))
        return true;
    return has_modifier(instruction, "dst_unused", "UNUSED_PRESERVE") ||
           mnemonic_matches(instruction, "@(v_*mac_*|v_writelane*|v_permlane*|v_swap*|*_d16*|"
                                         "buffer_atomic_*|s_addk*|s_mulk*|s_bitset*|s_cmov*)");
}

bool instruction_reads(const Instruction *instruction, Register wanted)
{
    return named_among(instruction, keeps_destination(instruction) ? 0 : first_source(instruction),
                       instruction->operand_count, wanted);
}

bool instruction_changes_exec(const Instruction *instruction)
{
    return mnemonic_matches(instruction, "@(*_saveexec_*|*_wrexec_*|v_cmpx*)") ||
           instruction_writes(instruction, exec_low) || instruction_writes(instruction, exec_high);
}

static const Label *branch_target(const Assembly *code, const Instruction *instruction)
{
    return mnemonic_matches(instruction, "s_?(c)branch*") && instruction->operand_count
               ? assembly_label(code, instruction->operands[0].text)
               : NULL;
}

static bool is_branched_to(const Assembly *code, size_t at)
{
    for (size_t i = 0; i < code->label_count; i++)
        if (code->labels[i].instruction == at)
            return true;
    return false;
}

bool runs_straight(const Assembly *code, size_t from, size_t to)
{
    for (size_t at = from + 1; at <= to; at++) {
        const Instruction *previous = &code->instructions[at - 1];
        if (is_branched_to(code, at) || instruction_changes_exec(previous) ||
            mnemonic_matches(previous, "s_@(?(c)branch*|endpgm)"))
            return false;
    }
    return true;
}

bool all_lanes_run(const Assembly *code, size_t at)
{
    while (at > 0 && !is_branched_to(code, at)) {
        const Instruction *instruction = &code->instructions[--at];
        if (!instruction_changes_exec(instruction))
            continue;
        const Operand *mask = &instruction->operands[1];
        return mnemonic_matches(instruction, "s_@(or_saveexec|mov)_b@(32|64)") &&
               mask->kind == OPERAND_INTEGER && mask->bits == UINT64_MAX;
    }
    return false;
}

bool find_writer(const Assembly *code, size_t before, Register wanted, size_t *writer)
{
    for (*writer = before; *writer > 0;)
        if (instruction_writes(&code->instructions[--*writer], wanted))
            return true;
    return false;
}

bool written_between(const Assembly *code, size_t from, size_t to, Register wanted)
{
    size_t writer;
    return find_writer(code, to, wanted, &writer) && writer > from;
}

typedef struct {
    const Assembly *code;
    Register wanted;
    uint8_t *visited; /* a bit for each value of `narrowed` */
} DataflowWalk;

/* While a branch has narrowed exec, a write leaves the value in the other lanes. */
static bool read_from(const DataflowWalk *walk, size_t at, bool narrowed)
{
    for (; at < walk->code->count && !(walk->visited[at] >> narrowed & 1); at++) {
        const Instruction *instruction = &walk->code->instructions[at];
        walk->visited[at] |= (uint8_t)(1 << narrowed);
        if (instruction_reads(instruction, walk->wanted))
            return true;
        if (instruction_writes(instruction, walk->wanted) &&
            (!narrowed || walk->wanted.kind == OPERAND_SGPR))
            return false;
        if (instruction_changes_exec(instruction))
            narrowed = !mnemonic_matches(instruction, "s_@(or|or_saveexec|mov)_b*");
        const Label *target = branch_target(walk->code, instruction);
        if (target && read_from(walk, target->instruction, narrowed))
            return true;
        if (mnemonic_matches(instruction, "s_@(branch|endpgm)"))
            return false;
    }
    return false;
}

bool read_after(const Assembly *code, size_t at, Register wanted)
{
    DataflowWalk walk = {code, wanted, xcalloc(code->count, 1)};
    bool read = read_from(&walk, at + 1, false);
    free(walk.visited);
    return read;
}

const Operand *moved_operand(const Instruction *instruction)
{
    bool moves = mnemonic_matches(instruction, "@(v_mov_b32|v_dual_mov_b32|s_mov_b32)") &&
                 instruction->operand_count == 2 && !instruction->modifier_count;
    return moves ? &instruction->operands[1] : NULL;
}

bool constant_value(const Assembly *code, size_t at, const Operand *operand, uint32_t *bits)
{
    if (!operand_is_register(operand)) {
        *bits =
            (uint32_t)(operand->kind == OPERAND_FLOAT ? float_from_double(SCALAR_F32, operand->real)
                                                      : operand->bits);
        return operand->kind != OPERAND_SYMBOL;
    }
    size_t writer;
    if (!find_writer(code, at, first_register(operand), &writer))
        return false;
    const Instruction *instruction = &code->instructions[writer];
    /* Both compilers reverse a small number to save a literal. */
    bool reverses = mnemonic_matches(instruction, "@(v_bfrev|s_brev)_b32");
    const Operand *source = reverses ? &instruction->operands[1] : moved_operand(instruction);
    if (!source || !constant_value(code, writer, source, bits))
        return false;
    *bits = reverses ? (uint32_t)reverse_bits(*bits, 32) : *bits;
    return true;
}
