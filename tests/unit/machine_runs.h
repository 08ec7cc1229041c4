/* Runs a few lines of GLSL on the oracle for whole shaders. They have `uint v[64]` and
 * `float f[64]`, each element holding its index, and `lane` and `i`, the local index. */
#pragma once

#include "base/spirv_module.h"
#include "base/text.h"
#include "oracle/machine/machine.h"
#include "shader/compile/spirv_tools.h"
#include "unit.h"

enum { WORDS = 64, MAXIMAL = 6023, SUBGROUP_UNIFORM = 4421, PRESERVE = 4461 };

typedef struct {
    const char *body, *declarations;
    unsigned local, size, groups; /* 4, 4 and 1 unless given */
    unsigned mode;                /* an execution mode; those of floats are for 32 bits */
    bool optimized;
    MachineOptions options;
    MachineDispatch dispatch; /* without its buffers, groups and size */
} Snippet;

static Arena arena;
static Error error;

static inline int free_arena(void **state __attribute__((unused)))
{
    arena_free(&arena);
    return 0;
}

static inline Spirv with_mode(Spirv spirv, unsigned mode)
{
    SpirvModule *module = spirv_parse(&arena, spirv, &error);
    SpirvOp *entry = spirv_find(module, SpvOpEntryPoint);
    Spirv operands = SPIRV_WORDS(entry->words[2], mode, 32);
    operands.count -= mode == MAXIMAL || mode == SUBGROUP_UNIFORM;
    spirv_insert(module, entry + 1, SpvOpExecutionMode, operands);
    return spirv_assemble(module);
}

static inline Spirv compile_snippet(const Snippet *snippet)
{
    static const char *const extensions[] = {
        "KHR_shader_subgroup_arithmetic", "KHR_shader_subgroup_ballot",
        "KHR_shader_subgroup_clustered",  "KHR_shader_subgroup_quad",
        "KHR_shader_subgroup_shuffle",    "KHR_shader_subgroup_shuffle_relative",
        "KHR_shader_subgroup_vote",       "KHR_memory_scope_semantics",
        "NV_shader_subgroup_partitioned", "AMD_shader_ballot",
        "ARB_gpu_shader_int64",           "EXT_shader_explicit_arithmetic_types",
        "EXT_shader_atomic_float",        "EXT_buffer_reference",
        "EXT_spirv_intrinsics",           "EXT_shader_8bit_storage",
    };
    Text text = {0};
    text_add(&text, "#version 450\n");
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        text_printf(&text, "#extension GL_%s : require\n", extensions[i]);
    text_printf(&text,
                "layout(local_size_x = %u) in;\n"
                "layout(binding = 0) coherent buffer V { uint v[]; };\n"
                "layout(binding = 1) buffer F { float f[]; };\n"
                "#define lane gl_SubgroupInvocationID\n#define i gl_LocalInvocationIndex\n"
                "%s\nvoid main() {\n#line 1\n%s\n}\n",
                snippet->local ? snippet->local : 4,
                snippet->declarations ? snippet->declarations : "", snippet->body);
    Spirv spirv;
    if (!compile_glsl(&arena, text_finish(&text, &arena), TARGET_ENV_VULKAN_1_2, &spirv, &error) ||
        (snippet->optimized && !spirv_optimize(&arena, &spirv, TARGET_ENV_VULKAN_1_2, &error)))
        fail_msg("%s", error.text);
    return snippet->mode ? with_mode(spirv, snippet->mode) : spirv;
}

static inline const Machine *load_snippet(const Snippet *snippet)
{
    const Machine *machine =
        machine_load(&arena, compile_snippet(snippet), snippet->options, &error);
    if (!machine)
        fail_msg("%s", error.text);
    return machine;
}

enum { V_ADDRESS = 0x10000 };

