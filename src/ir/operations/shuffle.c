/* The shuffle, quad and rotate families. */
#include "ir/operations/tables.h"

#define MOVES(op, code, feature, expect, ...)                                                      \
    {                                                                                              \
        op, {code, NEEDS(feature)}, expect, ANY_SCALAR, __VA_ARGS__                                \
    }

static const Operation shuffles[] = {
    MOVES("index", "subgroupShuffle(${x}, ${a})", SHUFFLE, expect_shuffle, FROM("${a}"),
          .modes = INDEX_MODES, .argument = ARGUMENT_LANE),
    MOVES("xor", "subgroupShuffleXor(${x}, ${a})", SHUFFLE, expect_shuffle_xor,
          FROM(OWN_LANE " ^ ${a}"), .modes = INDEX_MODES, .argument = ARGUMENT_XOR_MASK),
    MOVES("up", "subgroupShuffleUp(${x}, ${a})", SHUFFLE_RELATIVE, expect_shuffle_up,
          FROM(OWN_LANE " - ${a}"), .modes = INDEX_MODES, .argument = ARGUMENT_DISTANCE),
    MOVES("down", "subgroupShuffleDown(${x}, ${a})", SHUFFLE_RELATIVE, expect_shuffle_down,
          FROM(OWN_LANE " + ${a}"), .modes = INDEX_MODES, .argument = ARGUMENT_DISTANCE),
};

const Family shuffle_family = {"shuffle", "Shuffles by index, xor mask and distance",
                               FAMILY_ROWS(shuffles)};

static const Operation quads[] = {
    MOVES("broadcast", "subgroupQuadBroadcast(${x}, ${a})", QUAD, expect_quad_broadcast,
          FROM_QUAD_LANE, .modes = INDEX_MODES, .argument = ARGUMENT_QUAD_LANE,
          .dynamic_needs = NEEDS(DYNAMIC_BROADCAST), .least_size = 4),
    MOVES("swap-horizontal", "subgroupQuadSwapHorizontal(${x})", QUAD, expect_quad_swap_horizontal,
          FROM(OWN_LANE " ^ 1u"), .least_size = 4),
    MOVES("swap-vertical", "subgroupQuadSwapVertical(${x})", QUAD, expect_quad_swap_vertical,
          FROM(OWN_LANE " ^ 2u"), .least_size = 4),
    MOVES("swap-diagonal", "subgroupQuadSwapDiagonal(${x})", QUAD, expect_quad_swap_diagonal,
          FROM(OWN_LANE " ^ 3u"), .least_size = 4),
};

const Family quad_family = {"quad", "Broadcasts and swaps within four lanes", FAMILY_ROWS(quads)};

#define ROTATED OWN_LANE " / ${span} * ${span} + (" OWN_LANE " + ${a}) % ${span}"
#define ROTATES(op, code, needs, section, ...)                                                     \
    {                                                                                              \
        op, {code, needs, "rotate.glsl#" section}, expect_rotate, ANY_SCALAR, FROM(ROTATED),       \
            __VA_ARGS__                                                                            \
    }

static const Operation rotations[] = {
    ROTATES("plain", "${function}(${subgroup}, ${x}, ${a})", NEEDS(ROTATE), "plain",
            .modes = INDEX_MODES, .argument = ARGUMENT_SAME_DISTANCE),
    ROTATES("clustered", "${function}(${subgroup}, ${x}, ${a}${cluster})",
            NEEDS(ROTATE) | NEEDS(ROTATE_CLUSTERED), "clustered", .modes = MODE_BIT(MODE_CLUSTERED),
            .argument = ARGUMENT_SAME_DISTANCE),
};

const Family rotate_family = {"rotate", "SPV_KHR_subgroup_rotate", FAMILY_ROWS(rotations)};
