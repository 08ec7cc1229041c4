#include "isa_lint/inspect.h"

#include "isa_lint/dataflow.h"
#include "isa_lint/rules.h"

#include <string.h>

static CodeRule *const rules[CODEGEN_COUNT] = {
    [CODEGEN_DPP] = check_dpp_combining,
    [CODEGEN_SUBTRACT] = check_atomic_subtract,
    [CODEGEN_APPEND] = check_append,
};

/* The padding after the end never runs, and the halves of a dual instruction are one. */
static unsigned count_instructions(const Assembly *code)
{
    unsigned count = 0, up_to_end = 0;
    for (size_t at = 0; at < code->count; at++) {
        const char *mnemonic = code->instructions[at].mnemonic;
        count += !code->instructions[at].dual;
        if (strcmp(mnemonic, "s_code_end") != 0 && strcmp(mnemonic, "s_nop") != 0)
            up_to_end = count;
    }
    return up_to_end;
}

static bool is_named(const Assembly *code, Register wanted)
{
    for (size_t at = 0; at < code->count; at++)
        if (instruction_names(&code->instructions[at], wanted))
            return true;
    return false;
}

/* Those in use, not those allocated: Mesa 25 keeps a scan's registers at the top of the largest
 * allocation that costs no occupancy, so every small shader would report the same. */
static unsigned count_registers(const Assembly *code, OperandKind kind, unsigned numbered)
{
    unsigned count = 0;
    for (unsigned index = 0; index < numbered; index++)
        count += is_named(code, (Register){kind, index});
    return count;
}

static Remark read_code(Listing *listing, const char *text, Codegen topic)
{
    Error error;
    if (!assembly_parse(listing->arena, text, &listing->code, &error))
        return (Remark){STATUS_ERROR, NULL, arena_strdup(listing->arena, error.text)};
    if (!count_instructions(&listing->code))
        return (Remark){STATUS_ERROR, NULL, "the driver's machine code has no instructions"};
    return rules[topic] ? rules[topic](listing) : (Remark){STATUS_PASS};
}

void inspect_machine_code(Arena *arena, const Case *subject, const MachineCode *code,
                          Verdict *verdict)
{
    if (verdict->status == STATUS_SKIP || status_went_wrong(verdict->status))
        return;
    /* AMD's swizzles, the only moves that can be lowered, read 0 from an inactive lane. */
    const Operation *operation = subject->steps[0].operation;
    Listing listing = {arena, code->generation,
                       .inactive_reads_undefined = operation->partial && !operation->lowered.code};
    Remark remark = read_code(&listing, code->assembly, subject->setting.codegen);
    if (remark.status >= verdict->status)
        *verdict = (Verdict){remark.status, .rule = remark.rule, .message = remark.message};
    if (remark.status == STATUS_WARN)
        verdict->symptoms = one_symptom(arena, "missed-optimization");
    if (remark.status == STATUS_ERROR)
        return;
    unsigned instructions = count_instructions(&listing.code);
    verdict->lanes = instructions;
    verdict->wrong_lanes = 0;
    if (subject->setting.codegen == CODEGEN_COST)
        verdict->cost =
            (CodeCost){instructions, count_registers(&listing.code, OPERAND_VGPR, VGPR_COUNT),
                       count_registers(&listing.code, OPERAND_SGPR, NUMBERED_SGPRS)};
}
