/* Machine code, decoded once into steps that a wave can run. */
#pragma once

#include "amdgpu/chip.h"
#include "amdgpu/isa/assembly.h"

/* What the driver programs into the hardware that changes the meaning of the code. */
typedef struct {
    Generation generation;
    unsigned wave_size;    /* 32 or 64 */
    unsigned vgprs, sgprs; /* as allocated */
    /* RDNA ISA, "Shared VGPRs": past a wave64's own registers lie some in which lanes i and i + 32
     * are one. ACO moves values between the halves through them. */
    unsigned first_shared_vgpr, shared_vgprs;
} ShaderConfig;

typedef enum { UNIT_SALU, UNIT_VALU, UNIT_SMEM, UNIT_LDS, UNIT_VMEM, UNIT_COUNT } ExecutionUnit;

typedef enum {
    ROLE_WRITE,
    ROLE_READ,
    ROLE_DPP_SOURCE,
    ROLE_LANE_SELECT, /* of v_readlane and v_writelane */
} RegisterRole;

enum { USE_VGPR = 256, MAX_USES = 10, NO_WAIT = UINT8_MAX };

/* A run of registers. The vector ones count from USE_VGPR. */
typedef struct {
    uint16_t first;
    uint8_t count, role;
} RegisterUse;

typedef enum {
    STEP_CROSSES_LANES = 1 << 0, /* may read or write a lane that is not active */
    STEP_DPP = 1 << 1,
    STEP_PERMLANE = 1 << 2,
    STEP_DISPUTED_DPP = 1 << 3, /* the sources disagree about which operand DPP moves */
    STEP_LOADS_LOW_HALF = 1 << 4,
    STEP_LOADS_HIGH_HALF = 1 << 5,
    STEP_JUMPS = 1 << 6,     /* may go to `target` */
    STEP_ENDS_FLOW = 1 << 7, /* never goes on to the next */
} StepTraits;

typedef struct Wave Wave;

typedef struct {
    void (*run)(Wave *wave, const void *detail);
    const void *detail;
    const Instruction *instruction;

    /* What the hazard rules ask about. */
    ExecutionUnit unit;
    unsigned traits;
    size_t target;
    RegisterUse uses[MAX_USES];
    uint8_t use_count;
    uint8_t wait_states;             /* that it counts for */
    uint8_t outstanding[UNIT_COUNT]; /* waits until at most so many of a unit's accesses are */
} MachineStep;

typedef struct {
    ShaderConfig config;
    MachineStep *steps; /* one more follows them, which faults */
    size_t count;
    unsigned vgprs_named; /* one more than the highest that the code names */
} MachineProgram;

static inline bool uses_overlap(RegisterUse a, RegisterUse b)
{
    return a.first < b.first + b.count && b.first < a.first + a.count;
}

static inline bool step_writes(const MachineStep *step, RegisterUse registers)
{
    for (unsigned i = 0; i < step->use_count; i++)
        if (step->uses[i].role == ROLE_WRITE && uses_overlap(step->uses[i], registers))
            return true;
    return false;
}
