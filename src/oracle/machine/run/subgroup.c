#include "oracle/machine/run/flow.h"
#include "oracle/machine/run/replay.h"
#include "oracle/machine/run/workgroup.h"
#include "oracle/operations/oracles.h"

struct SpareRegisters {
    struct SpareRegisters *next;
    LaneMask registers[];
};

static OracleFunction *subgroup_built_in(SpvBuiltIn which)
{
    static const struct {
        SpvBuiltIn which;
        OracleFunction *expect;
    } table[] = {
        {SpvBuiltInSubgroupSize, expect_subgroup_size},
        {SpvBuiltInSubgroupLocalInvocationId, expect_lane_id},
        {SpvBuiltInSubgroupId, expect_subgroup_id},
        {SpvBuiltInNumSubgroups, expect_subgroup_count},
        {SpvBuiltInSubgroupEqMask, expect_eq_mask},
        {SpvBuiltInSubgroupGeMask, expect_ge_mask},
        {SpvBuiltInSubgroupGtMask, expect_gt_mask},
        {SpvBuiltInSubgroupLeMask, expect_le_mask},
        {SpvBuiltInSubgroupLtMask, expect_lt_mask},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].which == which)
            return table[i].expect;
    return NULL;
}

bool built_in_is_known(SpvBuiltIn which, bool *of_subgroups)
{
    *of_subgroups = subgroup_built_in(which) != NULL;
    return *of_subgroups || which == SpvBuiltInDeviceIndex ||
           (which >= SpvBuiltInNumWorkgroups && which <= SpvBuiltInLocalInvocationIndex);
}

static uint32_t coordinate(uint32_t number, const unsigned extent[3], unsigned axis)
{
    for (unsigned i = 0; i < axis; i++)
        number /= extent[i];
    return number % extent[axis];
}

/* Vulkan, Built-In Variables. */
static uint32_t grid_built_in(const SubgroupRun *sub, SpvBuiltIn which, unsigned lane,
                              unsigned axis)
{
    const unsigned *groups = sub->state->dispatch.groups;
    const unsigned *local_size = sub->state->machine->interface.local_size;
    uint32_t index = sub->lanes[lane].local_index, workgroup = sub->workgroup->number;
    switch (which) {
    case SpvBuiltInNumWorkgroups:
        return groups[axis];
    case SpvBuiltInWorkgroupSize:
        return local_size[axis];
    case SpvBuiltInWorkgroupId:
        return coordinate(workgroup, groups, axis);
    case SpvBuiltInLocalInvocationId:
        return coordinate(index, local_size, axis);
    case SpvBuiltInGlobalInvocationId:
        return coordinate(workgroup, groups, axis) * local_size[axis] +
               coordinate(index, local_size, axis);
    case SpvBuiltInLocalInvocationIndex:
        return index;
    default:
        return 0;
    }
}

static void fill_built_in(SubgroupRun *sub, const BuiltInVariable *variable)
{
    Expected *expected = &sub->state->expected;
    OracleFunction *expect = subgroup_built_in(variable->which);
    if (expect)
        expect(&(Tangle){.size = sub->size,
                         .active = sub->present,
                         .subgroup_id = sub->id,
                         .subgroup_count = sub->workgroup->reported_count},
               expected);
    for (unsigned c = 0; c < variable->count; c++) {
        Reg *r = reg(sub, variable->first_register + c);
        reg_make_exact(r, sub->present);
        FOR_EACH_LANE (lane, sub->present)
            r->bits[lane] = expect ? expected->value.at[c][lane]
                                   : grid_built_in(sub, variable->which, lane, MIN(c, 2u));
    }
}

/* Constants are never overwritten, so registers pass from one subgroup to the next as they are. */
static bool take_registers(SubgroupRun *sub)
{
    MachineState *state = sub->state;
    const Machine *machine = state->machine;
    struct SpareRegisters *file = state->spare_registers;
    sub->register_bytes =
        round_up(sizeof(Reg) + REG_PLANES * sizeof(uint64_t) * sub->size, _Alignof(Reg));
    if (file) {
        state->spare_registers = file->next;
        sub->registers = (char *)file->registers;
        return true;
    }
    file = state_alloc(state, 1, sizeof *file + machine->register_count * sub->register_bytes);
    if (!file)
        return false;
    sub->registers = (char *)file->registers;
    for (uint32_t i = 0; i < machine->register_count; i++)
        for (unsigned lane = 0; machine->registers[i].constant && lane < sub->size; lane++)
            reg(sub, i)->bits[lane] = machine->registers[i].bits;
    return true;
}

bool subgroup_start(SubgroupRun *sub)
{
    const Machine *machine = sub->state->machine;
    if (!take_registers(sub))
        return false;
    for (size_t i = 0; i < machine->built_in_count; i++)
        fill_built_in(sub, &machine->built_ins[i]);
    sub->active = sub->present;
    sub->next = machine->ops;
    return true;
}

static void finish(SubgroupRun *sub)
{
    MachineState *state = sub->state;
    MachineRun *run = state->run;
    if (state->results)
        replay_finish(sub);
    FOR_EACH_LANE (lane, sub->present) {
        const LaneState *own = &sub->lanes[lane];
        run->most_atomics = MAX(run->most_atomics, own->atomics);
        run->most_subgroup_operations =
            MAX(run->most_subgroup_operations, own->subgroup_operations);
        run->all_atomics += own->atomics;
        run->all_subgroup_operations += own->subgroup_operations;
    }
    struct SpareRegisters *file =
        (struct SpareRegisters *)(sub->registers - offsetof(struct SpareRegisters, registers));
    file->next = state->spare_registers;
    state->spare_registers = file;
}

bool subgroup_run(SubgroupRun *sub)
{
    MachineState *state = sub->state;
    WorkgroupRun *workgroup = sub->workgroup;
    /* A step takes about as long for itself as for each eight lanes. */
    int64_t cost = 1 + sub->size / 8;
    uint64_t count = 0;
    LaneMask done_before = sub->atomic_done;
    sub->status = SUBGROUP_RUNNING;
    while (sub->status == SUBGROUP_RUNNING && !state->stopped) {
        const MicroOp *op = sub->next++;
        op->run(sub, op);
        count++;
        if ((workgroup->steps_left -= cost) < 0)
            flow_stop_endless(sub);
    }
    if (sub->status == SUBGROUP_AT_ATOMIC && count == 1 && sub->atomic_done == done_before) {
        workgroup->steps_left += cost;
        return false;
    }
    state->run->instructions += count * lanes_count(sub->present);
    if (sub->status == SUBGROUP_DONE && !state->stopped)
        finish(sub);
    return true;
}
