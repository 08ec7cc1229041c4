#include "amdgpu/emulator/launch.h"

#include "base/random.h"

#include <string.h>

enum {
    GARBAGE_STARTS = 1024,
    PACKED_ID_BITS = 10,
    /* Waves take turns, so that one may wait in a loop for another. */
    STEPS_PER_TURN = 1 << 16,
};

typedef struct {
    Wave wave;
    uint64_t steps_taken;
    WatchList watches;
} WaveSlot;

typedef struct {
    uint32_t id[3];
    unsigned size[3];
    unsigned invocations, wave_count;
} GpuWorkgroup;

typedef struct {
    const MachineProgram *program;
    const GpuDispatch *dispatch;
    Watcher *watcher;
    Region lds;
    WaveSlot *slots;
    Random random;
    uint32_t *garbage;
} GridRun;

static void make_garbage(GridRun *launch, Arena *arena)
{
    const GpuDispatch *dispatch = launch->dispatch;
    size_t longest_bytes =
        MAX(MAX(dispatch->lds_bytes, dispatch->scratch_bytes),
            MAX(launch->program->vgprs_named * sizeof(Vgpr), sizeof launch->slots->wave.sgprs));
    size_t count = longest_bytes / sizeof *launch->garbage + GARBAGE_STARTS;
    launch->garbage = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        launch->garbage[i] = (uint32_t)random_bits(&launch->random);
}

/* What the code didn't set differs from wave to wave, and is the same on every run. */
static void spoil(GridRun *launch, void *memory, size_t bytes)
{
    memcpy(memory, launch->garbage + random_below(&launch->random, GARBAGE_STARTS), bytes);
}

/* Invocations fill the waves in order, x fastest. GFX11 packs the three numbers into v0. */
static void set_local_ids(Wave *wave, const unsigned size[3], unsigned first, unsigned lanes,
                          unsigned id_count)
{
    bool packed = wave->program->config.generation >= GFX11;
    unsigned id[3] = {first % size[0], first / size[0] % size[1], first / size[0] / size[1]};
    for (unsigned lane = 0; lane < lanes; lane++) {
        wave->vgprs[0][lane] = id[0];
        for (unsigned axis = 1; axis < MIN(id_count, COUNT_OF(id)); axis++)
            if (packed)
                wave->vgprs[0][lane] |= id[axis] << axis * PACKED_ID_BITS;
            else
                wave->vgprs[axis][lane] = id[axis];
        if (++id[0] == size[0]) {
            id[0] = 0;
            id[1] = id[1] + 1 == size[1] ? 0 : id[1] + 1;
            id[2] += id[1] == 0;
        }
    }
}

/* ISA, "SGPR Initialization": TG_SIZE. From GFX10.3 the wave's number has a second field. */
static uint32_t group_info(Generation generation, unsigned wave_index, unsigned wave_count)
{
    uint32_t info = (uint32_t)(wave_index == 0) << 31 | wave_index << 6 | wave_count;
    return generation >= GFX10_3 ? info | wave_index << 20 : info;
}

/* RDNA4 ISA, "SGPR Initialization": the ids move to the trap handler's registers. */
static void set_trap_registers(Wave *wave, const GpuWorkgroup *group, unsigned wave_index)
{
    wave->sgprs[REGISTER_TTMP + 7] = group->id[2] << 16 | (group->id[1] & 0xffff);
    wave->sgprs[REGISTER_TTMP + 8] = wave_index << 25;
    wave->sgprs[REGISTER_TTMP + 9] = group->id[0];
}

static void set_scalar_inputs(Wave *wave, const GpuDispatch *dispatch, const GpuWorkgroup *group,
                              unsigned wave_index)
{
    Generation generation = wave->program->config.generation;
    uint32_t *sgpr = wave->sgprs + dispatch->user_data_count;
    memcpy(wave->sgprs, dispatch->user_data, dispatch->user_data_count * sizeof *sgpr);
    if (generation >= GFX12)
        set_trap_registers(wave, group, wave_index);
    for (unsigned axis = 0; axis < 3 && generation < GFX12; axis++)
        if (dispatch->has_group_id[axis])
            *sgpr++ = group->id[axis];
    if (dispatch->has_group_info)
        *sgpr++ = group_info(generation, wave_index, group->wave_count);
    /* Each wave has scratch memory of its own here, so all get the first wave's place in it. */
    if (generation >= GFX11)
        wave_set(wave, REGISTER_FLAT_SCRATCH, 2, dispatch->scratch_address);
    else if (dispatch->has_scratch_offset)
        *sgpr = 0;
}

