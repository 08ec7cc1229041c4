#include "one_mask.h"

typedef struct {
    SpirvModule *module;
    SpirvOp *op; /* the one to spoil */
} Planter;

/* Its first two operands, the type and a new id, are filled in. */
static uint32_t emit_value(Planter planter, SpvOp code, uint32_t type_id, Spirv operands)
{
    operands.words[0] = type_id;
    operands.words[1] = planter.module->next_id++;
    spirv_insert(planter.module, planter.op, code, operands);
    return operands.words[1];
}

#define VALUE(code, type_id, ...) emit_value(planter, code, type_id, SPIRV_WORDS(0, 0, __VA_ARGS__))

static uint32_t type_id(Planter planter, Scalar scalar, unsigned width)
{
    return spirv_type_id(planter.module, (ValueType){scalar, width, false});
}

static uint32_t constant(Planter planter, uint32_t value)
{
    return spirv_declare(planter.module, SpvOpConstant, type_id(planter, SCALAR_U32, 1),
                         SPIRV_WORDS(value));
}

/* A lane's number is the count of all lanes below it, which saves finding the built-in. */
static uint32_t emit_trigger(Planter planter, MaskFault fault)
{
    SpirvModule *module = planter.module;
    uint32_t uint_type = type_id(planter, SCALAR_U32, 1),
             bool_type = type_id(planter, SCALAR_BOOL, 1);
    uint32_t ballot_type = type_id(planter, SCALAR_U32, 4);
    uint32_t scope = constant(planter, SpvScopeSubgroup), ones = constant(planter, UINT32_MAX);
    uint32_t all_lanes = spirv_declare(module, SpvOpConstantComposite, ballot_type,
                                       SPIRV_WORDS(ones, ones, ones, ones));
    uint32_t truth = spirv_declare(module, SpvOpConstantTrue, bool_type, (Spirv){0});
    spirv_add_capability(module, SpvCapabilityGroupNonUniformBallot);
    uint32_t lane = VALUE(SpvOpGroupNonUniformBallotBitCount, uint_type, scope,
                          SpvGroupOperationExclusiveScan, all_lanes);
    uint32_t ballot = VALUE(SpvOpGroupNonUniformBallot, ballot_type, scope, truth);
    uint32_t trigger = VALUE(SpvOpIEqual, bool_type, lane, constant(planter, fault.lane));
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t word = VALUE(SpvOpCompositeExtract, uint_type, ballot, i);
        uint32_t same = VALUE(SpvOpIEqual, bool_type, word,
                              constant(planter, (uint32_t)(fault.mask >> 32 * i)));
        trigger = VALUE(SpvOpLogicalAnd, bool_type, trigger, same);
    }
    return trigger;
}

static void spoil(Planter planter, MaskFault fault)
{
    SpirvOp *op = planter.op;
    uint32_t right =
        emit_value(planter, op->code, op->type, spirv_copy_operands(planter.module, op));
    uint32_t trigger = emit_trigger(planter, fault), wrong = VALUE(SpvOpNot, op->type, right);
    spirv_insert(planter.module, op, SpvOpSelect,
                 SPIRV_WORDS(op->type, op->id, trigger, wrong, right));
    op->dropped = true;
}

void plant_on_one_mask(SpirvModule *module, MaskFault fault)
{
    FOR_EACH_OP (op, module)
        if (op->code == fault.opcode)
            spoil((Planter){module, op}, fault);
}
