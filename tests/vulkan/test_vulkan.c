/* The Vulkan target, on Debian's lavapipe, SwiftShader and RADV. It runs in its build folder. */
#include "../unit/unit.h"

#include "base/file.h"
#include "target/open.h"
#include "target/vulkan/choose.h"
#include "target/vulkan/vulkan.h"

#include <stdlib.h>
#include <sys/utsname.h>

enum { LOCAL_SIZE = 64, FACTOR = 3, ADDEND = 5, FIRST_TOTAL = 1000 };

static Arena arena;
static Error error;
static Target *target;

static void set(const char *name, const char *value)
{
    setenv(name, value, true);
}

static const char *mesa_driver(const char *name)
{
    struct utsname system;
    uname(&system);
    return arena_printf(&arena, "/usr/share/vulkan/icd.d/%s_icd.%s.json", name, system.machine);
}

static const char swiftshader[] = "/usr/lib/chromium/vk_swiftshader_icd.json";

/* The validation layer goes above ours, so that it judges by the device that we see. */
static void misbehave(const char *name, const char *value)
{
    set("VK_ADD_LAYER_PATH", "../layer");
    set("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation:VK_LAYER_WAVECTS_misbehave");
    set(arena_printf(&arena, "WAVECTS_LAYER_%s", name), value);
}

static void expect(bool succeeded)
{
    if (!succeeded) {
        fail_msg("%s", error.text);
        abort(); /* never reached, but cmocka doesn't tell the analyser so */
    }
}

static void close_target(void)
{
    if (target)
        target->methods->close(target);
    target = NULL;
}

static void open_target(VulkanOptions options)
{
    close_target();
    options.target.validate = true;
    target = vulkan_open(&options, &error);
    expect(target != NULL);
}

static void expect_ok(TargetResult result)
{
    expect(result == TARGET_OK);
}

static PipelineSpec sum_shader(const char *path)
{
    static const SpecConstant factor = {.id = 7, .bytes = 4, .value = FACTOR};
    size_t bytes = 0;
    void *words = file_read(&arena, path, 1 << 20, &bytes, &error);
    assert_non_null(words);
    return (PipelineSpec){
        .spirv = {words, bytes / sizeof(uint32_t)},
        .local_size = {LOCAL_SIZE, 1, 1},
        .constants = &factor,
        .constant_count = 1,
    };
}

static TargetResult compile(PipelineSpec spec)
{
    return target->methods->compile(target, &spec, &error);
}

static uint32_t *map(Binding binding, size_t words)
{
    Mapping mapping = {0};
    expect_ok(target->methods->map(target, binding, words * sizeof(uint32_t), &mapping, &error));
    return mapping.memory;
}

static TargetResult dispatch(uint32_t workgroups)
{
    const uint8_t push[PUSH_BYTES] = {[PUSH_BYTES - 4] = ADDEND};
    return target->methods->dispatch(target, (Workgroups){workgroups, 1, 1}, push, &error);
}

/* Dispatches twice over the same memory, which must be kept. */
static void expect_sums(uint32_t workgroups)
{
    uint32_t count = workgroups * LOCAL_SIZE, total = FIRST_TOTAL;
    uint32_t *input = map(BINDING_INPUT, count), *output = map(BINDING_OUTPUT, 1 + count);
    output[0] = total;
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < count; i++)
            total += input[i] = i + round;
        expect_ok(dispatch(workgroups));
        assert_int_equal(output[0], total);
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(output[1 + i], (i + round) * FACTOR + ADDEND);
    }
}

static void expect_working_device(void)
{
    open_target((VulkanOptions){0});
    PipelineSpec spec = sum_shader("KHR.spv");
    spec.full_subgroups = device_has(&target->caps, NEEDS(FULL_SUBGROUPS));
    if (device_has(&target->caps, NEEDS(REQUIRED_SIZE)))
        spec.required_size = target->caps.min_size;
    expect_ok(compile(spec));
    expect_sums(1);
    expect_sums(1000); /* the buffers grow */
    expect_sums(2);
}

TEST(lavapipe_runs_a_shader)
{
    expect_working_device();
    assert_contains(target->caps.id, "lavapipe-");
    assert_false(target->caps.gpu);
    assert_true(device_has(&target->caps, NEEDS(ARITHMETIC) | NEEDS(INT8) | NEEDS(FLOAT64) |
                                              NEEDS(DYNAMIC_BROADCAST) | NEEDS(PRESERVE_F32)));
    assert_false(device_has(&target->caps, NEEDS(AMD_BALLOT)));
}

