#include "amdgpu/kernel/preload.h"

#include "amdgpu/kernel/intercept.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* About a minute of the interpreter's time. */
#define MAX_STEPS ((uint64_t)1 << 31)

static const Chip *chip;

/* Flushing every stream would wait for any thread that is reading one. */
static void tell(const char *kind, const char *message)
{
    fflush(stdout);
    fprintf(stderr, "wavects: emulated GPU: %s%s\n", kind, message);
}

/* The program can't be allowed to go on with results that the hardware would not give. */
static _Noreturn void stop(int status, const char *message)
{
    tell("", message);
    _exit(status);
}

static void on_outcome(void *context, GpuOutcome outcome, const char *message)
{
    (void)context;
    static bool marked;
    const char *mark = marked ? NULL : getenv(PRELOAD_MARK_VARIABLE);
    marked |= mark && truncate(mark, 1) == 0;
    if (outcome == GPU_DOUBTFUL_HAZARD)
        tell("warning: ", message);
    else if (outcome != GPU_OK)
        stop(outcome == GPU_UNABLE ? PRELOAD_EXIT_UNABLE : PRELOAD_EXIT_DRIVER_FAULT, message);
}

static void plug_in(void)
{
    Error error;
    Gpu *gpu = gpu_create(&(GpuOptions){chip, MAX_STEPS, on_outcome}, &error);
    if (!gpu)
        stop(PRELOAD_EXIT_UNABLE, error.text);
    intercept_with(gpu);
}

/* A forked child gets a GPU of its own, or both would hand out the same parts of one file. */
__attribute__((constructor)) static void start(void)
{
    const char *name = getenv(PRELOAD_CHIP_VARIABLE);
    if (!name || !(chip = chip_find(name)))
        stop(PRELOAD_EXIT_UNABLE, PRELOAD_CHIP_VARIABLE " names no chip");
    plug_in();
    pthread_atfork(NULL, NULL, plug_in);
}
