#include "ir/operations/tables.h"

#define READS_BALLOT(op, code, expect, ...)                                                        \
    {                                                                                              \
        op, {code, NEEDS(BALLOT), "ballot.glsl#settled"}, expect, SCALAR_BIT(SCALAR_U32), 4,       \
            .data = DATA_BALLOT, __VA_ARGS__                                                       \
    }

static const Operation rows[] = {
    {"ballot",
     {"subgroupBallot(${x})", NEEDS(BALLOT)},
     expect_ballot,
     BOOLS,
     1,
     .result = RESULT_BALLOT},
    {"inverse",
     {"subgroupInverseBallot(${x})", NEEDS(BALLOT)},
     expect_inverse_ballot,
     SCALAR_BIT(SCALAR_U32),
     4,
     .data = DATA_SAME_BALLOT,
     .result = RESULT_BOOL},
    READS_BALLOT("bit-extract", "subgroupBallotBitExtract(settled(${x}), ${a})", expect_bit_extract,
                 .modes = INDEX_MODES, .argument = ARGUMENT_LANE, .result = RESULT_BOOL),
    READS_BALLOT("bit-count", "subgroupBallot${Mode}BitCount(settled(${x}))", expect_bit_count,
                 .modes = SCAN_MODES, .result = RESULT_UINT),
    READS_BALLOT("find-lsb", "subgroupBallotFindLSB(settled(${x}))", expect_find_lsb,
                 .result = RESULT_UINT, .partial = true),
    READS_BALLOT("find-msb", "subgroupBallotFindMSB(settled(${x}))", expect_find_msb,
                 .result = RESULT_UINT, .partial = true),
    {"broadcast",
     {"subgroupBroadcast(${x}, ${a})", NEEDS(BALLOT)},
     expect_broadcast,
     ANY_SCALAR,
     .modes = INDEX_MODES,
     .argument = ARGUMENT_SAME_LANE,
     .dynamic_needs = NEEDS(DYNAMIC_BROADCAST),
     FROM("${a}")},
    {"broadcast-first",
     {"subgroupBroadcastFirst(${x})", NEEDS(BALLOT)},
     expect_broadcast_first,
     .scalars = ANY_SCALAR},
    {"ballot-legacy",
     {"ballotKHR(${x})", NEEDS(EXT_BALLOT), "ballot.glsl#legacy"},
     expect_ballot,
     BOOLS,
     1,
     .result = RESULT_BALLOT},
    {"broadcast-legacy",
     {"readInvocationARB(${x}, ${a})", NEEDS(EXT_BALLOT)},
     expect_broadcast,
     WORDS,
     .modes = INDEX_MODES,
     .argument = ARGUMENT_SAME_LANE,
     FROM("${a}")},
    {"broadcast-first-legacy",
     {"readFirstInvocationARB(${x})", NEEDS(EXT_BALLOT)},
     expect_broadcast_first,
     .scalars = WORDS},
};

const Family ballot_family = {
    "ballot", "Ballots and broadcasts; `-legacy` is SPV_KHR_shader_ballot", FAMILY_ROWS(rows)};