TEST(swiftshader_runs_a_shader)
{
    set("VK_ICD_FILENAMES", swiftshader);
    expect_working_device();
    assert_contains(target->caps.id, "swiftshader-5.");
    assert_int_equal(target->caps.default_size, 4);
    assert_false(device_has(&target->caps, NEEDS(INT64)));
}

TEST(a_discrete_gpu_works_on_copies)
{
    misbehave("DISCRETE", "1");
    expect_working_device();
    assert_true(target->caps.gpu);
}

TEST(vulkan_1_1_has_the_same_features_through_extensions)
{
    open_target((VulkanOptions){0});
    FeatureSet features = target->caps.features;
    misbehave("API_MINOR", "1");
    expect_working_device();
    assert_int_equal(target->caps.api_minor, 1);
    FeatureSet only_in_1_2 = NEEDS(DYNAMIC_BROADCAST) | NEEDS(SCALAR_LAYOUT) |
                             NEEDS(STANDARD_UNIFORM_LAYOUT) | NEEDS(BUFFER_ADDRESS) |
                             NEEDS(MEMORY_MODEL) | NEEDS(MEMORY_MODEL_DEVICE_SCOPE);
    assert_true(target->caps.features == (features & ~only_in_1_2));
}

TEST(a_validation_message_is_our_own_fault)
{
    open_target((VulkanOptions){0});
    PipelineSpec spec = sum_shader("KHR.spv");
    spec.required_size = 3;
    assert_int_equal(compile(spec), TARGET_UNABLE);
    assert_contains(error.text, "VUID-");
    expect_ok(compile(sum_shader("KHR.spv")));
}

TEST(going_past_a_limit_is_our_own_fault)
{
    open_target((VulkanOptions){0});
    assert_int_equal(dispatch(1), TARGET_UNABLE);
    expect_ok(compile(sum_shader("KHR.spv")));
    assert_int_equal(dispatch(UINT32_MAX), TARGET_UNABLE);
    assert_contains(error.text, "limit");
    Mapping mapping;
    assert_int_equal(target->methods->map(target, BINDING_INPUT, SIZE_MAX, &mapping, &error),
                     TARGET_UNABLE);
    MachineCode code;
    assert_int_equal(target->methods->machine_code(target, &arena, &code, &error), TARGET_UNABLE);
}

TEST(a_drivers_errors_are_told_apart)
{
    misbehave("OPCODE", "349");
    misbehave("FAULT", "out-of-memory");
    misbehave("STAGE", "compile");
    open_target((VulkanOptions){0});
    assert_int_equal(compile(sum_shader("KHR.spv")), TARGET_NO_MEMORY);
    assert_string_equal(error.text,
                        "vkCreateComputePipelines returned VK_ERROR_OUT_OF_DEVICE_MEMORY");

    misbehave("STAGE", "dispatch");
    expect_ok(compile(sum_shader("KHR.spv")));
    assert_int_equal(dispatch(1), TARGET_NO_MEMORY);
    misbehave("OPCODE", "349,351");
    expect_ok(compile(sum_shader("KHR.spv")));
    expect_sums(1);

    misbehave("OPCODE", "349");
    misbehave("FAULT", "lose");
    expect_ok(compile(sum_shader("KHR.spv")));
    assert_int_equal(dispatch(1), TARGET_LOST);
}

TEST(radv_runs_without_a_gpu)
{
    assert_null(target_open(&(TargetOptions){"radv:gfx9"}, &error));
    assert_contains(error.text, "RADV was not found");

    set("VK_ICD_FILENAMES", mesa_driver("radeon"));
    target = target_open(&(TargetOptions){"radv:gfx9"}, &error);
    expect(target);
    assert_true(target->caps.emulated && !target->caps.gpu);
    assert_contains(target->caps.id, "-gfx9");
    assert_true(device_has(&target->caps, NEEDS(AMD_BALLOT) | NEEDS(AMD_MACHINE_CODE)));
    PipelineSpec spec = sum_shader("AMD.spv");
    spec.keep_machine_code = true;
    expect_ok(compile(spec));
    MachineCode code;
    expect_ok(target->methods->machine_code(target, &arena, &code, &error));
    assert_contains(code.assembly, "s_endpgm");
    assert_int_equal(code.generation, GFX9);
    expect_sums(1);
}

