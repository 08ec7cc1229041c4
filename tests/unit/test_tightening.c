/* The shrinker changes a shader's data so that it computes less that nothing promises. The executor
 * here stands for a driver whose fault needs certain data. */
#include "cases/shader_file.h"
#include "ir/support.h"
#include "reduce/shader/shrink_shader.h"
#include "shader/compile/frontend.h"
#include "unit.h"

enum { SIZE = 4 };
enum { OTHER, KEYS };

/* Whether the driver goes wrong with this data. */
typedef bool Fault(Words other, Words keys);

struct CaseExecutor {
    Fault *fault;
    DeviceCaps caps;
};

static Arena kept;

const DeviceCaps *case_executor_caps(const CaseExecutor *executor)
{
    return &executor->caps;
}

uint64_t case_executor_seed(const CaseExecutor *executor __attribute__((unused)))
{
    return 0;
}

CaseResult *case_executor_run(CaseExecutor *executor, Arena *arena, CaseList cases,
                              Error *error __attribute__((unused)))
{
    const ShaderInput *buffers = cases.items[0]->shader->buffers.items;
    bool fails = executor->fault(buffers[OTHER].values, buffers[KEYS].values);
    CaseResult *result = ARENA_NEW(arena, CaseResult, 1);
    *result = (CaseResult){.verdict.status = fails ? STATUS_FAIL : STATUS_PASS, .worst_size = SIZE};
    return result;
}

/* It starts with lane 0 reading lane 1, which is inactive. As SPIR-V, its code can't be edited. */
static const Case *open_shader(bool gives_every_value)
{
    static const char source[] =
        "#version 450\n"
        "#extension GL_KHR_shader_subgroup_shuffle : require\n"
        "layout(local_size_x = 2) in;\n"
        "layout(binding = 0) buffer Other { uint other[2]; };\n"
        "layout(binding = 1) buffer Keys { uint keys[2]; };\n"
        "layout(binding = 2) buffer Read { uint read[2]; };\n"
        "void main() {\n"
        "    uint i = gl_LocalInvocationIndex;\n"
        "    if (keys[i] == 7) read[i] = subgroupShuffleXor(other[i], 1);\n"
        "}\n";
    static const char *other[] = {"5", "3"}, *keys[] = {"7", "4"};
    static ShaderInput buffers[] = {[OTHER] = {"test", "0", .values = {other, 2}},
                                    [KEYS] = {"test", "1", .values = {keys, 2}},
                                    {"test", "2", .values = {keys, 2}}};
    Spirv spirv;
    Error error;
    if (!compile_glsl(&kept, source, TARGET_ENV_VULKAN_1_1, &spirv, &error))
        fail_msg("%s", error.text);
    ShaderCode code = {FORMAT_SPIRV, "x.spv", (const char *)spirv.words,
                       spirv.count * sizeof *spirv.words};
    ShaderCase *shader;
    const Case *subject = shader_case_new(&kept, "shader.x", code, &shader);
    shader->buffers = (ShaderInputList){buffers, gives_every_value ? 3 : 2};
    return subject;
}

/* The values of the two buffers that the fault depends on. */
static const char *shrunk_under(Fault *fault, bool gives_every_value)
{
    CaseExecutor executor = {fault, ideal_device(SIZE)};
    Shrunk shrunk = {
        {open_shader(gives_every_value), {.verdict.status = STATUS_FAIL, .worst_size = SIZE}}};
    Error error;
    Shrinker shrinker = shrinker_start(&executor, &kept, &shrunk, &error);
    shrink_shader(&shrinker, true);
    const ShaderInput *buffers = shrunk.smallest.subject->shader->buffers.items;
    const char **other = buffers[OTHER].values.items, **keys = buffers[KEYS].values.items;
    return arena_printf(&kept, "%s %s, %s %s", other[0], other[1], keys[0], keys[1]);
}

static bool needs_lane_0(Words other, Words keys)
{
    return same_text(keys.items[0], "7") && same_text(other.items[0], "5") &&
           !same_text(other.items[1], "0");
}

static bool needs_lane_0_alone(Words other, Words keys)
{
    return needs_lane_0(other, keys) && !same_text(keys.items[1], "7");
}

/* The fault would outlive a 5 in place of the 3, but that would tighten nothing. */
TEST(the_greatest_value_is_spread_only_where_that_wakes_a_lane_that_is_read)
{
    assert_string_equal(shrunk_under(needs_lane_0, false), "5 3, 7 7");
}

TEST(a_fault_that_needs_the_inactive_lane_keeps_it)
{
    assert_string_equal(shrunk_under(needs_lane_0_alone, false), "5 3, 7 0");
}

TEST(data_is_shrunk_even_if_the_case_gave_all_of_it)
{
    assert_string_equal(shrunk_under(needs_lane_0, true), "5 3, 7 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_greatest_value_is_spread_only_where_that_wakes_a_lane_that_is_read),
        cmocka_unit_test(a_fault_that_needs_the_inactive_lane_keeps_it),
        cmocka_unit_test(data_is_shrunk_even_if_the_case_gave_all_of_it),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&kept);
    return failed;
}
