/* What the hardware leaves to the compiler: to wait before it reads a register that is still being
 * written, and to stay within the registers that it asked for. */
#pragma once

#include "amdgpu/emulator/step.h"

typedef enum { BANK_SGPR, BANK_VGPR, BANK_EXEC, BANK_ANY } RegisterBank;

/* What may not yet use the register. */
typedef enum {
    USER_ANY,
    USER_DPP_SOURCE,
    USER_LANE_SELECT,
    USER_VMEM,
    USER_SMEM,
    USER_DPP,      /* any such instruction, since all use EXEC */
    USER_PERMLANE, /* likewise */
} HazardUser;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows read best in this order
typedef struct {
    Generation first, last;
    ExecutionUnit writer;
    RegisterBank bank;
    HazardUser user;
    unsigned wait_states; /* 0 for a load, which takes a wait on its counter instead */
    bool sure;
    const char *breach; /* what the user did */
    const char *source;
    bool idle_lanes; /* it concerns the lanes that the writer leaves alone */
} HazardRule;

/* A write whose registers are not yet safe to use under one rule. */
typedef struct {
    const HazardRule *rule;
    size_t writer;
    RegisterUse registers;
    unsigned age; /* wait states since then, or for a load the later accesses on its counter */
    uint64_t lanes;
} Watch;

enum { MAX_WATCHES_STARTED = 16 };

/* Returns how many that step starts. Their lanes are left to the caller. */
size_t watches_started_by(const MachineProgram *program, size_t index,
                          Watch watches[MAX_WATCHES_STARTED]);
bool watch_is_breached_by(const Watch *watch, const MachineStep *step);
/* Ages the watch by the step. False once its registers are safe. */
bool watch_outlives(Watch *watch, const MachineStep *step, Generation generation);

/* The rule that the step breaks by this use alone, whatever came before it. NULL if none. */
const HazardRule *rule_broken_outright(const ShaderConfig *config, const MachineStep *step,
                                       RegisterUse use);
