/* A run from start to end. */
#include "oracle/machine/run/atomic_cell.h"
#include "oracle/machine/run/replay.h"
#include "oracle/machine/run/workgroup.h"

/* An Agent has room for this many subgroups, even of one lane each. */
enum { MAX_INVOCATIONS = 1 << 24 };

static bool refuse(MachineState *state, const char *text)
{
    stop_run(state, remark(state, 0, REMARK_LIMIT, "%s", text));
    return false;
}

static bool check_dispatch(MachineState *state)
{
    const MachineDispatch *dispatch = &state->dispatch;
    uint64_t count = machine_local_count(state->machine);
    for (unsigned axis = 0; axis < 3 && count <= MAX_INVOCATIONS; axis++)
        count *= dispatch->groups[axis];
    if (count == 0 || count > MAX_INVOCATIONS)
        return refuse(state, "the oracle runs from 1 to 16,777,216 invocations");
    state->invocation_count = (uint32_t)count;
    if (dispatch->buffer_count < state->machine->interface.buffer_count)
        return refuse(state, "the dispatch lacks one of the shader's buffers");

    bool recorded = dispatch->recording && dispatch->recording->ids;
    unsigned size = recorded ? dispatch->recording->ids->subgroup_size : dispatch->subgroup_size;
    state->run->subgroup_size = size;
    if (size && size <= MAX_LANES && !(size & (size - 1)))
        return true;
    const char *message = arena_printf(state->arena, "the subgroup size is %u", size);
    if (!recorded)
        return refuse(state, message);
    contradict(state, 0, 0, "shader.ids",
               (Verdict){.rule = "SubgroupSize is a power of two from 1 to 128 (Vulkan, "
                                 "SubgroupSize).",
                         .message = message});
    return false;
}

static const char *buffer_name(MachineState *state, size_t index)
{
    const ShaderInterface *interface = &state->machine->interface;
    if (index >= interface->buffer_count)
        return arena_printf(state->arena, "addressed buffer %zu", index - interface->buffer_count);
    const ShaderBuffer *buffer = &interface->buffers[index];
    return arena_printf(state->arena, "buffer %s%s(set %u, binding %u)", buffer->name,
                        *buffer->name ? " " : "", buffer->set, buffer->binding);
}

static bool open_buffers(MachineState *state)
{
    const Machine *machine = state->machine;
    const MachineDispatch *dispatch = &state->dispatch;
    state->push = (Storage){"the push constants", MEMORY_BUFFER, dispatch->push_constants,
                            dispatch->push_constant_size};
    state->buffers = ARENA_NEW(state->arena, Storage, dispatch->buffer_count);
    for (size_t i = 0; i < dispatch->buffer_count; i++) {
        const MachineBuffer *given = &dispatch->buffers[i];
        MemoryUse use =
            i < machine->interface.buffer_count ? machine->buffer_uses[i] : (MemoryUse){0};
        if (given->address)
            memory_use_add(&use, machine->address_use);
        state->buffers[i] = (Storage){buffer_name(state, i), MEMORY_BUFFER, given->bytes,
                                      given->size, given->address};
        if (!storage_open(state, &state->buffers[i], use))
            return false;
    }
    return true;
}

/* Workgroups that wait for another's atomic, oldest first, and finished ones to use again. */
typedef struct {
    WorkgroupRun *waiting, *spare;
} WorkgroupLists;

/* Returns whether any got further. */
static bool run_waiting(MachineState *state, WorkgroupLists *lists, bool force)
{
    bool moved = false;
    for (WorkgroupRun **link = &lists->waiting; *link && !state->stopped; force = false) {
        WorkgroupRun *workgroup = *link;
        WorkgroupProgress progress = workgroup_run(state, workgroup, force);
        moved |= progress != WORKGROUP_STUCK;
        if (progress == WORKGROUP_DONE) {
            *link = workgroup->next;
            workgroup->next = lists->spare;
            lists->spare = workgroup;
        } else {
            link = &workgroup->next;
        }
    }
    return moved;
}

static void start_workgroup(MachineState *state, WorkgroupLists *lists, uint32_t number)
{
    if (state->dispatch.heartbeat)
        state->dispatch.heartbeat(state->dispatch.context);
    WorkgroupRun *workgroup = lists->spare;
    if (workgroup)
        lists->spare = workgroup->next;
    else
        workgroup = state_alloc(state, 1, sizeof *workgroup);
    if (!workgroup || !workgroup_start(state, workgroup, number))
        return;
    WorkgroupRun **link = &lists->waiting;
    while (*link)
        link = &(*link)->next;
    *link = workgroup;
    workgroup->next = NULL;
}

