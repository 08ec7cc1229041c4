#include "ir/operations/tables.h"

#define VOTE(op, code, feature, expect, while_open)                                                \
    {                                                                                              \
        op, {code, NEEDS(feature)}, expect, BOOLS, 1, .data = DATA_NEARLY_EQUAL,                   \
                                                      .result = RESULT_BOOL, .open = (while_open)  \
    }

static const Operation rows[] = {
    VOTE("all", "subgroupAll(${x})", VOTE, expect_all, OPEN_WHILE_TRUE),
    VOTE("any", "subgroupAny(${x})", VOTE, expect_any, OPEN_WHILE_FALSE),
    {"all-equal",
     {"subgroupAllEqual(${x})", NEEDS(VOTE)},
     expect_all_equal,
     ANY_SCALAR,
     .data = DATA_NEARLY_EQUAL,
     .result = RESULT_BOOL},
    {"elect",
     {"subgroupElect()", NEEDS(BASIC)},
     expect_elect,
     .data = DATA_NONE,
     .result = RESULT_BOOL},
    VOTE("all-legacy", "allInvocationsARB(${x})", EXT_VOTE, expect_all, OPEN_WHILE_TRUE),
    VOTE("any-legacy", "anyInvocationARB(${x})", EXT_VOTE, expect_any, OPEN_WHILE_FALSE),
    VOTE("all-equal-legacy", "allInvocationsEqualARB(${x})", EXT_VOTE, expect_all_equal,
         OPEN_NEVER),
};

const Family vote_family = {"vote", "Votes and elect; `-legacy` is SPV_KHR_subgroup_vote",
                            FAMILY_ROWS(rows)};
