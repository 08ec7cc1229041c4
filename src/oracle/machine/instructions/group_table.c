/* Decodes the subgroup instructions: SPV 3.3.21 and 3.3.24, SPV_KHR_shader_ballot,
 * SPV_KHR_subgroup_vote, SPV_KHR_subgroup_rotate, SPV_NV_shader_subgroup_partitioned and
 * SPV_AMD_shader_ballot. */
#include "oracle/machine/instructions/group.h"
#include "oracle/machine/instructions/instructions.h"
#include "oracle/operations/oracles.h"

#include <spirv/unified1/AMD_shader_ballot.h>

/* `words` has a letter for each operand: s the scope, g the group operation, v the value, a the
 * argument, o the other value, c a cluster size or partition if there is one, d a quad's direction,
 * and p a constant pattern. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best
typedef struct {
    uint32_t code;
    const char *words;
    GroupForm form;
    OracleFunction *expect;
    unsigned flags;
    Combiner combiner;
    ScalarKind kind; /* as which a combiner takes its operand */
} GroupOpcode;

#define KHR_SCAN(name, combiner, kind)                                                             \
    {                                                                                              \
        SpvOpGroupNonUniform##name, "sgvc", GROUP_SCAN, expect_scan, 0, COMBINE_##combiner,        \
            KIND_##kind                                                                            \
    }
#define AMD_SCAN(code, flags, combiner, kind)                                                      \
    {                                                                                              \
        code, "sgv", GROUP_SCAN, expect_amd_scan, flags, COMBINE_##combiner, KIND_##kind           \
    }
