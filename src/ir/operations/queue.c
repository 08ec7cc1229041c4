#include "ir/operations/tables.h"

#define ROW(op, expect, does, opcode, ...)                                                         \
    {                                                                                              \
        op, .oracle = (expect), .combiner = COMBINE_ADD, .data = DATA_NONE,                        \
            .opcodes = {[KIND_UNSIGNED] = (opcode)}, .kind = OPERATION_QUEUE, .access = (does),    \
            __VA_ARGS__                                                                            \
    }

/* `slot` puts a lane's rank together with the counter as the elected lane found it. */
#define ELECTED(slot, rank, needs, helper)                                                         \
    {                                                                                              \
        "${cell}_" slot "(${address}, " rank ")", NEEDS(BALLOT) | (needs),                         \
            helper "atomic.glsl#binary queue.glsl#reserve queue.glsl#" slot                        \
    }
#define BY_BALLOT(slot)                                                                            \
    .branches = true,                                                                              \
    .spelling = ELECTED(slot, "subgroupBallotExclusiveBitCount(subgroupBallot(true))", 0, "")
#define BY_MBCNT(slot)                                                                             \
    .branches = true,                                                                              \
    .spelling =                                                                                    \
        ELECTED(slot, "mbcntAMD(packUint2x32(subgroupBallot(true).xy))",                           \
                NEEDS(AMD_BALLOT) | NEEDS(INT64) | NEEDS(EXTENDED_TYPES), "amd.glsl#mbcnt "),      \
    .lowered = ELECTED(slot, "lanesBelow()", 0, "queue.glsl#lanes-below ")
#define BY_ATOMIC(adjustment)                                                                      \
    .spelling = {"(${function}(${cell}(${address}), ${scope}, 0, 1u)" adjustment ")", 0,           \
                 "atomic.glsl#binary"}

static const Operation rows[] = {
    ROW("append-ballot", expect_appended_slots, access_increment, SpvOpAtomicIAdd,
        BY_BALLOT("append")),
    ROW("append-mbcnt", expect_appended_slots, access_increment, SpvOpAtomicIAdd,
        BY_MBCNT("append")),
    ROW("append-atomic", expect_atomic, access_increment, SpvOpAtomicIAdd, BY_ATOMIC("")),
    ROW("consume-ballot", expect_consumed_slots, access_consume, SpvOpAtomicISub,
        BY_BALLOT("consume")),
    ROW("consume-mbcnt", expect_consumed_slots, access_consume, SpvOpAtomicISub,
        BY_MBCNT("consume")),
    ROW("consume-atomic", expect_atomic, access_consume, SpvOpAtomicISub, BY_ATOMIC(" - 1u")),
};

const Family queue_family = {"queue", "Append and consume on a counter", FAMILY_ROWS(rows)};
