/* The HLSL oracles, on examples worked by hand, and what may be generated in HLSL. */
#include "unit.h"

#include "cases/selection.h"
#include "ir/families.h"
#include "ir/legal.h"

enum { LANES = 8, IDLE = 99 };

static LaneValues operand;
static Expected expected;

/* Lane 2 is inactive. */
static void ask(const char *name, ValueType type, const uint32_t *keys)
{
    const Operation *operation = operation_named(family_named("hlsl"), name);
    Tangle tangle = {type,           operation->combiner, .size = LANES,
                     .active = 0xfb, .operand = &operand, .argument = keys};
    expected_reset(&expected);
    operation->oracle(&tangle, &expected);
}

static void assert_lanes(unsigned component, const uint64_t wanted[LANES])
{
    assert_true(expected.undefined[component] == 0);
    for (unsigned lane = 0; lane < LANES; lane++)
        if (wanted[lane] != IDLE)
            assert_int_equal(expected.value.at[component][lane], wanted[lane]);
}

TEST(scalar_intrinsics_give_what_hlsl_says)
{
    static const uint32_t keys[LANES] = {0, 1, 0, 0, 1, 2, 0, 1};
    static const uint64_t numbers[LANES] = {3, 6, 50, 5, 3, 2, 6, 7};
    static const uint64_t bools[LANES] = {1, 0, 1, 1, 1, 1, 0, 1};
    enum { X = IDLE };
    const uint64_t ones = UINT32_MAX;
    const struct {
        const char *name;
        uint64_t wanted[LANES];
    } examples[] = {
        {"sum", {32, 32, X, 32, 32, 32, 32, 32}},
        {"max", {7, 7, X, 7, 7, 7, 7, 7}},
        {"prefix-sum", {0, 3, X, 9, 14, 17, 19, 25}},
        {"prefix-product", {1, 3, X, 18, 90, 270, 540, 3240}},
        {"count-bits", {5, 5, X, 5, 5, 5, 5, 5}},
        {"prefix-count-bits", {0, 1, X, 1, 2, 3, 4, 4}},
        {"match", {0x11, 0x42, X, 0x08, 0x11, 0x20, 0x42, 0x80}},
        {"multi-prefix-sum", {0, 0, X, 3, 6, 0, 8, 9}},
        {"multi-prefix-product", {1, 1, X, 3, 6, 1, 15, 18}},
        {"multi-prefix-bit-and", {ones, ones, X, 3, 6, ones, 1, 2}},
        {"multi-prefix-bit-or", {0, 0, X, 3, 6, 0, 7, 7}},
        {"multi-prefix-bit-xor", {0, 0, X, 3, 6, 0, 6, 5}},
        {"multi-prefix-count-bits", {0, 0, X, 1, 0, 0, 2, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        bool counts = strstr(examples[i].name, "count-bits");
        memcpy(operand.at[0], counts ? bools : numbers, sizeof numbers);
        ask(examples[i].name, (ValueType){counts ? SCALAR_BOOL : SCALAR_U32, 1}, keys);
        assert_lanes(0, examples[i].wanted);
    }
}

TEST(all_equal_answers_for_each_component_of_a_matrix)
{
    memset(&operand, 0, sizeof operand);
    operand.at[1][2] = 1;
    operand.at[3][7] = 1;
    ask("all-equal", (ValueType){SCALAR_U32, 4, true}, NULL);
    for (unsigned component = 0; component < 3; component++)
        assert_lanes(component, (uint64_t[]){1, 1, IDLE, 1, 1, 1, 1, 1});
    assert_lanes(3, (uint64_t[]){0, 0, IDLE, 0, 0, 0, 0, 0});
}

TEST(a_case_keeps_to_one_language)
{
    Arena arena = {0};
    Error error;
    const Case *hlsl = find_case(&arena, NULL, "hlsl.sum.f32x2x2.branch.varying", &error);
    const Case *glsl = find_case(&arena, NULL, "khr.add.reduce.u32.branch.varying", &error);
    Step steps[] = {hlsl->steps[0], hlsl->steps[0], glsl->steps[0]};
    Case mixed = {.setting = hlsl->setting, .steps = steps, .step_count = 2};
    assert_null(case_validation_error(&mixed));
    mixed.step_count = 3;
    assert_contains(case_validation_error(&mixed), "mix GLSL and HLSL");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalar_intrinsics_give_what_hlsl_says),
        cmocka_unit_test(all_equal_answers_for_each_component_of_a_matrix),
        cmocka_unit_test(a_case_keeps_to_one_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
