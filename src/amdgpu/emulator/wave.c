#include "amdgpu/emulator/wave.h"

void wave_fault(Wave *wave, const char *cause)
{
    wave->state = WAVE_FAULTED;
    wave->fault = cause;
}

void wave_start(Wave *wave, const MachineProgram *program)
{
    const ShaderConfig *config = &program->config;
    wave->program = program;
    wave->first_shared_vgpr = config->shared_vgprs ? config->first_shared_vgpr : VGPR_COUNT;
    wave->size = config->wave_size;
    wave->next = 0;
    wave->state = WAVE_RUNNING;
    wave->sgprs[REGISTER_SCC] &= 1;
    wave->sgprs[REGISTER_SCC + 1] = 0;
}

unsigned wave_run(Wave *wave, unsigned steps)
{
    const MachineStep *all = wave->program->steps;
    unsigned taken = 0;
    for (; taken < steps && wave->state == WAVE_RUNNING; taken++) {
        const MachineStep *step = &all[wave->next++];
        step->run(wave, step->detail);
    }
    return taken;
}
