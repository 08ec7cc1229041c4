/* Any text, as AMD machine code: it is refused with a message, or runs within its bounds. The first
 * byte picks the generation and the wave size. */
#include "amdgpu/emulator/hazards/replay.h"
#include "amdgpu/emulator/hazards/scan.h"
#include "amdgpu/emulator/program.h"
#include "amdgpu/isa/disassembler_fallback.h"
#include "fuzz.h"

#include <stdlib.h>

static GpuOutcome run(Arena *arena, const MachineProgram *program, Error *error)
{
    enum { ADDRESS = 0x1000, BYTES = 1024 };
    const uint32_t user_data[] = {ADDRESS, 0, BYTES, 0};
    Region region = {ADDRESS, arena_alloc(arena, BYTES, 1), BYTES};
    GpuDispatch dispatch = {
        .lds_bytes = 256,
        .scratch_bytes = BYTES,
        .scratch_address = ADDRESS,
        .end_group = {1, 1, 1},
        .group_size = {5, 7, 2},
        .last_group_size = {5, 7, 2},
        .user_data = user_data,
        .user_data_count = COUNT_OF(user_data),
        .local_id_count = 3,
        .space = &(AddressSpace){&region, 1},
        .max_steps = 1 << 12,
    };
    const bool *suspects = scan_for_hazards(arena, program);
    return suspects ? launch_with_replays(program, suspects, &dispatch, error)
                    : launch(program, &dispatch, NULL, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    ShaderConfig config = {
        (Generation)(data[0] % 16 % (NEWEST_GENERATION + 1)), WAVE_LANES, 24, 48, 24, 8};
    if (config.generation >= GFX10 && data[0] & 16)
        config.wave_size = HALF_WAVE;
    Arena arena = {0};
    const char *text = arena_printf(&arena, "%.*s", (int)(size - 1), (const char *)data + 1);
    text = fallback_respell_listing(&arena, text, config.generation, config.wave_size);

    Error error = {""};
    MachineProgram program;
    GpuOutcome outcome = program_decode(&arena, text, &config, &program, &error);
    if (outcome == GPU_OK)
        outcome = run(&arena, &program, &error);
    if (outcome != GPU_OK && !*error.text)
        abort();
    arena_free(&arena);
    return 0;
}
