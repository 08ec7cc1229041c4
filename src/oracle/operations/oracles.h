/* Every oracle function that an operation's table row can name. */
#pragma once

#include "oracle/tangle.h"

/* scan.c */
OracleFunction expect_scan, expect_amd_scan, expect_partitioned_scan, expect_workgroup_scan,
    expect_amd_workgroup_scan, expect_other_sign_scan, expect_other_sign_amd_scan;
/* Whether a workgroup scan in subgroup `own` takes in the operands of subgroup `other`. */
bool workgroup_scan_includes(Mode mode, unsigned own, unsigned other);

/* atomic.c */
OracleFunction expect_atomic, expect_appended_slots, expect_consumed_slots;
/* In place of a slot, from a lane that didn't rejoin the elected one. No counter comes near it. */
enum { QUEUE_NOT_REJOINED = 0x40000000 };

/* movement.c */
OracleFunction expect_broadcast, expect_broadcast_first, expect_shuffle, expect_shuffle_xor,
    expect_shuffle_up, expect_shuffle_down, expect_quad_broadcast, expect_quad_swap_horizontal,
    expect_quad_swap_vertical, expect_quad_swap_diagonal, expect_rotate, expect_amd_swizzle,
    expect_amd_swizzle_masked, expect_amd_write_invocation;

/* vote.c */
OracleFunction expect_elect, expect_all, expect_any, expect_all_equal, expect_partition;

/* ballot.c */
OracleFunction expect_ballot, expect_inverse_ballot, expect_bit_extract, expect_bit_count,
    expect_find_lsb, expect_find_msb, expect_amd_mbcnt;

/* builtin.c */
OracleFunction expect_subgroup_size, expect_lane_id, expect_subgroup_id, expect_subgroup_count,
    expect_active_lanes, expect_eq_mask, expect_ge_mask, expect_gt_mask, expect_le_mask,
    expect_lt_mask;

/* hlsl.c */
OracleFunction expect_wave_active, expect_wave_prefix, expect_wave_multi_prefix,
    expect_wave_count_bits, expect_wave_prefix_count_bits, expect_wave_multi_prefix_count_bits,
    expect_wave_all_equal;

/* consumer.c: these rewrite what another function has expected. */
OracleFunction consume_subtract, consume_reverse_subtract, consume_shift, consume_reverse_shift,
    consume_less, consume_reverse_less, consume_multiply24, consume_add_constant,
    consume_inclusive_add;
