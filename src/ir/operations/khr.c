#include "ir/operations/tables.h"

#define SCAN(op, Op, how, takes)                                                                   \
    {                                                                                              \
        op, {"subgroup${Mode}" Op "(${x}${cluster})", NEEDS(ARITHMETIC)}, expect_scan, takes,      \
            .modes = SCAN_MODES | MODE_BIT(MODE_CLUSTERED), .combiner = (how),                     \
            .data = DATA_COMBINED                                                                  \
    }

static const Operation rows[] = {EACH_COMBINER(SCAN)};

const Family khr_family = {"khr", "OpGroupNonUniform reductions and scans", FAMILY_ROWS(rows),
                           .all_fields = true};
