#include "amdgpu/emulator/hazards/rules.h"

#include <string.h>

#define COUNTERS "AMD's ISA documents, Data Dependency Resolution"
#define WAIT_STATES "Vega ISA, Manually Inserted Wait States"
#define ACO "ACO's README-ISA.md, "

/* A rule is sure if AMD documents it, and both of RADV's compilers keep it. */
// clang-format off
static const HazardRule rules[] = {
    {GFX6, NEWEST_GENERATION, UNIT_VMEM, BANK_ANY, USER_ANY, 0, true,
     "reads a register before its vector memory load was waited for", COUNTERS},
    {GFX6, NEWEST_GENERATION, UNIT_LDS, BANK_ANY, USER_ANY, 0, true,
     "reads a register before its LDS instruction was waited for", COUNTERS},
    {GFX6, NEWEST_GENERATION, UNIT_SMEM, BANK_ANY, USER_ANY, 0, true,
     "reads a register before its scalar load was waited for", COUNTERS},
    {GFX8, GFX9, UNIT_VALU, BANK_VGPR, USER_DPP_SOURCE, 2, true,
     "reads a VGPR through DPP within 2 wait states of a VALU write", WAIT_STATES},
    {GFX8, GFX9, UNIT_VALU, BANK_EXEC, USER_DPP, 5, true,
     "uses DPP within 5 wait states of a VALU write to EXEC", WAIT_STATES},
    {GFX6, GFX9, UNIT_VALU, BANK_SGPR, USER_LANE_SELECT, 4, true,
     "selects a lane by an SGPR within 4 wait states of a VALU write", WAIT_STATES},
    /* LLVM keeps this one only from GFX8. */
    {GFX8, GFX9, UNIT_VALU, BANK_SGPR, USER_VMEM, 5, true,
     "addresses memory by an SGPR within 5 wait states of a VALU write", WAIT_STATES},
    {GFX6, GFX6, UNIT_VALU, BANK_SGPR, USER_SMEM, 4, false,
     "addresses scalar memory by an SGPR within 4 wait states of a VALU write",
     "LLVM's GCNHazardRecognizer, checkSMRDHazards"},
    {GFX10, GFX10, UNIT_VALU, BANK_EXEC, USER_PERMLANE, 1, false,
     "is a permlane with no VALU instruction since a v_cmpx", ACO "VcmpxPermlaneHazard"},
    {GFX11, NEWEST_GENERATION, UNIT_VALU, BANK_EXEC, USER_PERMLANE, 1, false,
     "is a permlane with no VALU instruction since a v_cmpx", ACO "VcmpxPermlaneHazard"},
    {GFX11, GFX11_5, UNIT_VMEM, BANK_VGPR, USER_ANY, 0, false,
     "reads the other lanes of a register while a load to it is in flight",
     ACO "unused VMEM/DS destination lanes", .idle_lanes = true},
    {GFX11, GFX11_5, UNIT_LDS, BANK_VGPR, USER_ANY, 0, false,
     "reads the other lanes of a register while an LDS instruction writes it",
     ACO "unused VMEM/DS destination lanes", .idle_lanes = true},
};

static const HazardRule unallocated = {
    .sure = true,
    .breach = "reads a register beyond those allocated to the wave",
    .source = "AMD's ISA documents, Out-of-Range Behavior",
};

static const HazardRule disputed_dpp = {
    .breach = "gives DPP to a reversed shift, where the hardware may move the other operand",
    .source = ACO "DPP with integer subrev and shifts; LLVM has it so only before GFX11",
};
// clang-format on

static RegisterBank bank_of(RegisterUse use)
{
    return use.first >= USE_VGPR                                ? BANK_VGPR
           : uses_overlap(use, (RegisterUse){REGISTER_EXEC, 2}) ? BANK_EXEC
                                                                : BANK_SGPR;
}