static DeviceCaps *list_devices(size_t expected)
{
    DeviceCaps *devices = NULL;
    size_t count = 0;
    expect(vulkan_list_devices(&arena, &devices, &count, &error));
    assert_int_equal(count, expected);
    return devices;
}

TEST(the_id_names_the_exact_version)
{
    static const char *const rows[][2] = {
        {"Mesa 25.0.7-2~bpo12+1 (LLVM 15.0.6)", "lavapipe-25.0.7"},
        {"Mesa 26.3.0-devel (git-0123abc)", "lavapipe-26.3.0-devel"},
        {"580.95.05", "lavapipe-580.95.05"},
        {"1.2-rc/../X", "lavapipe-1.2-rc-..-x"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        misbehave("DRIVER_INFO", rows[i][0]);
        assert_string_equal(list_devices(1)->id, rows[i][1]);
    }
}

TEST(lavapipe_comes_before_swiftshader)
{
    set("VK_ICD_FILENAMES", arena_printf(&arena, "%s:%s", swiftshader, mesa_driver("lvp")));
    DeviceCaps *devices = list_devices(2);
    assert_contains(devices[0].id, "lavapipe");
    open_target((VulkanOptions){.target.selector = devices[1].selector});
    assert_contains(target->caps.id, "swiftshader");
}

TEST(a_selector_is_an_index_or_part_of_a_name)
{
    static const DeviceCaps devices[] = {
        {.selector = "0", .name = "GeForce RTX 4090", .id = "nvidia-580.95.05"},
        {.selector = "1", .name = "GeForce RTX 4090", .id = "nvidia-580.95.05"},
        {.selector = "2", .name = "llvmpipe \033[2J", .id = "lavapipe-22.3.6"},
    };
    static const struct {
        const char *selector;
        int index;
        const char *message;
    } rows[] = {
        {NULL, 0, ""},
        {"1", 1, ""},
        {"4090", 0, ""},
        {"LLVMpipe", 2, ""},
        {"lavapipe", 2, ""},
        {"3", -1, "no device matches '3'"},
        {"", -1, "no device"},
        {"radeon", -1, "2  llvmpipe ?[2J [lavapipe-22.3.6]"},
        {"e", -1, "more than one device"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_ptr_equal(vulkan_choose_device(devices, COUNT_OF(devices), rows[i].selector, &error),
                         rows[i].index < 0 ? NULL : &devices[rows[i].index]);
        assert_contains(error.text, rows[i].message);
    }
}

TEST(what_is_missing_is_named)
{
    set("VK_LAYER_PATH", "/nonexistent");
    assert_null(vulkan_open(&(VulkanOptions){.target.validate = true}, &error));
    assert_contains(error.text, "vulkan-validationlayers");
    set("VK_ICD_FILENAMES", "/nonexistent.json");
    assert_null(vulkan_open(&(VulkanOptions){0}, &error));
    assert_contains(error.text, "check VK_ICD_FILENAMES");
}

TEST(disk_caches_are_off_unless_the_user_chose)
{
    set("__GL_SHADER_DISK_CACHE", "1");
    set("AMD_VK_PIPELINE_CACHE_PATH", "/nonexistent");
    list_devices(1);
    assert_string_equal(getenv("MESA_SHADER_CACHE_DISABLE"), "true");
    assert_string_equal(getenv("__GL_SHADER_DISK_CACHE"), "1");
    assert_null(getenv("AMD_VK_USE_PIPELINE_CACHE"));
}

static int set_up(void **state)
{
    (void)state;
    clearenv();
    set("VK_ICD_FILENAMES", mesa_driver("lvp"));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    close_target();
    arena_free(&arena);
    return 0;
}

#define ISOLATED(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ISOLATED(lavapipe_runs_a_shader),
        ISOLATED(swiftshader_runs_a_shader),
        ISOLATED(a_discrete_gpu_works_on_copies),
        ISOLATED(vulkan_1_1_has_the_same_features_through_extensions),
        ISOLATED(a_validation_message_is_our_own_fault),
        ISOLATED(going_past_a_limit_is_our_own_fault),
        ISOLATED(a_drivers_errors_are_told_apart),
        ISOLATED(radv_runs_without_a_gpu),
        ISOLATED(the_id_names_the_exact_version),
        ISOLATED(lavapipe_comes_before_swiftshader),
        ISOLATED(a_selector_is_an_index_or_part_of_a_name),
        ISOLATED(what_is_missing_is_named),
        ISOLATED(disk_caches_are_off_unless_the_user_chose),
    };
    cmocka_set_message_output(CM_OUTPUT_TAP);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