#define AMD_SCANS(name, combiner, kind)                                                            \
    AMD_SCAN(SpvOpGroup##name, GROUP_WHOLE_SUBGROUP, combiner, kind),                              \
        AMD_SCAN(SpvOpGroup##name##NonUniformAMD, 0, combiner, kind)

static const GroupOpcode core_opcodes[] = {
    {SpvOpGroupNonUniformElect, "s", GROUP_VOTE, expect_elect},
    {SpvOpGroupNonUniformAll, "sv", GROUP_VOTE, expect_all},
    {SpvOpGroupNonUniformAny, "sv", GROUP_VOTE, expect_any},
    {SpvOpGroupNonUniformAllEqual, "sv", GROUP_VOTE, expect_all_equal},
    {SpvOpSubgroupAllKHR, "v", GROUP_VOTE, expect_all},
    {SpvOpSubgroupAnyKHR, "v", GROUP_VOTE, expect_any},
    {SpvOpSubgroupAllEqualKHR, "v", GROUP_VOTE, expect_all_equal},
    {SpvOpGroupAll, "sv", GROUP_VOTE, expect_all, GROUP_WHOLE_SUBGROUP},
    {SpvOpGroupAny, "sv", GROUP_VOTE, expect_any, GROUP_WHOLE_SUBGROUP},
    {SpvOpGroupNonUniformPartitionNV, "v", GROUP_VOTE, expect_partition},
    {SpvOpGroupNonUniformBallot, "sv", GROUP_BALLOT, expect_ballot},
    {SpvOpSubgroupBallotKHR, "v", GROUP_BALLOT, expect_ballot},
    {SpvOpGroupNonUniformInverseBallot, "sv", GROUP_OWN, expect_inverse_ballot,
     GROUP_UNIFORM_OPERAND},
    {SpvOpGroupNonUniformBallotBitExtract, "sva", GROUP_BITS, expect_bit_extract},
    {SpvOpGroupNonUniformBallotBitCount, "sgv", GROUP_BITS, expect_bit_count},
    {SpvOpGroupNonUniformBallotFindLSB, "sv", GROUP_BITS, expect_find_lsb},
    {SpvOpGroupNonUniformBallotFindMSB, "sv", GROUP_BITS, expect_find_msb},
    {SpvOpGroupNonUniformBroadcast, "sva", GROUP_MOVE, expect_broadcast, GROUP_UNIFORM_ARGUMENT},
    {SpvOpSubgroupReadInvocationKHR, "va", GROUP_MOVE, expect_broadcast, GROUP_UNIFORM_ARGUMENT},
    {SpvOpGroupBroadcast, "sva", GROUP_MOVE, expect_broadcast,
     GROUP_UNIFORM_ARGUMENT | GROUP_WHOLE_SUBGROUP | GROUP_AMD_FLOATS},
    {SpvOpGroupNonUniformBroadcastFirst, "sv", GROUP_MOVE, expect_broadcast_first},
    {SpvOpSubgroupFirstInvocationKHR, "v", GROUP_MOVE, expect_broadcast_first},
    {SpvOpGroupNonUniformShuffle, "sva", GROUP_MOVE, expect_shuffle},
    {SpvOpGroupNonUniformShuffleXor, "sva", GROUP_MOVE, expect_shuffle_xor},
    {SpvOpGroupNonUniformShuffleUp, "sva", GROUP_MOVE, expect_shuffle_up},
    {SpvOpGroupNonUniformShuffleDown, "sva", GROUP_MOVE, expect_shuffle_down},
    {SpvOpGroupNonUniformQuadBroadcast, "sva", GROUP_MOVE, expect_quad_broadcast,
     GROUP_NEEDS_UNIFORM},
    {SpvOpGroupNonUniformQuadSwap, "svd", GROUP_MOVE},
    {SpvOpGroupNonUniformRotateKHR, "svac", GROUP_MOVE, expect_rotate, GROUP_UNIFORM_ARGUMENT},
    KHR_SCAN(IAdd, ADD, UNSIGNED),
    KHR_SCAN(FAdd, ADD, FLOAT),
    KHR_SCAN(IMul, MUL, UNSIGNED),
    KHR_SCAN(FMul, MUL, FLOAT),
    KHR_SCAN(SMin, MIN, SIGNED),
    KHR_SCAN(UMin, MIN, UNSIGNED),
    KHR_SCAN(FMin, MIN, FLOAT),
    KHR_SCAN(SMax, MAX, SIGNED),
    KHR_SCAN(UMax, MAX, UNSIGNED),
    KHR_SCAN(FMax, MAX, FLOAT),
    KHR_SCAN(BitwiseAnd, AND, UNSIGNED),
    KHR_SCAN(BitwiseOr, OR, UNSIGNED),
    KHR_SCAN(BitwiseXor, XOR, UNSIGNED),
    KHR_SCAN(LogicalAnd, AND, BOOL),
    KHR_SCAN(LogicalOr, OR, BOOL),
    KHR_SCAN(LogicalXor, XOR, BOOL),
    AMD_SCANS(IAdd, ADD, UNSIGNED),
    AMD_SCANS(FAdd, ADD, FLOAT),
    AMD_SCANS(FMin, MIN, FLOAT),
    AMD_SCANS(UMin, MIN, UNSIGNED),
    AMD_SCANS(SMin, MIN, SIGNED),
    AMD_SCANS(FMax, MAX, FLOAT),
    AMD_SCANS(UMax, MAX, UNSIGNED),
    AMD_SCANS(SMax, MAX, SIGNED),
    {0},
};

static const GroupOpcode amd_opcodes[] = {
    {AMD_shader_ballotSwizzleInvocationsAMD, "vp", GROUP_MOVE, expect_amd_swizzle,
     GROUP_AMD_FLOATS},
    {AMD_shader_ballotSwizzleInvocationsMaskedAMD, "vp", GROUP_MOVE, expect_amd_swizzle_masked,
     GROUP_AMD_FLOATS},
    {AMD_shader_ballotWriteInvocationAMD, "voa", GROUP_MOVE, expect_amd_write_invocation,
     GROUP_AMD_FLOATS | GROUP_NEEDS_UNIFORM},
    {AMD_shader_ballotMbcntAMD, "v", GROUP_OWN, expect_amd_mbcnt},
    {0},
};

static ValueType read_value(Loader *loader, const IdInfo *value, uint32_t registers[MAX_COMPONENTS])
{
    if (value->type->kind > SHADER_VECTOR)
        refuse_as_invalid(loader);
    if (loader->failed)
        return (ValueType){SCALAR_U32, 1};
    memcpy(registers, value->registers, scalars_in(value) * sizeof *registers);
    return (ValueType){value->type->scalar, scalars_in(value)};
}

static void read_group_operation(Loader *loader, uint32_t operation, GroupInstruction *group)
{
    static const ModeKind modes[] = {MODE_REDUCE, MODE_INCLUSIVE, MODE_EXCLUSIVE, MODE_CLUSTERED};
    if (operation >= SpvGroupOperationPartitionedReduceNV && group->expect == expect_scan) {
        operation -= SpvGroupOperationPartitionedReduceNV;
        group->flags |= GROUP_PARTITIONED;
        group->expect = expect_partitioned_scan;
    }
    if (operation < COUNT_OF(modes))
        group->mode.kind = modes[operation];
    else
        refuse_as_invalid(loader);
}

static void read_cluster(Loader *loader, const SpirvOp *op, unsigned word, GroupInstruction *group)
{
    if (group->flags & GROUP_PARTITIONED)
        read_value(loader, operand(loader, op, word), group->other);
    else if (group->form == GROUP_SCAN ? group->mode.kind == MODE_CLUSTERED : word < op->count)
        group->mode = (Mode){MODE_CLUSTERED, {(unsigned)constant_operand(loader, op, word)}};
}

static void read_pattern(Loader *loader, const IdInfo *value, GroupInstruction *group)
{
    uint32_t registers[MAX_COMPONENTS] = {0};
    read_value(loader, value, registers);
    for (unsigned i = 0; i < MAX_COMPONENTS; i++) {
        group->mode.number[i] = (unsigned)constant_in(loader, registers[i]);
        if (!is_constant(loader, registers[i]) ||
            group->mode.number[i] > (group->expect == expect_amd_swizzle ? 3 : 31))
            refuse(loader, "has a swizzle whose pattern is not constant, or is out of range");
    }
}

static void read_word(Loader *loader, const SpirvOp *op, char letter, unsigned word,
                      GroupInstruction *group)
{
    static OracleFunction *const swaps[] = {expect_quad_swap_horizontal, expect_quad_swap_vertical,
                                            expect_quad_swap_diagonal};
    switch (letter) {
    case 's':
        if (constant_operand(loader, op, word) != SpvScopeSubgroup)
            refuse(loader, "has a group operation whose scope is not Subgroup, as Vulkan requires");
        break;
    case 'g':
        read_group_operation(loader, spirv_word(op, word), group);
        break;
    case 'v':
        group->operand_type = read_value(loader, operand(loader, op, word), group->operands);
        break;
    case 'a':
        group->has_argument = true;
        group->argument = register_of(loader, operand(loader, op, word), 0);
        break;
    case 'o':
        group->has_other = true;
        read_value(loader, operand(loader, op, word), group->other);
        break;
    case 'c':
        read_cluster(loader, op, word, group);
        break;
    case 'p':
        read_pattern(loader, operand(loader, op, word), group);
        break;
    default:
        if (constant_operand(loader, op, word) < COUNT_OF(swaps))
            group->expect = swaps[constant_operand(loader, op, word)];
        else
            refuse_as_invalid(loader);
    }
}

static void decode_opcode(Loader *loader, const SpirvOp *op, const GroupOpcode *opcode,
                          unsigned word)
{
    Machine *machine = loader->machine;
    GroupInstruction *group = ARENA_NEW(loader->arena, GroupInstruction, 1);
    *group =
        (GroupInstruction){op->id, opcode->form, opcode->expect, opcode->flags, opcode->combiner};
    for (const char *letter = opcode->words; *letter; letter++)
        read_word(loader, op, *letter, word++, group);
    define_fresh_result(loader, op);
    group->type = read_value(loader, id_info(loader, op->id), group->results);
    Scalar *scalar = &group->operand_type.scalar;
    if (opcode->combiner && (opcode->kind != KIND_UNSIGNED || !scalar_is_integer(*scalar) ||
                             combiner_kind(opcode->combiner) == COMBINER_EXTREME))
        *scalar = scalar_of(opcode->kind, scalar_info[*scalar].bits);
    if (*scalar == SCALAR_COUNT)
        refuse_as_invalid(loader);
    emit(loader, (MicroOp){run_group, .detail = group});
    *ARENA_PUSH(loader->arena, loader->subgroup_operations,
                machine->interface.subgroup_operation_count) = op->id;
    machine->interface.uses_subgroups = machine->needs_rejoining = true;
}

static bool decode_from(Loader *loader, const SpirvOp *op, const GroupOpcode *table, uint32_t code,
                        unsigned word)
{
    while (table->words && table->code != code)
        table++;
    if (table->words)
        decode_opcode(loader, op, table, word);
    return table->words != NULL;
}

bool decode_group(Loader *loader, const SpirvOp *op)
{
    return decode_from(loader, op, core_opcodes, op->code, 3);
}

bool decode_amd_ballot(Loader *loader, const SpirvOp *op)
{
    return decode_from(loader, op, amd_opcodes, spirv_word(op, EXTENDED_OPCODE_WORD),
                       EXTENDED_OPERANDS_WORD);
}