size_t watches_started_by(const MachineProgram *program, size_t index,
                          Watch watches[MAX_WATCHES_STARTED])
{
    const MachineStep *step = &program->steps[index];
    Generation generation = program->config.generation;
    size_t count = 0;
    for (const RegisterUse *use = step->uses; use < step->uses + step->use_count; use++) {
        if (use->role != ROLE_WRITE)
            continue;
        for (const HazardRule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
            if (rule->writer == step->unit && generation >= rule->first &&
                generation <= rule->last &&
                (rule->bank == BANK_ANY || rule->bank == bank_of(*use)) &&
                count < MAX_WATCHES_STARTED)
                watches[count++] = (Watch){rule, index, *use};
    }
    return count;
}

static bool is_user(HazardUser user, const MachineStep *step, RegisterRole role)
{
    switch (user) {
    case USER_DPP_SOURCE:
        return role == ROLE_DPP_SOURCE;
    case USER_LANE_SELECT:
        return role == ROLE_LANE_SELECT;
    case USER_VMEM:
        return role != ROLE_WRITE && step->unit == UNIT_VMEM;
    case USER_SMEM:
        return role != ROLE_WRITE && step->unit == UNIT_SMEM;
    default:
        return role != ROLE_WRITE;
    }
}

bool watch_is_breached_by(const Watch *watch, const MachineStep *step)
{
    HazardUser user = watch->rule->user;
    if (user == USER_DPP || user == USER_PERMLANE)
        return step->traits & (user == USER_DPP ? STEP_DPP : STEP_PERMLANE);
    for (const RegisterUse *use = step->uses; use < step->uses + step->use_count; use++)
        if (uses_overlap(*use, watch->registers) && is_user(user, step, use->role))
            return true;
    return false;
}

/* From GFX10 stores, and atomics that return nothing, have a counter of their own. */
static bool counts_as_load(const MachineStep *step, Generation generation)
{
    return step->unit != UNIT_VMEM || generation < GFX10 || !step->use_count ||
           step_writes(step, (RegisterUse){USE_VGPR, UINT8_MAX});
}

/* Vector memory and LDS each return in order, so a wait for at most n leaves only the last n in
 * flight. Scalar loads return in any order. A wave stalls rather than overflow a counter. */
static bool load_outlives(Watch *watch, const MachineStep *step, Generation generation)
{
    ExecutionUnit unit = watch->rule->writer;
    unsigned capacity = generation >= (unit == UNIT_VMEM ? GFX9 : GFX10) ? 63 : 15;
    if (unit != UNIT_SMEM && step->unit == unit && counts_as_load(step, generation))
        watch->age++;
    return watch->age < MIN(step->outstanding[unit], capacity);
}

/* ACO's aco_insert_NOPs.cpp: GFX10 discards a v_nop, and from GFX11 it is ACO's own remedy. */
static bool reaches_valu(const MachineStep *step, Generation generation)
{
    return step->unit == UNIT_VALU &&
           (generation >= GFX11 || strcmp(step->instruction->mnemonic, "v_nop") != 0);
}

bool watch_outlives(Watch *watch, const MachineStep *step, Generation generation)
{
    const HazardRule *rule = watch->rule;
    if (!rule->wait_states)
        return load_outlives(watch, step, generation);
    if (rule->user == USER_PERMLANE)
        return !reaches_valu(step, generation);
    watch->age += step->wait_states;
    return watch->age < rule->wait_states && !step_writes(step, watch->registers);
}

const HazardRule *rule_broken_outright(const ShaderConfig *config, const MachineStep *step,
                                       RegisterUse use)
{
    unsigned vgprs = MAX(config->vgprs, config->first_shared_vgpr + config->shared_vgprs);
    unsigned end = (unsigned)use.first + use.count;
    bool beyond = use.first >= USE_VGPR
                      ? end > USE_VGPR + vgprs
                      : use.first < NUMBERED_SGPRS && MIN(end, NUMBERED_SGPRS) > config->sgprs;
    if (beyond && use.role != ROLE_WRITE)
        return &unallocated;
    return step->traits & STEP_DISPUTED_DPP && use.role == ROLE_DPP_SOURCE ? &disputed_dpp : NULL;
}