/* Workgroups run one after another, unless a recording shows that one saw what a later one did. If
 * all wait, the recording is wrong, and going on regardless lets the check of its order say how. */
static void run_workgroups(MachineState *state)
{
    uint32_t count = state->invocation_count / machine_local_count(state->machine), started = 0;
    uint64_t reserve = state->bytes_left / 2;
    WorkgroupLists lists = {0};
    while (!state->stopped && (started < count || lists.waiting)) {
        if (run_waiting(state, &lists, false))
            continue;
        if (started < count && (!lists.waiting || lists.spare || state->bytes_left > reserve))
            start_workgroup(state, &lists, started++);
        else
            run_waiting(state, &lists, true);
    }
    if (!state->stopped)
        atomic_cells_close(state, &state->buffer_cells);
}

static void count_scalar(MachineState *state, const Storage *buffer, size_t offset, unsigned bytes)
{
    MachineRun *run = state->run;
    Datum datum = storage_peek(buffer, offset, bytes);
    if (datum.certainty == VALUE_UNSPECIFIED) {
        run->unspecified++;
        remark_matters(state, (RemarkId)datum.high);
        return;
    }
    *(datum.certainty == VALUE_EXACT ? &run->exact : &run->ranges) += 1;
    run->advisory += datum.advice || state->advice;
    remark_matters(state, datum.advice);
}

static void count_output(MachineState *state)
{
    for (size_t i = 0; i < state->dispatch.buffer_count; i++) {
        const Storage *buffer = &state->buffers[i];
        remark_matters(state, buffer->spoiled);
        for (StorageSpan span = {0}; storage_next_span(buffer, &span);)
            if (span.written)
                count_scalar(state, buffer, span.offset, (unsigned)span.bytes);
    }
}

static MachineEnd end_of(const MachineState *state)
{
    Status contradiction = state->contradiction.verdict.status;
    if (contradiction == STATUS_FAIL || (contradiction && (state->stopped || state->stop)))
        return MACHINE_CONTRADICTED;
    if (!state->stop)
        return MACHINE_FINISHED;
    return state->remarks[state->stop - 1].kind == REMARK_LIMIT ? MACHINE_OVER_LIMIT
                                                                : MACHINE_UNDEFINED;
}

const MachineRun *machine_run(Arena *arena, const Machine *machine, const MachineDispatch *dispatch)
{
    MachineRun *run = ARENA_NEW(arena, MachineRun, 1);
    MachineState *state = run->state = ARENA_NEW(arena, MachineState, 1);
    state->arena = arena;
    state->machine = machine;
    state->run = run;
    state->dispatch = *dispatch;
    if (!dispatch->step_limit)
        state->dispatch.step_limit = MACHINE_DEFAULT_STEPS;
    if (!dispatch->megabyte_limit)
        state->dispatch.megabyte_limit = MACHINE_DEFAULT_MEGABYTES;
    state->bytes_left = (uint64_t)state->dispatch.megabyte_limit << 20;
    state->first_remark = ARENA_NEW(&state->scratch, RemarkId, machine->site_count);

    if (check_dispatch(state) && open_buffers(state) &&
        (!dispatch->recording || replay_open(state)))
        run_workgroups(state);
    run->end = end_of(state);
    if (run->end == MACHINE_FINISHED)
        count_output(state);
    run->remarks = state->remarks;
    if (run->end == MACHINE_UNDEFINED || run->end == MACHINE_OVER_LIMIT)
        run->stop = &state->remarks[state->stop - 1];
    arena_free(&state->scratch);
    return run;
}

bool machine_run_stands(const MachineRun *run, const MachineRecording *recording)
{
    const MachineState *state = run->state;
    unsigned count = machine_local_count(state->machine), size = run->subgroup_size;
    if (run->end != MACHINE_FINISHED || recording->result_count || run->all_atomics ||
        recording->has_subgroup_operations)
        return false;
    for (uint32_t i = 0; recording->ids && i < state->invocation_count; i++) {
        InvocationIds own = {i % count / size, i % count % size, size, (count + size - 1) / size};
        if (memcmp(&own, &recording->ids[i], sizeof own) != 0)
            return false;
    }
    return true;
}
