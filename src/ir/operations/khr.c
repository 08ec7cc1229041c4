#include "ir/operations/tables.h"

#define SCAN_CALL(Op, x) "subgroup${Mode}" Op "(" x "${cluster})"
#define SCAN(suffix, op, kind, identity, takes, code, ...)                                         \
    {op,                                                                                           \
     {code, NEEDS(ARITHMETIC)},                                                                    \
     expect_scan,                                                                                  \
     takes,                                                                                        \
     .modes = SCAN_MODES | MODE_BIT(MODE_CLUSTERED),                                               \
     .combiner = COMBINE_##suffix,                                                                 \
     .data = DATA_COMBINED},

static const Operation rows[] = {COMBINER_TABLE(SCAN)};

const Family khr_family = {"khr", "OpGroupNonUniform reductions and scans", FAMILY_ROWS(rows),
                           .all_fields = true};
