/* The families that the files in this folder define. */
#pragma once

#include "base/spirv.h"
#include "ir/operation.h"
#include "oracle/operations/oracles.h"

extern const Family khr_family, amd_family, vote_family, ballot_family, shuffle_family, quad_family,
    rotate_family, partition_family, builtin_family, workgroup_family, queue_family, atomic_family,
    hlsl_family, sign_family;

#define FAMILY_ROWS(rows) .operations = (rows), .operation_count = COUNT_OF(rows)

#define OWN_LANE "gl_SubgroupInvocationID"
#define FROM(lane) .source = (lane), .partial = true
#define FROM_QUAD_LANE FROM("(" OWN_LANE " & ~3u) + ${a}")

/* The opcodes that SPV_AMD_shader_ballot gives each operator. */
#define GROUP_OPCODES(on_signed, on_unsigned, on_float)                                            \
    [KIND_SIGNED] = (on_signed), [KIND_UNSIGNED] = (on_unsigned), [KIND_FLOAT] = (on_float)
#define AMD_ADD GROUP_OPCODES(SpvOpGroupIAdd, SpvOpGroupIAdd, SpvOpGroupFAdd)
#define AMD_MIN GROUP_OPCODES(SpvOpGroupSMin, SpvOpGroupUMin, SpvOpGroupFMin)
#define AMD_MAX GROUP_OPCODES(SpvOpGroupSMax, SpvOpGroupUMax, SpvOpGroupFMax)
#define AMD_ADD_NONUNIFORM                                                                         \
    GROUP_OPCODES(SpvOpGroupIAddNonUniformAMD, SpvOpGroupIAddNonUniformAMD,                        \
                  SpvOpGroupFAddNonUniformAMD)
#define AMD_MIN_NONUNIFORM                                                                         \
    GROUP_OPCODES(SpvOpGroupSMinNonUniformAMD, SpvOpGroupUMinNonUniformAMD,                        \
                  SpvOpGroupFMinNonUniformAMD)
#define AMD_MAX_NONUNIFORM                                                                         \
    GROUP_OPCODES(SpvOpGroupSMaxNonUniformAMD, SpvOpGroupUMaxNonUniformAMD,                        \
                  SpvOpGroupFMaxNonUniformAMD)
