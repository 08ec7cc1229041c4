/* Runs a few lines of machine code on the interpreter, with no driver. */
#pragma once

#include "../unit/unit.h"
#include "amdgpu/emulator/hazards/replay.h"
#include "amdgpu/emulator/hazards/scan.h"
#include "amdgpu/emulator/program.h"

enum { OWN_VGPRS = 8, OWN_SGPRS = 32, BUFFER_ADDRESS = 0x1000, BUFFER_WORDS = 128 };

/* "|" would be abs, so " / " ends a line. */
static inline const char *lines_of(Arena *arena, const char *code)
{
    char *text = arena_printf(arena, "%s / s_endpgm", code);
    for (char *slash; (slash = strstr(text, " / "));)
        slash[1] = '\n';
    return text;
}

static inline ShaderConfig config_for(Generation generation, unsigned wave_size)
{
    return (ShaderConfig){generation, wave_size,
                          OWN_VGPRS,  OWN_SGPRS,
                          OWN_VGPRS,  generation == GFX10 && wave_size == WAVE_LANES ? 8 : 0};
}

/* One workgroup of two wave64s, with the buffer's descriptor in s[8:11]. */
static inline GpuOutcome launch_code(Generation generation, const char *code,
                                     uint32_t buffer[BUFFER_WORDS], Error *error)
{
    const uint32_t user_data[12] = {[8] = BUFFER_ADDRESS, [10] = BUFFER_WORDS * sizeof *buffer};
    Region region = {BUFFER_ADDRESS, (uint8_t *)buffer, BUFFER_WORDS * sizeof *buffer};
    GpuDispatch dispatch = {
        .lds_bytes = 512,
        .end_group = {1, 1, 1},
        .group_size = {BUFFER_WORDS, 1, 1},
        .last_group_size = {BUFFER_WORDS, 1, 1},
        .user_data = user_data,
        .user_data_count = COUNT_OF(user_data),
        .local_id_count = 1,
        .space = &(AddressSpace){&region, 1},
        .max_steps = 1 << 18,
    };
    Arena arena = {0};
    MachineProgram program;
    ShaderConfig config = config_for(generation, WAVE_LANES);
    GpuOutcome outcome = program_decode(&arena, lines_of(&arena, code), &config, &program, error);
    const bool *suspects = outcome == GPU_OK ? scan_for_hazards(&arena, &program) : NULL;
    if (outcome == GPU_OK)
        outcome = suspects ? launch_with_replays(&program, suspects, &dispatch, error)
                           : launch(&program, &dispatch, NULL, error);
    arena_free(&arena);
    return outcome;
}

#define STORE_V2 " / v_lshlrev_b32 v4, 2, v0 / buffer_store_dword v2, v4, s[8:11], 0 offen"
