#include "ir/operations/tables.h"

#define SCAN_CALL(Op, x) "subgroupPartitioned${Mode}" Op "NV(" x ", subgroupPartitionNV(${a}))"
#define SCAN(suffix, op, kind, identity, takes, code, ...)                                         \
    {op,                                                                                           \
     {code, NEEDS(PARTITIONED)},                                                                   \
     expect_partitioned_scan,                                                                      \
     takes,                                                                                        \
     .modes = SCAN_MODES,                                                                          \
     .combiner = COMBINE_##suffix,                                                                 \
     .data = DATA_COMBINED,                                                                        \
     .argument = ARGUMENT_KEY},

static const Operation rows[] = {{"partition",
                                  {"subgroupPartitionNV(${x})", NEEDS(PARTITIONED)},
                                  expect_partition,
                                  ANY_SCALAR,
                                  .data = DATA_FEW_VALUES,
                                  .result = RESULT_BALLOT,
                                  .partial = true},
                                 COMBINER_TABLE(SCAN)};

const Family partition_family = {"partition", "SPV_NV_shader_subgroup_partitioned",
                                 FAMILY_ROWS(rows)};
