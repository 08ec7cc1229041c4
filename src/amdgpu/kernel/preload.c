#include "amdgpu/kernel/preload.h"

#include "amdgpu/kernel/intercept.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* About a minute of the interpreter's time. */
#define MAX_STEPS ((uint64_t)1 << 31)

/* The program can't be allowed to go on with results that the hardware would not give. */
static void on_trouble(void *context, GpuOutcome outcome, const char *message)
{
    (void)context;
    bool warning = outcome == GPU_DOUBTFUL_HAZARD;
    fflush(NULL);
    fprintf(stderr, "wavects: emulated GPU: %s%s\n", warning ? "warning: " : "", message);
    if (!warning)
        _exit(outcome == GPU_UNABLE ? PRELOAD_EXIT_UNABLE : PRELOAD_EXIT_DRIVER_FAULT);
}

__attribute__((constructor)) static void start(void)
{
    const char *name = getenv(PRELOAD_CHIP_VARIABLE);
    const Chip *chip = name ? chip_find(name) : NULL;
    Error error = {PRELOAD_CHIP_VARIABLE " names no chip"};
    Gpu *gpu = chip ? gpu_create(&(GpuOptions){chip, MAX_STEPS, on_trouble}, &error) : NULL;
    if (!gpu)
        on_trouble(NULL, GPU_UNABLE, error.text);
    intercept_with(gpu);
}
