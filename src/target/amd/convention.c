/* The source for all of this is RADV's radv_shader_args.c. The probe checks it on each start. */
#include "target/amd/convention.h"

#include <stdio.h>
#include <string.h>

enum {
    SET_POINTER_SGPR = 2, /* after the two for scratch memory */
    SET_ADDRESS = 0x10000,
    BUFFER_SPACING_BITS = 36,
    PACKED_ID_BITS = 10,
};

/* NIR reads "con 32x3 %86 = @load_workgroup_id", and later "%86.y". */
static bool uses_component(const char *nir, const char *load, char component)
{
    const char *end = load;
    while (end > nir && *end != '=')
        end--;
    const char *start = end - (end > nir);
    while (start > nir && start[-1] != ' ')
        start--;
    char use[32];
    snprintf(use, sizeof use, "%.*s.%c", (int)MIN(strcspn(start, " "), 24), start, component);
    return strstr(load, use);
}

bool convention_read(const char *nir, Convention *convention, Error *error)
{
    static const char *const unknown[] = {"load_num_workgroups", "load_push_constant"};
    static const char workgroup_id[] = "load_workgroup_id";
    if (!nir)
        return error_set(error, "unknown register convention: the driver gave no NIR");
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        if (strstr(nir, unknown[i]))
            return error_set(error, "unknown register convention: %s", unknown[i]);
    const char *load = strstr(nir, workgroup_id);
    convention->has_workgroup_id = load;
    for (; load; load = strstr(load + 1, workgroup_id))
        if (uses_component(nir, load, 'y') || uses_component(nir, load, 'z'))
            return error_set(error, "unknown register convention: a workgroup's y or z");
    return true;
}

void address_space_init(AddressSpace *space, Generation generation,
                        const Region buffers[MAX_BUFFERS])
{
    for (unsigned i = 0; i < MAX_BUFFERS; i++) {
        uint64_t address = (uint64_t)(i + 1) << BUFFER_SPACING_BITS;
        uint32_t descriptor[DESCRIPTOR_WORDS] = {(uint32_t)address, (uint32_t)(address >> 32),
                                                 (uint32_t)buffers[i].size};
        memcpy(space->descriptors[i], descriptor, sizeof descriptor);
        space->regions[i] = (Region){address, buffers[i].bytes, buffers[i].size};
    }
    /* The pointer has 32 bits, and the shader supplies the rest. */
    uint64_t high = generation >= GFX9 ? 0xffff8000 : 0;
    space->regions[MAX_BUFFERS] = (Region){high << 32 | SET_ADDRESS, (uint8_t *)space->descriptors,
                                           sizeof space->descriptors};
}

static unsigned count_invocations(const Convention *convention)
{
    return convention->local_size[0] * convention->local_size[1] * convention->local_size[2];
}

unsigned convention_wave_count(const Convention *convention, unsigned wave_size)
{
    return (count_invocations(convention) + wave_size - 1) / wave_size;
}

/* Invocations fill the waves in order, x fastest. GFX11 packs the three numbers into v0. */
static void set_local_ids(const unsigned size[3], Generation generation, unsigned first,
                          unsigned lanes, Wave *wave)
{
    unsigned x = first % size[0], y = first / size[0] % size[1], z = first / size[0] / size[1];
    for (unsigned lane = 0; lane < lanes; lane++) {
        if (generation >= GFX11) {
            wave->vgprs[0][lane] = x | y << PACKED_ID_BITS | z << 2 * PACKED_ID_BITS;
        } else {
            wave->vgprs[0][lane] = x;
            wave->vgprs[1][lane] = y;
            wave->vgprs[2][lane] = z;
        }
        if (++x == size[0]) {
            x = 0;
            y = y + 1 == size[1] ? 0 : y + 1;
            z += y == 0;
        }
    }
}

/* ISA, "SGPR Initialization": TG_SIZE. From GFX10.3 the wave's number has a second field. */
static uint32_t workgroup_info(Generation generation, unsigned wave_index, unsigned wave_count)
{
    uint32_t info = (uint32_t)(wave_index == 0) << 31 | wave_index << 6 | wave_count;
    return generation >= GFX10_3 ? info | wave_index << 20 : info;
}

void convention_set_inputs(const Convention *convention, const ShaderConfig *config,
                           uint32_t workgroup, unsigned wave_index, Wave *wave)
{
    wave->scratch.address = (uint64_t)(MAX_BUFFERS + 1) << BUFFER_SPACING_BITS;
    wave_set(wave, 0, 2, wave->scratch.address);
    uint32_t *sgpr = &wave->sgprs[SET_POINTER_SGPR];
    *sgpr++ = SET_ADDRESS;
    if (convention->has_workgroup_id)
        *sgpr++ = workgroup;
    *sgpr = workgroup_info(config->generation, wave_index,
                           convention_wave_count(convention, config->wave_size));
    /* The wave's offset into scratch memory. Here each wave has its own from the start. */
    if (config->scratch_bytes && config->generation < GFX11)
        sgpr[1] = 0;

    unsigned first = wave_index * config->wave_size;
    unsigned lanes = MIN(config->wave_size, count_invocations(convention) - first);
    wave_set(wave, REGISTER_EXEC, 2, low_bits(lanes));
    set_local_ids(convention->local_size, config->generation, first, lanes, wave);
}