/* Any further buffer is like `v`. */
static inline const MachineRun *run_machine(const Machine *machine, const Snippet *snippet)
{
    static uint32_t words[WORDS];
    static float floats[WORDS];
    for (unsigned i = 0; i < WORDS; i++)
        floats[i] = (float)(words[i] = i);
    const ShaderInterface *interface = machine_interface(machine);
    MachineBuffer *buffers = ARENA_NEW(&arena, MachineBuffer, interface->buffer_count);
    for (size_t i = 0; i < interface->buffer_count; i++)
        buffers[i] = (MachineBuffer){interface->buffers[i].binding == 1 ? (void *)floats : words,
                                     sizeof words, i ? 0 : V_ADDRESS};
    MachineDispatch dispatch = snippet->dispatch;
    dispatch.buffers = buffers;
    dispatch.buffer_count = interface->buffer_count;
    dispatch.groups[0] = snippet->groups ? snippet->groups : 1;
    dispatch.groups[1] = dispatch.groups[2] = 1;
    dispatch.subgroup_size = snippet->size ? snippet->size : 4;
    return machine_run(&arena, machine, &dispatch);
}

static inline const MachineRun *run_snippet(const Snippet *snippet)
{
    return run_machine(load_snippet(snippet), snippet);
}

#define RUN(...) run_snippet(&(Snippet){__VA_ARGS__})

/* The first words of a buffer: "3", "?" if unspecified, "1.5..2" for a range of floats, and "3w"
 * where a difference is only a warning. */
static inline const char *words_of(const MachineRun *run, size_t buffer, size_t count)
{
    if (run->end != MACHINE_FINISHED)
        return run->stop ? run->stop->text : machine_judge(&arena, run, NULL).verdict.message;
    Text text = {0};
    for (size_t i = 0; i < count; i++) {
        MachineValue value = machine_value(run, buffer, 4 * i, 4);
        text_add(&text, i ? " " : "");
        if (value.certainty == VALUE_UNSPECIFIED)
            text_add(&text, "?");
        else if (value.certainty == VALUE_EXACT && buffer != 1)
            text_printf(&text, "%d", (int)value.bits);
        else
            text_printf(&text, "%.9g", float_to_double(SCALAR_F32, value.bits));
        if (value.certainty == VALUE_RANGE && value.bits != value.high)
            text_printf(&text, "..%.9g", float_to_double(SCALAR_F32, value.high));
        text_add(&text, value.advisory ? "w" : "");
    }
    return text_finish(&text, &arena);
}

static inline size_t count_words(const char *text)
{
    size_t count = 1;
    for (; *text; text++)
        count += *text == ' ';
    return count;
}

#define assert_words(run, buffer, expected)                                                        \
    assert_string_equal(words_of(run, buffer, count_words(expected)), expected)
#define assert_v(expected, ...) assert_words(RUN(__VA_ARGS__), 0, expected)
#define assert_f(expected, ...) assert_words(RUN(__VA_ARGS__), 1, expected)
/* Before and after spirv-opt, which makes phis of variables and inlines calls. */
#define assert_v_both_ways(expected, ...)                                                          \
    do {                                                                                           \
        assert_v(expected, __VA_ARGS__);                                                           \
        assert_v(expected, __VA_ARGS__, .optimized = true);                                        \
    } while (0)

#define assert_stops(wanted, part, ...)                                                            \
    do {                                                                                           \
        const MachineRemark *why = RUN(__VA_ARGS__)->stop;                                         \
        assert_contains(why ? why->text : "it finished", part);                                    \
        assert_int_equal(why ? (int)why->kind : -1, wanted);                                       \
    } while (0)

/* The remarks that matter, one after another. */
static inline const char *remarks_of(const MachineRun *run)
{
    Text text = {0};
    for (size_t i = 0; i < run->remark_count; i++)
        if (run->remarks[i].matters)
            text_printf(&text, "%s\n", run->remarks[i].text);
    return text_finish(&text, &arena);
}
