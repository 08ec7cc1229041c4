/* The emulated GPU as its driver meets it: a device file that answers the calls of Linux's amdgpu.
 */
#pragma once

#include "amdgpu/commands/shader_cache.h"

typedef struct {
    const Chip *chip;
    uint64_t max_steps; /* instructions that one wave may run */
    /* Hears how each submission ended, which the driver is not told. GPU_OK has no message. */
    void (*on_outcome)(void *context, GpuOutcome outcome, const char *message);
    void *context;
} GpuOptions;

typedef struct Gpu Gpu;

Gpu *gpu_create(const GpuOptions *options, Error *error);
void gpu_destroy(Gpu *gpu);

/* A path that opens the device. */
const char *gpu_node(const Gpu *gpu);
bool gpu_owns_file(const Gpu *gpu, int file);
/* Returns 0 or an errno. Any thread may call it. */
int gpu_ioctl(Gpu *gpu, unsigned long command, void *request);

/* Applies to the shaders of later submissions. */
void gpu_set_code_source(Gpu *gpu, CodeSource source);
