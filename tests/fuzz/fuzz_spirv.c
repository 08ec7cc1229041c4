/* Any bytes, as a .spv file. The oracle refuses them with a message, or runs them within its
 * bounds, whether or not they validate. A module that does validate is then filled and given
 * recording code as in a run, and must still be valid. */
#include "cases/shader_file.h"
#include "execute/shader/prepare.h"
#include "fuzz.h"
#include "shader/whole/recording_code.h"

#include <stdio.h>
#include <stdlib.h>

enum { BUFFER_WORDS = 256, MOST_BUFFERS = 16, MOST_FILLED_BYTES = 1 << 16 };

static void run_on_small_buffers(Arena *arena, const Machine *machine)
{
    uint32_t words[BUFFER_WORDS];
    MachineBuffer buffers[MOST_BUFFERS];
    const void *after[MOST_BUFFERS];
    for (unsigned i = 0; i < BUFFER_WORDS; i++)
        words[i] = i;
    for (unsigned i = 0; i < MOST_BUFFERS; i++) {
        buffers[i] = (MachineBuffer){words, sizeof words, (uint64_t)(i + 1) << 32};
        after[i] = words;
    }
    MachineDispatch dispatch = {buffers,
                                MOST_BUFFERS,
                                words,
                                MOST_SHADER_PUSH_BYTES,
                                {2, 1, 1},
                                .subgroup_size = 8,
                                .step_limit = 1 << 14,
                                .megabyte_limit = 16};
    machine_judge(arena, machine_run(arena, machine, &dispatch), after);
}

static bool is_quick_to_fill(const ShaderInterface *interface)
{
    for (size_t i = 0; i < interface->buffer_count; i++)
        if (interface->buffers[i].fixed_size +
                interface->buffers[i].unsized_stride * LEAST_UNSIZED_ELEMENTS >
            MOST_FILLED_BYTES)
            return false;
    return true;
}

static void add_recording_if_valid(Arena *arena, Spirv spirv)
{
    ShaderCode code = {FORMAT_SPIRV, "fuzzed.spv", (const char *)spirv.words,
                       spirv.count * sizeof *spirv.words};
    ShaderCase *shader;
    const Case *subject = shader_case_new(arena, "shader.fuzzed", code, &shader);
    PreparedShader prepared;
    Error error;
    if (!shader_compile(arena, subject, (HlslCompiler){0}, &prepared, &error) ||
        !shader_load(arena, 0, &prepared, &error))
        return;
    RecordPlan plan = {
        prepared.interface, {1, 1, 1}, prepared.data.invocations, .subgroup_operations = true};
    SpirvModule *module = spirv_parse(arena, prepared.module.spirv, &error);
    plan.room = (uint32_t)record_room_for(module, &plan, 1);
    if (!whole_module_validate(arena, &prepared.module, add_recording_code(module, &plan),
                               &error)) {
        fprintf(stderr, "the recording code is invalid: %s\n", error.text);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    size_t count = size / sizeof(uint32_t);
    Spirv spirv = {arena_copy(&arena, data, count, sizeof(uint32_t)), count};
    Error error = {""};
    const Machine *machine = machine_load(&arena, spirv, (MachineOptions){0}, &error);
    if (!machine && !*error.text)
        abort();
    if (machine)
        run_on_small_buffers(&arena, machine);
    if (machine && is_quick_to_fill(machine_interface(machine)))
        add_recording_if_valid(&arena, spirv);
    arena_free(&arena);
    return 0;
}
