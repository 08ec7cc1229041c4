#include "oracle/machine/run/workgroup.h"

#include "oracle/machine/run/atomic_cell.h"
#include "oracle/machine/run/flow.h"
#include "oracle/machine/run/ordering.h"

static const char ids_rule[] =
    "Each invocation of a workgroup has a lane of its own, below SubgroupSize, in a subgroup below "
    "NumSubgroups, and SubgroupSize is the same throughout a dispatch (Vulkan, Built-In "
    "Variables).";

static InvocationIds ids_of(const MachineState *state, uint32_t workgroup, uint32_t index)
{
    const MachineRecording *recording = state->dispatch.recording;
    unsigned count = machine_local_count(state->machine), size = state->run->subgroup_size;
    if (recording && recording->ids)
        return recording->ids[(size_t)workgroup * count + index];
    return (InvocationIds){index / size, index % size, size, (count + size - 1) / size};
}

static bool refuse_ids(MachineState *state, uint32_t invocation, InvocationIds ids)
{
    const char *message = arena_printf(
        state->arena, "invocation %u has lane %u of %u in subgroup %u of %u, which can't be",
        invocation, ids.lane, ids.subgroup_size, ids.subgroup, ids.subgroup_count);
    state->advice = 0;
    contradict(state, 0, 0, "shader.ids", (Verdict){.rule = ids_rule, .message = message});
    state->contradiction.located = true;
    return false;
}

static bool make_room(MachineState *state, WorkgroupRun *workgroup, unsigned count)
{
    if (count <= workgroup->subgroup_room)
        return true;
    unsigned size = state->run->subgroup_size;
    workgroup->subgroups = state_alloc(state, count, sizeof *workgroup->subgroups);
    LaneState *lanes = state_alloc(state, (size_t)count * size, sizeof *lanes);
    if (!workgroup->subgroups || !lanes)
        return false;
    for (unsigned i = 0; i < count; i++)
        workgroup->subgroups[i].lanes = lanes + (size_t)i * size;
    workgroup->subgroup_room = count;
    return true;
}

static void reset_subgroup(MachineState *state, WorkgroupRun *workgroup, unsigned id)
{
    SubgroupRun *sub = &workgroup->subgroups[id];
    *sub = (SubgroupRun){
        state,
        workgroup,
        .size = state->run->subgroup_size,
        .id = id,
        .constructs = sub->constructs,
        .construct_room = sub->construct_room,
        .paths = sub->paths,
        .path_room = sub->path_room,
        .lanes = sub->lanes,
    };
}

static bool has_subgroup_count(const Machine *machine)
{
    for (size_t i = 0; i < machine->built_in_count; i++)
        if (machine->built_ins[i].which == SpvBuiltInNumSubgroups)
            return true;
    return false;
}

/* A wrong NumSubgroups can't harm a shader that never reads it, so that shader doesn't fail. */
static uint32_t count_subgroups(const MachineState *state, uint32_t workgroup, bool counted)
{
    if (counted)
        return ids_of(state, workgroup, 0).subgroup_count;
    uint32_t count = machine_local_count(state->machine), last = 0;
    for (uint32_t index = 0; index < count; index++)
        last = MAX(last, ids_of(state, workgroup, index).subgroup);
    return MIN(last, count - 1) + 1;
}

/* Nothing ties an invocation's index to its lane (Vulkan, SubgroupLocalInvocationId). */
static bool assign_lanes(MachineState *state, WorkgroupRun *workgroup)
{
    unsigned count = machine_local_count(state->machine), size = state->run->subgroup_size;
    uint32_t first = workgroup->number * count;
    bool counted = has_subgroup_count(state->machine);
    uint32_t subgroups = workgroup->reported_count =
        count_subgroups(state, workgroup->number, counted);
    if (subgroups > count)
        return refuse_ids(state, first, ids_of(state, workgroup->number, 0));
    if (!make_room(state, workgroup, subgroups))
        return false;
    for (unsigned id = 0; id < subgroups; id++)
        reset_subgroup(state, workgroup, id);
    for (uint32_t index = 0; index < count; index++) {
        InvocationIds ids = ids_of(state, workgroup->number, index);
        if (ids.subgroup_size != size || (counted && ids.subgroup_count != subgroups) ||
            ids.lane >= size || ids.subgroup >= subgroups ||
            lanes_have(workgroup->subgroups[ids.subgroup].present, ids.lane))
            return refuse_ids(state, first + index, ids);
        SubgroupRun *sub = &workgroup->subgroups[ids.subgroup];
        sub->present |= lane_bit(ids.lane);
        sub->lanes[ids.lane] = (LaneState){.invocation = first + index, .local_index = index};
    }
    return true;
}

static void drop_empty_subgroups(MachineState *state, WorkgroupRun *workgroup)
{
    workgroup->subgroup_count = 0;
    for (unsigned id = 0; id < workgroup->reported_count; id++) {
        SubgroupRun sub = workgroup->subgroups[id];
        if (!sub.present)
            continue;
        sub.first_agent = ++state->subgroups_started << AGENT_LANE_BITS;
        workgroup->subgroups[id] = workgroup->subgroups[workgroup->subgroup_count];
        workgroup->subgroups[workgroup->subgroup_count++] = sub;
    }
}

