/* HLSL's wave intrinsics. Each translation is the one in DXC's "HLSL to SPIR-V Feature Mapping
 * Manual", with any other that means the same after a bar. */
#include "ir/operations/tables.h"

/* shaders/frame.hlsl needs a broadcast to tell one wave from another. */
#define WAVE(op, code, features, becomes, expect, ...)                                             \
    {                                                                                              \
        op, {code, NEEDS(BALLOT) | (features)}, expect, .translation = (becomes), __VA_ARGS__      \
    }

#define QUERY(op, code, becomes, expect, gives)                                                    \
    WAVE(op, code, 0, becomes, expect, .data = DATA_NONE, .result = (gives))

#define ON_BOOL(op, code, features, becomes, expect, ...)                                          \
    WAVE(op, code, features, becomes, expect, .scalars = BOOLS, .only_width = 1, __VA_ARGS__)

#define COMBINES(op, code, features, becomes, expect, how, takes, ...)                             \
    WAVE(op, code, NEEDS(ARITHMETIC) | (features), becomes, expect, .combiner = (how),             \
         .scalars = HLSL_SCALARS & (takes), .data = DATA_COMBINED, __VA_ARGS__)

#define ACTIVE(op, Op, instruction, how, takes)                                                    \
    COMBINES(op, "WaveActive" Op "(${x})", 0, instruction " Reduce", expect_wave_active, how,      \
             takes, )

#define PREFIX(op, Op, instruction, how)                                                           \
    COMBINES("prefix-" op, "WavePrefix" Op "(${x})", 0, instruction " ExclusiveScan",              \
             expect_wave_prefix, how, NUMBERS, )

#define LOWERED(arguments, section)                                                                \
    .lowered = {"${function}(" arguments ")", NEEDS(BALLOT) | NEEDS(SHUFFLE),                      \
                "wave_lowered.hlsl#" section}
#define LOWERED_BY_KEY(section) .argument = ARGUMENT_KEY, LOWERED("${x}, ${a}, " OWN_LANE, section)

#define MULTI_PREFIX(op, Op, instruction, how, takes)                                              \
    COMBINES("multi-prefix-" op, "WaveMultiPrefix" Op "(${x}, WaveMatch(${a}))",                   \
             NEEDS(PARTITIONED), instruction " PartitionedExclusiveScan",                          \
             expect_wave_multi_prefix, how, takes, LOWERED_BY_KEY("multi-prefix"))

#define MOVES(op, code, features, becomes, expect, ...)                                            \
    WAVE(op, code, features, becomes, expect, .scalars = HLSL_SCALARS, __VA_ARGS__)

#define QUAD(op, code, becomes, expect, ...)                                                       \
    MOVES("quad-" op, code, NEEDS(QUAD), becomes, expect, .least_size = 4, __VA_ARGS__)

