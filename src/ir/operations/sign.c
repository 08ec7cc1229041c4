/* Minima and maxima whose opcode has the other signedness than their type. GLSL never pairs them
 * so, but translators that keep every integer in one type do. OpGroupNonUniformUMin and UMax demand
 * an unsigned type (SPIR-V 3.3.24), so they have no row. */
#include "ir/operations/tables.h"

#define ROW(op, section, needs, expect, takes, how, opcode, takes_modes, split)                    \
    {                                                                                              \
        op,                                                                                        \
            {"${function}(${subgroup}, ${group_operation}, ${x}${cluster})", needs, section,       \
             split},                                                                               \
            expect, takes, .modes = (takes_modes), .combiner = (how), .data = DATA_COMBINED,       \
                           .opcodes = {[KIND_SIGNED] = (opcode), [KIND_UNSIGNED] = (opcode)},      \
                           .other_sign = true                                                      \
    }
#define KHR(op, how, opcode)                                                                       \
    ROW(op, "sign.glsl#scan", NEEDS(ARITHMETIC), expect_other_sign_scan, UNSIGNED_INTEGERS, how,   \
        opcode, SCAN_MODES | MODE_BIT(MODE_CLUSTERED), false)
#define AMD(op, takes, how, opcode)                                                                \
    ROW("amd-" op, "amd.glsl#group", NEEDS(AMD_BALLOT), expect_other_sign_amd_scan, takes, how,    \
        opcode, SCAN_MODES, true)

static const Operation rows[] = {
    KHR("smin", COMBINE_MIN, SpvOpGroupNonUniformSMin),
    KHR("smax", COMBINE_MAX, SpvOpGroupNonUniformSMax),
    AMD("smin", UNSIGNED_INTEGERS, COMBINE_MIN, SpvOpGroupSMinNonUniformAMD),
    AMD("smax", UNSIGNED_INTEGERS, COMBINE_MAX, SpvOpGroupSMaxNonUniformAMD),
    AMD("umin", SIGNED_INTEGERS, COMBINE_MIN, SpvOpGroupUMinNonUniformAMD),
    AMD("umax", SIGNED_INTEGERS, COMBINE_MAX, SpvOpGroupUMaxNonUniformAMD),
};

const Family sign_family = {"sign", "Signed minima and maxima of unsigned types, and the reverse",
                            FAMILY_ROWS(rows)};
