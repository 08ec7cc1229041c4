/* Runs a dispatch's workgroups, one after the other. */
#pragma once

#include "amdgpu/emulator/hazards/watcher.h"
#include "amdgpu/outcome.h"

/* What the hardware's registers say about a dispatch, apart from the code. */
typedef struct {
    uint64_t code_address;
    unsigned float_mode;
    unsigned lds_bytes;
    unsigned scratch_bytes;   /* for each wave */
    uint64_t scratch_address; /* from GFX11; before that the shader sets it up */

    uint32_t first_group[3], end_group[3];
    unsigned group_size[3];
    unsigned last_group_size[3]; /* of the last workgroup along each axis */

    /* What a wave starts with, in the order of its scalar registers. */
    const uint32_t *user_data;
    unsigned user_data_count;
    bool has_group_id[3], has_group_info, has_scratch_offset;
    unsigned local_id_count; /* 1 to 3 */

    const AddressSpace *space;
    uint64_t max_steps; /* for each wave */
} GpuDispatch;

/* Given a watcher, it runs every step through that. */
GpuOutcome launch(const MachineProgram *program, const GpuDispatch *dispatch, Watcher *watcher,
                  Error *error);
