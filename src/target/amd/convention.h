/* What RADV and the hardware put into registers and memory before a compute shader starts. */
#pragma once

#include "target/amd/wave.h"

enum { MAX_BUFFERS = 3, DESCRIPTOR_WORDS = 4 };

/* Descriptor set 0 and its buffers, at addresses of their own. */
typedef struct {
    uint32_t descriptors[MAX_BUFFERS][DESCRIPTOR_WORDS];
    Region regions[MAX_BUFFERS + 1];
} AddressSpace;

typedef struct {
    unsigned local_size[3];
    bool has_workgroup_id;
} Convention;

/* Reads from RADV's NIR which inputs the shader was given. Fails on one that isn't set up here. */
bool convention_read(const char *nir, Convention *convention, Error *error);

/* Takes the bytes and the size of each binding's buffer. */
void address_space_init(AddressSpace *space, Generation generation,
                        const Region buffers[MAX_BUFFERS]);

unsigned convention_wave_count(const Convention *convention, unsigned wave_size);
/* Sets the inputs of one wave of a workgroup, and no other register. */
void convention_set_inputs(const Convention *convention, const ShaderConfig *config,
                           uint32_t workgroup, unsigned wave_index, Wave *wave);
