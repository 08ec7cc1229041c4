#include "unit.h"

#include "base/file.h"
#include "base/lanes.h"
#include "base/text.h"
#include "base/type.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

TEST(every_half_survives_a_round_trip)
{
    for (unsigned bits = 0; bits <= 0xffff; bits++) {
        double value = half_to_double((uint16_t)bits);
        if (!isnan(value))
            assert_int_equal(half_from_double(value), bits);
    }
}

TEST(halves_round_to_nearest_even)
{
    assert_int_equal(half_from_double(1.0), 0x3c00);
    assert_int_equal(half_from_double(2049.0), 0x6800);
    assert_int_equal(half_from_double(2051.0), 0x6802);
    assert_int_equal(half_from_double(65519.0), 0x7bff);
    assert_int_equal(half_from_double(-65520.0), 0xfc00);
    assert_int_equal(half_from_double(0x1p-24), 1);
}

TEST(a_narrow_float_may_have_another_layout)
{
    const NarrowFormat bfloat = {16, 8}; /* the upper half of a single */
    for (uint64_t bits = 0; bits <= 0xffff; bits++) {
        double value = float_to_double(SCALAR_F32, bits << 16);
        if (isnan(value)) {
            assert_true(isnan(narrow_to_double(bfloat, bits)));
            continue;
        }
        assert_int_equal(float_from_double(SCALAR_F32, narrow_to_double(bfloat, bits)), bits << 16);
        assert_int_equal(narrow_from_double(bfloat, value), bits);
    }
    assert_int_equal(narrow_from_double(bfloat, 257), 0x4380);
    assert_int_equal(narrow_from_double(bfloat, 259), 0x4382);
}

TEST(each_float_types_row_agrees_with_its_layout)
{
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        const ScalarInfo *info = &scalar_info[scalar];
        assert_int_equal(info->kind == KIND_FLOAT, info->preserved_by != 0);
        if (info->kind != KIND_FLOAT)
            continue;
        uint64_t one = (uint64_t)info->max_exponent << (info->precision - 1);
        assert_int_equal(float_from_double(scalar, 1), one);
        assert_int_equal(feature_info[first_feature(info->preserved_by)].mode.operand, info->bits);
    }
}

TEST(scalars_outside_their_type_are_refused)
{
    uint64_t bits;
    assert_true(scalar_parse(SCALAR_I8, "-128", &bits) && bits == 0x80);
    assert_true(scalar_parse(SCALAR_I8, "0xff", &bits) && bits == 0xff);
    assert_true(scalar_parse(SCALAR_F16, "-inf", &bits) && bits == 0xfc00);
    assert_false(scalar_parse(SCALAR_I8, "128", &bits));
    assert_false(scalar_parse(SCALAR_U8, "-1", &bits));
    assert_false(scalar_parse(SCALAR_F16, "70000", &bits));
    assert_false(scalar_parse(SCALAR_BOOL, "2", &bits));
}

TEST(lane_sets_reach_lane_127)
{
    unsigned sum = 0;
    FOR_EACH_LANE (lane, lane_bit(3) | lane_bit(64) | lane_bit(127))
        sum += lane;
    assert_int_equal(sum, 194);
    assert_int_equal(lanes_count(lanes_below(128)), 128);
    assert_int_equal(lanes_last(lanes_below(65)), 64);
}

TEST(pushed_items_survive_growth)
{
    Arena arena = {0};
    size_t *items = NULL, count = 0;
    for (size_t i = 0; i < 100000; i++)
        *ARENA_PUSH(&arena, items, count) = i * i;
    for (size_t i = 0; i < count; i++)
        assert_int_equal(items[i], i * i);
    arena_free(&arena);
}

TEST(text_files_lose_their_mark_and_keep_their_limit)
{
    char path[] = "/tmp/wavects-test-XXXXXX";
    close(mkstemp(path));
    Arena arena = {0};
    Error error;
    assert_true(file_write(path, "\xef\xbb\xbfhello", 8, &error));
    assert_string_equal(file_read_text(&arena, path, 8, &error), "hello");
    assert_null(file_read_text(&arena, path, 7, &error));
    assert_contains(error.text, "limit of 7 bytes");
    assert_true(file_write(path, "a\nb\0", 4, &error));
    assert_null(file_read_text(&arena, path, 8, &error));
    assert_contains(error.text, ":2: holds a NUL");
    unlink(path);
    arena_free(&arena);
}

TEST(edit_distance_counts_single_edits)
{
    assert_int_equal(edit_distance("exclusive", "inclusive"), 2);
    assert_int_equal(edit_distance("", "add"), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_half_survives_a_round_trip),
        cmocka_unit_test(halves_round_to_nearest_even),
        cmocka_unit_test(a_narrow_float_may_have_another_layout),
        cmocka_unit_test(each_float_types_row_agrees_with_its_layout),
        cmocka_unit_test(scalars_outside_their_type_are_refused),
        cmocka_unit_test(lane_sets_reach_lane_127),
        cmocka_unit_test(pushed_items_survive_growth),
        cmocka_unit_test(text_files_lose_their_mark_and_keep_their_limit),
        cmocka_unit_test(edit_distance_counts_single_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
