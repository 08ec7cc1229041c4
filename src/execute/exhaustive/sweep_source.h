/* Fills in shaders/sweep.comp. */
#pragma once

#include "execute/exhaustive/sweep.h"
#include "stimulus/program.h"

/* The shader's push constants. */
typedef struct {
    uint32_t key;
    uint32_t first_block;
    /* Also store each trial's results for this block, after one workgroup's digests. */
    uint32_t recorded_block;
} SweepPush;

#define RECORD_NOTHING UINT32_MAX

/* Plans the case alone, in workgroups of whole subgroups. */
const Program *sweep_program(Arena *arena, const Case *subject, const DeviceCaps *caps,
                             unsigned size);
const char *sweep_source(Arena *arena, const Sweep *sweep, const Program *program);
