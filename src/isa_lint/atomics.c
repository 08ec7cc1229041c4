/* What an atomic subtraction, and a counter's increment or decrement, compile to. */
#include "isa_lint/rules.h"

#include "base/text.h"
#include "isa_lint/dataflow.h"

#include <string.h>

#define ATOMIC(operations) "@(ds|*_atomic)_@(" operations ")?(_*)"

static const Remark no_atomic = {STATUS_ERROR, NULL,
                                 "the machine code has no atomic instruction that wavects knows"};

/* A buffer instruction names its data first, and the others their address. */
static const Operand *atomic_data(const Instruction *atomic)
{
    return &atomic
                ->operands[starts_with(atomic->mnemonic, "buffer_") ? 0 : first_source(atomic) + 1];
}

static bool is_constant(const Assembly *code, size_t at, const Operand *operand, uint32_t wanted)
{
    uint32_t bits;
    return constant_value(code, at, operand, &bits) && bits == wanted;
}

static bool is_negation(const Assembly *code, size_t at)
{
    const Instruction *instruction = &code->instructions[at];
    const Operand *sources = &instruction->operands[first_source(instruction)];
    if (mnemonic_matches(instruction, "[sv]_@(sub|subrev)?(_co|_nc)_[iu]32"))
        return is_constant(code, at, &sources[strstr(instruction->mnemonic, "rev") != NULL], 0);
    return mnemonic_matches(instruction, "[sv]_mul?(_lo)_[iu]32") &&
           (is_constant(code, at, &sources[0], UINT32_MAX) ||
            is_constant(code, at, &sources[1], UINT32_MAX));
}

/* For each register, the latest negation that its value comes from. */
typedef struct {
    const Instruction *vgprs[VGPR_COUNT], *sgprs[REGISTER_SCC + 1];
    bool exec_inverted; /* as while LLVM gives inactive lanes the identity */
} Negated;

static const Instruction **negation_in(Negated *negated, const Operand *operand, unsigned part)
{
    return operand->kind == OPERAND_VGPR
               ? &negated->vgprs[(operand->index + part) % VGPR_COUNT]
               : &negated->sgprs[MIN(operand->index + part, REGISTER_SCC)];
}

/* A compiler may scan the negated values first, so this follows them through any arithmetic. */
static void follow_negations(Negated *negated, const Assembly *code, size_t at)
{
    const Instruction *instruction = &code->instructions[at], *source = NULL;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (!source && operand_is_register(operand) &&
            instruction_reads(instruction, first_register(operand)))
            source = *negation_in(negated, operand, 0);
    }
    /* A load's result doesn't come from its address. */
    if (!mnemonic_matches(instruction, "@(v_*|s_!(*load*)|ds_*permute*|ds_swizzle*)"))
        source = NULL;
    if (is_negation(code, at))
        source = instruction;
    if (instruction_changes_exec(instruction))
        negated->exec_inverted =
            !negated->exec_inverted && mnemonic_matches(instruction, "s_not_*");
    const Operand *result = &instruction->operands[0];
    if (!first_source(instruction) || !operand_is_register(result) ||
        (negated->exec_inverted && result->kind == OPERAND_VGPR))
        return;
    for (unsigned part = 0; part < result->count; part++)
        *negation_in(negated, result, part) = source;
}

static Remark negated_add(Arena *arena, const Instruction *negation, const Instruction *atomic)
{
    const char *add = strstr(atomic->text, "_add");
    return (Remark){
        STATUS_WARN,
        "Missed optimization: an atomic subtraction is a negation and an atomic add, though the "
        "hardware has an atomic subtract.",
        arena_printf(arena,
                     "line %u: %s; line %u: %s\n  could be: %.*s_sub%s, without the negation",
                     negation->line, negation->text, atomic->line, atomic->text,
                     (int)(add - atomic->text), atomic->text, add + strlen("_add"))};
}

Remark check_atomic_subtract(const Listing *listing)
{
    const Assembly *code = &listing->code;
    Negated negated = {0};
    Remark remark = no_atomic;
    for (size_t at = 0; at < code->count; at++) {
        const Instruction *instruction = &code->instructions[at];
        bool subtracts = mnemonic_matches(instruction, ATOMIC("sub"));
        if (subtracts || mnemonic_matches(instruction, ATOMIC("add"))) {
            const Instruction *negation = *negation_in(&negated, atomic_data(instruction), 0);
            if (negation && !subtracts)
                return negated_add(listing->arena, negation, instruction);
            remark = (Remark){
                STATUS_PASS, NULL,
                arena_printf(listing->arena, "%s: %s",
                             subtracts ? "a native subtract" : "an add that needs no negation",
                             instruction->text)};
        }
        follow_negations(&negated, code, at);
    }
    return remark;
}

/* The counter was seen to move by the number of lanes, so an atomic that moves it by 1 runs in each
 * of them, and one that runs in a single lane must take a count. */
static bool counts_one_lane(const Assembly *code, size_t at)
{
    const Instruction *atomic = &code->instructions[at];
    return mnemonic_matches(atomic, ATOMIC("inc|dec")) ||
           is_constant(code, at, atomic_data(atomic), 1) ||
           is_constant(code, at, atomic_data(atomic), UINT32_MAX);
}

Remark check_append(const Listing *listing)
{
    const Assembly *code = &listing->code;
    Remark remark = no_atomic;
    for (size_t at = 0; at < code->count; at++) {
        const Instruction *instruction = &code->instructions[at];
        bool native = mnemonic_matches(instruction, "ds_@(append|consume)");
        if (!native && !mnemonic_matches(instruction, ATOMIC("add|sub|inc|dec")))
            continue;
        if (!native && counts_one_lane(code, at))
            return (Remark){
                STATUS_WARN,
                "Missed optimization: every lane does its own atomic on a counter that the wave "
                "shares.",
                arena_printf(listing->arena,
                             "line %u: %s, by 1 in each lane\n  could be: ds_append or ds_consume, "
                             "or the same in one lane by s_bcnt1 of exec; v_mbcnt then gives each "
                             "lane its slot",
                             instruction->line, instruction->text)};
        remark = (Remark){STATUS_PASS, NULL,
                          arena_printf(listing->arena, "%s: %s",
                                       native ? "a native append or consume" : "one atomic a wave",
                                       instruction->text)};
    }
    return remark;
}
