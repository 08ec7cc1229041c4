#include "ir/operations/tables.h"

/* A lane's part: its subgroup's scan and total, and whether it speaks for the subgroup. */
#define PART(scan, total) "${function}_part(" scan ", " total ", subgroupElect())"
#define KHR_PART(Op) PART("subgroup${Mode}" Op "(${x})", "subgroup" Op "(${x})")
#define AMD_PART                                                                                   \
    PART("${function}(${subgroup}, ${group_operation}, ${x})",                                     \
         "${function}(${subgroup}, ${reduce}, ${x})")

#define HELPERS "workgroup.glsl#present workgroup.glsl#totals workgroup.glsl#combine"
#define COMBINE(part) "${function}_combine(" part ", ${group_operation})"

/* In uniform flow the barriers stand at the site. Elsewhere they must wait until after the flow. */
#define UNIFORM(part, needs, helper)                                                               \
    {                                                                                              \
        COMBINE(part), NEEDS(BALLOT) | (needs), helper HELPERS                                     \
    }
#define NONUNIFORM(part, needs, helper)                                                            \
    {                                                                                              \
        COMBINE("${part}"), NEEDS(BALLOT) | (needs), helper HELPERS, .begin = (part)               \
    }

#define ROW(op, how, ...)                                                                          \
    {                                                                                              \
        op, .scalars = NUMBERS, .only_width = 1, .modes = SCAN_MODES, .combiner = (how),           \
            .data = DATA_COMBINED, .kind = OPERATION_WORKGROUP, __VA_ARGS__                        \
    }
#define KHR(op, Op, how, FORM)                                                                     \
    ROW(op, how, .oracle = expect_workgroup_scan,                                                  \
        .spelling = FORM(KHR_PART(Op), NEEDS(ARITHMETIC), ""))
#define AMD(op, Op, how, FORM, whole, ...)                                                         \
    ROW(op, how, .oracle = expect_amd_workgroup_scan,                                              \
        .spelling = FORM(AMD_PART, NEEDS(AMD_BALLOT), "amd.glsl#group "),                          \
        .lowered = FORM(KHR_PART(Op), NEEDS(ARITHMETIC), ""), .whole_subgroups = (whole),          \
        .opcodes = {__VA_ARGS__})

static const Operation rows[] = {
    KHR("add", "Add", COMBINE_ADD, UNIFORM),
    KHR("min", "Min", COMBINE_MIN, UNIFORM),
    KHR("max", "Max", COMBINE_MAX, UNIFORM),
    KHR("add-nonuniform", "Add", COMBINE_ADD, NONUNIFORM),
    KHR("min-nonuniform", "Min", COMBINE_MIN, NONUNIFORM),
    KHR("max-nonuniform", "Max", COMBINE_MAX, NONUNIFORM),
    AMD("amd-add", "Add", COMBINE_ADD, UNIFORM, true, AMD_ADD),
    AMD("amd-min", "Min", COMBINE_MIN, UNIFORM, true, AMD_MIN),
    AMD("amd-max", "Max", COMBINE_MAX, UNIFORM, true, AMD_MAX),
    AMD("amd-add-nonuniform", "Add", COMBINE_ADD, NONUNIFORM, false, AMD_ADD_NONUNIFORM),
    AMD("amd-min-nonuniform", "Min", COMBINE_MIN, NONUNIFORM, false, AMD_MIN_NONUNIFORM),
    AMD("amd-max-nonuniform", "Max", COMBINE_MAX, NONUNIFORM, false, AMD_MAX_NONUNIFORM),
};

const Family workgroup_family = {"workgroup",
                                 "Reductions and scans over a workgroup, built from subgroup ones",
                                 FAMILY_ROWS(rows)};
