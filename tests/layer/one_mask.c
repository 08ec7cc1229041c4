#include "one_mask.h"

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { BOUND_WORD = 3 };

typedef struct {
    Module out;
    MaskFault fault;
    uint32_t uint_type, bool_type, ballot_type;
    /* Constants, all 0 until they are declared. */
    uint32_t scope, truth, mask[2], lane, all_lanes;
} Planter;

static void append(Module *module, const uint32_t *words, size_t count)
{
    uint32_t *grown = realloc(module->words, (module->count + count) * sizeof *words);
    if (!grown)
        abort();
    memcpy(grown + module->count, words, count * sizeof *words);
    *module = (Module){grown, module->count + count};
}

static uint32_t new_id(Planter *planter)
{
    return planter->out.words[BOUND_WORD]++;
}

static void emit(Planter *planter, SpvOp opcode, const uint32_t *operands, size_t count)
{
    append(&planter->out, &(uint32_t){(uint32_t)(count + 1) << 16 | opcode}, 1);
    append(&planter->out, operands, count);
}

/* Its second operand becomes a new id, which is returned. */
static uint32_t emit_value(Planter *planter, SpvOp opcode, uint32_t *operands, size_t count)
{
    operands[1] = new_id(planter);
    emit(planter, opcode, operands, count);
    return operands[1];
}

#define WORDS(...) (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)
#define VALUE(planter, opcode, type, ...) emit_value(planter, opcode, WORDS(type, 0, __VA_ARGS__))

static void note_type(Planter *planter, const uint32_t *words)
{
    SpvOp opcode = words[0] & OPCODE_MASK;
    if (opcode == SpvOpTypeBool)
        planter->bool_type = words[1];
    else if (opcode == SpvOpTypeInt && words[2] == 32 && words[3] == 0)
        planter->uint_type = words[1];
    else if (opcode == SpvOpTypeVector && words[2] == planter->uint_type && words[3] == 4)
        planter->ballot_type = words[1];
}

static void declare_constants(Planter *planter)
{
    uint32_t type = planter->uint_type, ones = VALUE(planter, SpvOpConstant, type, UINT32_MAX);
    planter->scope = VALUE(planter, SpvOpConstant, type, SpvScopeSubgroup);
    planter->truth = emit_value(planter, SpvOpConstantTrue, WORDS(planter->bool_type, 0));
    for (unsigned i = 0; i < 2; i++)
        planter->mask[i] =
            VALUE(planter, SpvOpConstant, type, (uint32_t)(planter->fault.mask >> 32 * i));
    planter->lane = VALUE(planter, SpvOpConstant, type, planter->fault.lane);
    planter->all_lanes =
        VALUE(planter, SpvOpConstantComposite, planter->ballot_type, ones, ones, ones, ones);
}

/* A lane's number is the count of all lanes below it, which saves finding the built-in. */
static uint32_t emit_trigger(Planter *planter)
{
    uint32_t uint_type = planter->uint_type, bool_type = planter->bool_type;
    uint32_t lane = VALUE(planter, SpvOpGroupNonUniformBallotBitCount, uint_type, planter->scope,
                          SpvGroupOperationExclusiveScan, planter->all_lanes);
    uint32_t ballot = VALUE(planter, SpvOpGroupNonUniformBallot, planter->ballot_type,
                            planter->scope, planter->truth);
    uint32_t trigger = VALUE(planter, SpvOpIEqual, bool_type, lane, planter->lane);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t word = VALUE(planter, SpvOpCompositeExtract, uint_type, ballot, i);
        uint32_t same = VALUE(planter, SpvOpIEqual, bool_type, word, planter->mask[i]);
        trigger = VALUE(planter, SpvOpLogicalAnd, bool_type, trigger, same);
    }
    return trigger;
}

static void emit_spoilt(Planter *planter, const uint32_t *words, size_t count)
{
    uint32_t type = words[1], result = words[2], right = new_id(planter);
    append(&planter->out, words, count);
    planter->out.words[planter->out.count - count + 2] = right;
    uint32_t trigger = emit_trigger(planter), wrong = VALUE(planter, SpvOpNot, type, right);
    emit(planter, SpvOpSelect, WORDS(type, result, trigger, wrong, right));
}

void plant_on_one_mask(Module *module, MaskFault fault)
{
    Planter planter = {.fault = fault};
    append(&planter.out, module->words, HEADER_WORDS);
    emit(&planter, SpvOpCapability, WORDS(SpvCapabilityGroupNonUniformBallot));
    for (size_t i = HEADER_WORDS; i < module->count; i += module->words[i] >> 16) {
        const uint32_t *words = module->words + i;
        uint32_t opcode = words[0] & OPCODE_MASK;
        note_type(&planter, words);
        if (opcode == SpvOpFunction && !planter.scope)
            declare_constants(&planter);
        if (opcode == fault.opcode)
            emit_spoilt(&planter, words, words[0] >> 16);
        else
            append(&planter.out, words, words[0] >> 16);
    }
    free(module->words);
    *module = planter.out;
}
