#include "target/amd/launch.h"

#include "base/random.h"

#include <string.h>

enum { GARBAGE_STARTS = 1024 };

typedef struct {
    const Program *program;
    const Convention *convention;
    AddressSpace space;
    Region lds;
    Wave *waves;
    unsigned wave_count;
    Random random;
    uint32_t *garbage;
} Launch;

static void make_garbage(Launch *launch, Arena *arena)
{
    const Program *program = launch->program;
    size_t longest_bytes =
        MAX(MAX(program->config.lds_bytes, program->config.scratch_bytes),
            MAX(program->vgprs_named * sizeof(Vgpr), sizeof launch->waves->sgprs));
    size_t count = longest_bytes / sizeof *launch->garbage + GARBAGE_STARTS;
    launch->random = random_stream(0, "garbage");
    launch->garbage = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        launch->garbage[i] = (uint32_t)random_bits(&launch->random);
}

/* What the code didn't set differs from wave to wave, and is the same on every run. */
static void spoil(Launch *launch, void *memory, size_t bytes)
{
    memcpy(memory, launch->garbage + random_below(&launch->random, GARBAGE_STARTS), bytes);
}

static void start_workgroup(Launch *launch, uint32_t workgroup)
{
    const Program *program = launch->program;
    spoil(launch, launch->lds.bytes, launch->lds.size);
    for (unsigned i = 0; i < launch->wave_count; i++) {
        Wave *wave = &launch->waves[i];
        spoil(launch, wave->vgprs, program->vgprs_named * sizeof(Vgpr));
        spoil(launch, wave->sgprs, sizeof wave->sgprs);
        wave->regions = launch->space.regions;
        wave->region_count = COUNT_OF(launch->space.regions);
        spoil(launch, wave->scratch.bytes, wave->scratch.size);
        wave->lds = launch->lds;
        wave_start(wave, program);
        convention_set_inputs(launch->convention, &program->config, workgroup, i, wave);
    }
}

static TargetResult report_stop(const Program *program, const Wave *wave, Error *error)
{
    const Instruction *last =
        program->steps[MIN(MAX(wave->next, 1), program->count) - 1].instruction;
    bool hung = wave->state == WAVE_HUNG;
    error_set(error, "machine code line %u: %s: %s", last->line,
              hung ? "the wave outran the interpreter's step bound" : wave->fault, last->text);
    return hung ? TARGET_HUNG : TARGET_UNABLE;
}

/* Each round takes every wave to its next barrier. One that has ended holds no barrier up. */
static TargetResult run_workgroup(Launch *launch, Error *error)
{
    for (bool waiting = true; waiting;) {
        waiting = false;
        for (Wave *wave = launch->waves; wave < launch->waves + launch->wave_count; wave++) {
            if (wave->state == WAVE_AT_BARRIER)
                wave->state = WAVE_RUNNING;
            wave_run(wave, launch->program);
            if (wave->state == WAVE_FAULTED || wave->state == WAVE_HUNG)
                return report_stop(launch->program, wave, error);
            waiting |= wave->state == WAVE_AT_BARRIER;
        }
    }
    return TARGET_OK;
}

static Region allocate(Arena *arena, size_t size)
{
    return (Region){.bytes = arena_alloc(arena, size + 1, 1), .size = size};
}

TargetResult launch(const Program *program, const Convention *convention,
                    const Region buffers[MAX_BUFFERS], uint32_t workgroups, Error *error)
{
    const ShaderConfig *config = &program->config;
    Arena arena = {0};
    Launch state = {
        .program = program,
        .convention = convention,
        .lds = allocate(&arena, config->lds_bytes),
        .wave_count = convention_wave_count(convention, config->wave_size),
    };
    state.waves = ARENA_NEW(&arena, Wave, state.wave_count);
    for (unsigned i = 0; i < state.wave_count; i++)
        state.waves[i].scratch = allocate(&arena, config->scratch_bytes);
    address_space_init(&state.space, config->generation, buffers);
    make_garbage(&state, &arena);
    TargetResult result = TARGET_OK;
    for (uint32_t workgroup = 0; workgroup < workgroups && result == TARGET_OK; workgroup++) {
        start_workgroup(&state, workgroup);
        result = run_workgroup(&state, error);
    }
    arena_free(&arena);
    return result;
}