static void start_wave(GridRun *launch, const GpuWorkgroup *group, unsigned index)
{
    const GpuDispatch *dispatch = launch->dispatch;
    WaveSlot *slot = &launch->slots[index];
    Wave *wave = &slot->wave;
    slot->steps_taken = slot->watches.count = 0;
    spoil(launch, wave->vgprs, launch->program->vgprs_named * sizeof(Vgpr));
    spoil(launch, wave->sgprs, sizeof wave->sgprs);
    spoil(launch, wave->scratch.bytes, wave->scratch.size);
    wave->float_mode = dispatch->float_mode;
    wave_start(wave, launch->program);
    set_scalar_inputs(wave, dispatch, group, index);
    unsigned first = index * wave->size, lanes = MIN(wave->size, group->invocations - first);
    wave_set(wave, REGISTER_EXEC, 2, low_bits(lanes));
    set_local_ids(wave, group->size, first, lanes, dispatch->local_id_count);
}

static GpuOutcome take_turn(const GridRun *launch, WaveSlot *slot, Error *error)
{
    Wave *wave = &slot->wave;
    slot->steps_taken += launch->watcher
                             ? watcher_run(launch->watcher, &slot->watches, wave, STEPS_PER_TURN)
                             : wave_run(wave, STEPS_PER_TURN);
    bool hung = slot->steps_taken > launch->dispatch->max_steps;
    if (!hung && wave->state != WAVE_FAULTED)
        return GPU_OK;
    const Instruction *last = launch->program->steps[MAX(wave->next, 1) - 1].instruction;
    error_set(error, "machine code line %u: %s: %s", last->line,
              hung ? "the wave outran the interpreter's step bound" : wave->fault, last->text);
    return hung ? GPU_HUNG : GPU_UNABLE;
}

/* A barrier opens once no wave is running. One that has ended holds no barrier up. */
static GpuOutcome run_waves(const GridRun *launch, unsigned count, Error *error)
{
    for (bool running = true, waiting = false; running || waiting;) {
        bool opens = !running;
        running = waiting = false;
        for (WaveSlot *slot = launch->slots; slot < launch->slots + count; slot++) {
            if (opens && slot->wave.state == WAVE_AT_BARRIER)
                slot->wave.state = WAVE_RUNNING;
            GpuOutcome outcome = take_turn(launch, slot, error);
            if (outcome != GPU_OK)
                return outcome;
            running |= slot->wave.state == WAVE_RUNNING;
            waiting |= slot->wave.state == WAVE_AT_BARRIER;
        }
    }
    return GPU_OK;
}

static unsigned count_waves(const MachineProgram *program, const unsigned size[3])
{
    unsigned wave_size = program->config.wave_size;
    return (size[0] * size[1] * size[2] + wave_size - 1) / wave_size;
}

static GpuOutcome run_workgroup(GridRun *launch, GpuWorkgroup group, Error *error)
{
    const GpuDispatch *dispatch = launch->dispatch;
    for (unsigned axis = 0; axis < 3; axis++) {
        bool is_last = group.id[axis] + 1 == dispatch->end_group[axis];
        group.size[axis] = (is_last ? dispatch->last_group_size : dispatch->group_size)[axis];
    }
    group.invocations = group.size[0] * group.size[1] * group.size[2];
    group.wave_count = count_waves(launch->program, group.size);
    spoil(launch, launch->lds.bytes, launch->lds.size);
    for (unsigned i = 0; i < group.wave_count; i++)
        start_wave(launch, &group, i);
    return run_waves(launch, group.wave_count, error);
}

static GpuOutcome run_grid(GridRun *launch, Error *error)
{
    const uint32_t *first = launch->dispatch->first_group, *end = launch->dispatch->end_group;
    GpuOutcome outcome = GPU_OK;
    for (uint32_t z = first[2]; z < end[2] && !outcome; z++)
        for (uint32_t y = first[1]; y < end[1] && !outcome; y++)
            for (uint32_t x = first[0]; x < end[0] && !outcome; x++)
                outcome = run_workgroup(launch, (GpuWorkgroup){{x, y, z}}, error);
    return outcome;
}

static Region allocate(Arena *arena, size_t size)
{
    return (Region){.bytes = arena_alloc(arena, size + 1, 1), .size = size};
}

GpuOutcome launch(const MachineProgram *program, const GpuDispatch *dispatch, Watcher *watcher,
                  Error *error)
{
    Arena arena = {0};
    unsigned wave_count = count_waves(program, dispatch->group_size);
    GridRun state = {program, dispatch, watcher, allocate(&arena, dispatch->lds_bytes),
                     ARENA_NEW(&arena, WaveSlot, wave_count)};
    for (unsigned i = 0; i < wave_count; i++) {
        Wave *wave = &state.slots[i].wave;
        wave->code_address = dispatch->code_address;
        wave->space = dispatch->space;
        wave->undo = watcher ? &watcher->undo : NULL;
        wave->lds = state.lds;
        wave->scratch = allocate(&arena, dispatch->scratch_bytes);
    }
    make_garbage(&state, &arena);
    GpuOutcome outcome = run_grid(&state, error);
    arena_free(&arena);
    return outcome;
}
