/* The families that the files in this folder define. */
#pragma once

#include "ir/operation.h"
#include "oracle/operations/oracles.h"

extern const Family khr_family, amd_family, vote_family, ballot_family, shuffle_family, quad_family,
    rotate_family, partition_family, builtin_family, workgroup_family, queue_family, atomic_family,
    hlsl_family;

#define FAMILY_ROWS(rows) .operations = (rows), .operation_count = COUNT_OF(rows)

/* The opcodes that SPV_AMD_shader_ballot gives each operator: signed, unsigned, float. */
#define AMD_ADD 264, 264, 265
#define AMD_MIN 268, 267, 266
#define AMD_MAX 271, 270, 269
#define AMD_ADD_NONUNIFORM 5000, 5000, 5001
#define AMD_MIN_NONUNIFORM 5004, 5003, 5002
#define AMD_MAX_NONUNIFORM 5007, 5006, 5005