static bool reset_shared_memory(MachineState *state, WorkgroupRun *workgroup)
{
    const Machine *machine = state->machine;
    bool fresh = !workgroup->shared;
    if (fresh && !(workgroup->shared = state_alloc(state, machine->shared_count, sizeof(Storage))))
        return false;
    for (size_t i = 0; i < machine->shared_count; i++) {
        const MachineVariable *variable = &machine->shared[i];
        Storage *storage = &workgroup->shared[i];
        if (fresh) {
            *storage = (Storage){variable->name, MEMORY_SHARED, .size = variable->size,
                                 .starts_undefined = !variable->zeroed};
            if (!storage_open(state, storage, machine->shared_uses[i]))
                return false;
        }
        storage->era++;
        storage->spoiled = 0;
        if (variable->zeroed)
            memset(storage->changed, 0, storage->size);
    }
    return true;
}

bool workgroup_start(MachineState *state, WorkgroupRun *workgroup, uint32_t number)
{
    workgroup->number = number;
    workgroup->barrier_time = 0;
    workgroup->steps_left = (int64_t)MIN(state->dispatch.step_limit, (uint64_t)INT64_MAX);
    key_counts_clear(&workgroup->arrivals);
    if (!assign_lanes(state, workgroup))
        return false;
    drop_empty_subgroups(state, workgroup);
    return reset_shared_memory(state, workgroup);
}

static bool run_each(MachineState *state, WorkgroupRun *workgroup)
{
    bool moved = false;
    for (unsigned i = 0; i < workgroup->subgroup_count && !state->stopped; i++) {
        SubgroupRun *sub = &workgroup->subgroups[i];
        if (sub->status == SUBGROUP_AT_MERGE && flow_all_arrived(sub)) {
            sub->loose = 0;
            sub->status = SUBGROUP_RUNNING;
        }
        if ((sub->status == SUBGROUP_RUNNING || sub->status == SUBGROUP_AT_ATOMIC) &&
            (sub->registers || subgroup_start(sub)))
            moved |= subgroup_run(sub);
    }
    return moved;
}

/* The most deeply nested of those that have the status, or NULL. */
static SubgroupRun *find_waiting(const WorkgroupRun *workgroup, SubgroupStatus status)
{
    SubgroupRun *found = NULL;
    for (unsigned i = 0; i < workgroup->subgroup_count; i++) {
        SubgroupRun *sub = &workgroup->subgroups[i];
        if (sub->status == status && (!found || sub->depth > found->depth))
            found = sub;
    }
    return found;
}

/* Every invocation must execute the same instance of it (SPV, OpControlBarrier). */
static void pass_barrier(MachineState *state, WorkgroupRun *workgroup, const SubgroupRun *first)
{
    const Construct *inner = &first->constructs[first->depth - 1];
    uint64_t instance = inner->instance + inner->iteration;
    for (unsigned i = 0; i < workgroup->subgroup_count; i++) {
        SubgroupRun *sub = &workgroup->subgroups[i];
        inner = sub->status == SUBGROUP_AT_BARRIER ? &sub->constructs[sub->depth - 1] : NULL;
        if (!inner || sub->next != first->next || inner->instance + inner->iteration != instance) {
            stop_run(state, remark(state, first->next[-1].site, REMARK_UNDEFINED,
                                   "is a barrier that subgroup %u of workgroup %u doesn't reach "
                                   "with the others",
                                   sub->id, workgroup->number));
            return;
        }
        sub->status = SUBGROUP_RUNNING;
        sub->loose = 0;
    }
    order_workgroup_barrier(state, workgroup);
    key_counts_clear(&workgroup->arrivals);
}

static bool waits_for_own_workgroup(const SubgroupRun *sub)
{
    return sub->next->flags & ACCESS_SHARED;
}

WorkgroupProgress workgroup_run(MachineState *state, WorkgroupRun *workgroup, bool force)
{
    WorkgroupProgress progress = WORKGROUP_STUCK;
    while (!state->stopped) {
        SubgroupRun *sub;
        if (run_each(state, workgroup)) {
            progress = WORKGROUP_ADVANCED;
        } else if ((sub = find_waiting(workgroup, SUBGROUP_AT_ATOMIC))) {
            if (!force && !waits_for_own_workgroup(sub))
                return progress;
            sub->forced = true;
            force = false;
        } else if ((sub = find_waiting(workgroup, SUBGROUP_AT_MERGE))) {
            sub->status = SUBGROUP_RUNNING; /* without the promise */
        } else if ((sub = find_waiting(workgroup, SUBGROUP_AT_BARRIER))) {
            pass_barrier(state, workgroup, sub);
        } else {
            atomic_cells_close(state, &workgroup->shared_cells);
            break;
        }
    }
    return WORKGROUP_DONE;
}
