#include "suite/operations/families.h"

#define SCAN(op, Op, how, whole, ...)                                                              \
    {                                                                                              \
        op,                                                                                        \
            {"${function}(3u, ${group_operation}, ${x})", NEEDS(AMD_BALLOT), "amd.glsl#group",     \
             true},                                                                                \
            expect_amd_scan, NUMBERS,                                                              \
            .modes = SCAN_MODES, .combiner = (how), .data = DATA_COMBINED,                         \
            .lowered = {"subgroup${Mode}" Op "(${x})", NEEDS(ARITHMETIC)},                         \
            .opcodes = {__VA_ARGS__}, .whole_subgroups = (whole)                                   \
    }

static const Operation rows[] = {
    SCAN("add", "Add", COMBINE_ADD, true, 264, 264, 265),
    SCAN("min", "Min", COMBINE_MIN, true, 268, 267, 266),
    SCAN("max", "Max", COMBINE_MAX, true, 271, 270, 269),
    SCAN("add-nonuniform", "Add", COMBINE_ADD, false, 5000, 5000, 5001),
    SCAN("min-nonuniform", "Min", COMBINE_MIN, false, 5004, 5003, 5002),
    SCAN("max-nonuniform", "Max", COMBINE_MAX, false, 5007, 5006, 5005),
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
