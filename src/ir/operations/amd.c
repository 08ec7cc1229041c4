#include "ir/operations/tables.h"

#define SCAN(op, Op, how, whole, ...)                                                              \
    {                                                                                              \
        op,                                                                                        \
            {"${function}(${subgroup}, ${group_operation}, ${x})", NEEDS(AMD_BALLOT),              \
             "amd.glsl#group", true},                                                              \
            expect_amd_scan, NUMBERS,                                                              \
            .modes = SCAN_MODES, .combiner = (how), .data = DATA_COMBINED,                         \
            .lowered = {"subgroup${Mode}" Op "(${x})", NEEDS(ARITHMETIC)},                         \
            .opcodes = {__VA_ARGS__}, .whole_subgroups = (whole)                                   \
    }

static const Operation rows[] = {
    SCAN("add", "Add", COMBINE_ADD, true, AMD_ADD),
    SCAN("min", "Min", COMBINE_MIN, true, AMD_MIN),
    SCAN("max", "Max", COMBINE_MAX, true, AMD_MAX),
    SCAN("add-nonuniform", "Add", COMBINE_ADD, false, AMD_ADD_NONUNIFORM),
    SCAN("min-nonuniform", "Min", COMBINE_MIN, false, AMD_MIN_NONUNIFORM),
    SCAN("max-nonuniform", "Max", COMBINE_MAX, false, AMD_MAX_NONUNIFORM),
    {"swizzle",
     {"${function}(${x}, uvec4(${numbers}))", NEEDS(AMD_BALLOT), "amd.glsl#swizzle"},
     expect_amd_swizzle,
     NUMBERS,
     .modes = MODE_BIT(MODE_PATTERN),
     .lowered = {"${function}(${x}, uvec4(${numbers}))", NEEDS(SHUFFLE) | NEEDS(BALLOT),
                 "amd_lowered.glsl#swizzle"},
     .least_size = 4},
    {"swizzle-masked",
     {"${function}(${x}, uvec3(${numbers}))", NEEDS(AMD_BALLOT), "amd.glsl#swizzle-masked"},
     expect_amd_swizzle_masked,
     NUMBERS,
     .modes = MODE_BIT(MODE_MASKS),
     .lowered = {"${function}(${x}, uvec3(${numbers}))", NEEDS(SHUFFLE) | NEEDS(BALLOT),
                 "amd_lowered.glsl#swizzle-masked"},
     .partial = true},
    {"write-invocation",
     {"${function}(${x}, ${y}, ${a})", NEEDS(AMD_BALLOT), "amd.glsl#write-invocation"},
     expect_amd_write_invocation,
     NUMBERS,
     .modes = INDEX_MODES,
     .argument = ARGUMENT_SAME_LANE,
     .lowered = {"${function}(${x}, ${y}, ${a})", NEEDS(BALLOT),
                 "amd_lowered.glsl#write-invocation"},
     .takes_other = true},
    {"mbcnt",
     {"mbcntAMD(${x})", NEEDS(AMD_BALLOT), "amd.glsl#mbcnt"},
     expect_amd_mbcnt,
     SCALAR_BIT(SCALAR_U64),
     1,
     MODE_BIT(MODE_EXCLUSIVE),
     .data = DATA_BALLOT,
     .result = RESULT_UINT,
     .lowered = {"mbcntLowered(${x})", NEEDS(BALLOT), "amd_lowered.glsl#mbcnt"},
     .partial = true},
};

const Family amd_family = {"amd", "SPV_AMD_shader_ballot", FAMILY_ROWS(rows), .all_fields = true};