static const Operation rows[] = {
    QUERY("lane-count", "WaveGetLaneCount()", "SubgroupSize", expect_subgroup_size, RESULT_UINT),
    QUERY("lane-index", "WaveGetLaneIndex()", "SubgroupLocalInvocationId", expect_lane_id,
          RESULT_UINT),
    QUERY("is-first-lane", "WaveIsFirstLane()", "Elect", expect_elect, RESULT_BOOL),

    ON_BOOL("all-true", "WaveActiveAllTrue(${x})", NEEDS(VOTE), "All", expect_all,
            .data = DATA_NEARLY_EQUAL, .open = OPEN_WHILE_TRUE, .result = RESULT_BOOL),
    ON_BOOL("any-true", "WaveActiveAnyTrue(${x})", NEEDS(VOTE), "Any", expect_any,
            .data = DATA_NEARLY_EQUAL, .open = OPEN_WHILE_FALSE, .result = RESULT_BOOL),
    ON_BOOL("ballot", "WaveActiveBallot(${x})", 0, "Ballot", expect_ballot,
            .result = RESULT_BALLOT),
    ON_BOOL("count-bits", "WaveActiveCountBits(${x})", 0, "BallotBitCount Reduce",
            expect_wave_count_bits, .result = RESULT_UINT),
    WAVE("all-equal", "WaveActiveAllEqual(${x})", NEEDS(VOTE), "AllEqual", expect_wave_all_equal,
         .scalars = HLSL_SCALARS, .data = DATA_NEARLY_EQUAL, .result = RESULT_BOOLS),

    ACTIVE("sum", "Sum", "${I}Add", COMBINE_ADD, NUMBERS),
    ACTIVE("product", "Product", "${I}Mul", COMBINE_MUL, NUMBERS),
    ACTIVE("min", "Min", "${S}Min", COMBINE_MIN, NUMBERS),
    ACTIVE("max", "Max", "${S}Max", COMBINE_MAX, NUMBERS),
    ACTIVE("bit-and", "BitAnd", "BitwiseAnd", COMBINE_AND, INTEGERS),
    ACTIVE("bit-or", "BitOr", "BitwiseOr", COMBINE_OR, INTEGERS),
    ACTIVE("bit-xor", "BitXor", "BitwiseXor", COMBINE_XOR, INTEGERS),

    PREFIX("sum", "Sum", "${I}Add", COMBINE_ADD),
    PREFIX("product", "Product", "${I}Mul", COMBINE_MUL),
    ON_BOOL("prefix-count-bits", "WavePrefixCountBits(${x})", 0, "BallotBitCount ExclusiveScan",
            expect_wave_prefix_count_bits, .result = RESULT_UINT),

    MOVES("read-lane-first", "WaveReadLaneFirst(${x})", 0, "BroadcastFirst",
          expect_broadcast_first, ),
    MOVES("read-lane-at", "WaveReadLaneAt(${x}, ${a})", NEEDS(SHUFFLE), "Shuffle|Broadcast",
          expect_shuffle, .modes = INDEX_MODES, .argument = ARGUMENT_SAME_LANE, FROM("${a}")),
    /* The lane may differ between invocations, and a Broadcast then won't do. */
    MOVES("read-lane-at-varying", "WaveReadLaneAt(${x}, ${a})", NEEDS(SHUFFLE), "Shuffle",
          expect_shuffle, .argument = ARGUMENT_LANE, FROM("${a}")),
    QUAD("read-across-x", "QuadReadAcrossX(${x})", "QuadSwap 0", expect_quad_swap_horizontal,
         FROM(OWN_LANE " ^ 1u")),
    QUAD("read-across-y", "QuadReadAcrossY(${x})", "QuadSwap 1", expect_quad_swap_vertical,
         FROM(OWN_LANE " ^ 2u")),
    QUAD("read-across-diagonal", "QuadReadAcrossDiagonal(${x})", "QuadSwap 2",
         expect_quad_swap_diagonal, FROM(OWN_LANE " ^ 3u")),
    /* A variable lane needs SPIR-V 1.5, at which glslang 12 makes no valid module of HLSL. */
    QUAD("read-lane-at", "QuadReadLaneAt(${x}, ${a})", "QuadBroadcast", expect_quad_broadcast,
         FROM_QUAD_LANE, .modes = MODE_BIT(MODE_CONSTANT), .argument = ARGUMENT_QUAD_LANE),

    WAVE("match", "WaveMatch(${x})", NEEDS(PARTITIONED), "Partition", expect_partition,
         .scalars = HLSL_SCALARS, .data = DATA_FEW_VALUES, .result = RESULT_BALLOT, .partial = true,
         LOWERED("${x}", "match")),
    MULTI_PREFIX("sum", "Sum", "${I}Add", COMBINE_ADD, NUMBERS),
    MULTI_PREFIX("product", "Product", "${I}Mul", COMBINE_MUL, NUMBERS),
    MULTI_PREFIX("bit-and", "BitAnd", "BitwiseAnd", COMBINE_AND, INTEGERS),
    MULTI_PREFIX("bit-or", "BitOr", "BitwiseOr", COMBINE_OR, INTEGERS),
    MULTI_PREFIX("bit-xor", "BitXor", "BitwiseXor", COMBINE_XOR, INTEGERS),
    ON_BOOL("multi-prefix-count-bits", "WaveMultiPrefixCountBits(${x}, WaveMatch(${a}))",
            NEEDS(PARTITIONED), "BallotBitCount|IAdd PartitionedExclusiveScan",
            expect_wave_multi_prefix_count_bits, LOWERED_BY_KEY("multi-prefix-count-bits"),
            .result = RESULT_UINT),
};

const Family hlsl_family = {"hlsl", "HLSL's wave intrinsics, judged by HLSL's meaning",
                            FAMILY_ROWS(rows), .language = LANGUAGE_HLSL};
