#include "ir/operations/tables.h"

#define SCAN(op, Op, how, takes)                                                                   \
    {                                                                                              \
        op,                                                                                        \
            {"subgroupPartitioned${Mode}" Op "NV(${x}, subgroupPartitionNV(${a}))",                \
             NEEDS(PARTITIONED)},                                                                  \
            expect_partitioned_scan, takes, .modes = SCAN_MODES, .combiner = (how),                \
                                            .data = DATA_COMBINED, .argument = ARGUMENT_KEY        \
    }

static const Operation rows[] = {
    {"partition",
     {"subgroupPartitionNV(${x})", NEEDS(PARTITIONED)},
     expect_partition,
     ANY_SCALAR,
     .data = DATA_FEW_VALUES,
     .result = RESULT_BALLOT,
     .partial = true},
    EACH_COMBINER(SCAN),
};

const Family partition_family = {"partition", "SPV_NV_shader_subgroup_partitioned",
                                 FAMILY_ROWS(rows)};
