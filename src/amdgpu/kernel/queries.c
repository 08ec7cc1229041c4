#include "amdgpu/kernel/queries.h"

#include "amdgpu/kernel/buffers.h"
#include "amdgpu/kernel/user_pointer.h"

#include <errno.h>
#include <string.h>

/* Linux 6.6's, the oldest that Mesa 26 takes. Later versions add calls that aren't answered. */
enum { DRM_MAJOR = 3, DRM_MINOR = 54 };

/* With no NUL at its end. */
static void give_text(const char *text, char *room, size_t *length)
{
    size_t fits = room ? strnlen(text, *length) : 0;
    if (fits)
        memcpy(room, text, fits);
    *length = strlen(text);
}

int query_version(struct drm_version *request)
{
    request->version_major = DRM_MAJOR;
    request->version_minor = DRM_MINOR;
    request->version_patchlevel = 0;
    give_text("amdgpu", request->name, &request->name_len);
    give_text("0", request->date, &request->date_len);
    give_text("emulated by wavects", request->desc, &request->desc_len);
    return 0;
}

int query_capability(struct drm_get_cap *request)
{
    request->value =
        request->capability == DRM_CAP_SYNCOBJ || request->capability == DRM_CAP_SYNCOBJ_TIMELINE;
    return 0;
}

/* The caller's struct may be shorter or longer than the one that this was built with. */
static int answer(const struct drm_amdgpu_info *request, const void *bytes, size_t size)
{
    void *room = user_pointer(request->return_pointer);
    memset(room, 0, request->return_size);
    memcpy(room, bytes, MIN(size, request->return_size));
    return 0;
}

static int answer_number(const struct drm_amdgpu_info *request, uint64_t number)
{
    return answer(request, &number, sizeof number);
}

static void describe_units(const Chip *chip, struct drm_amdgpu_info_device *device)
{
    enum { BITMAP_ENGINES = COUNT_OF(device->cu_bitmap) };
    device->num_shader_engines = chip->shader_engines;
    device->num_shader_arrays_per_engine = chip->arrays_per_engine;
    device->num_cu_per_sh = chip->units_per_array;
    device->cu_active_number =
        chip->shader_engines * chip->arrays_per_engine * chip->units_per_array;
    /* Engines past the fourth use the columns that the first ones leave free. */
    for (unsigned engine = 0; engine < chip->shader_engines; engine++)
        for (unsigned array = 0; array < chip->arrays_per_engine; array++)
            device->cu_bitmap[engine % BITMAP_ENGINES][array + engine / BITMAP_ENGINES * 2] =
                (1u << chip->units_per_array) - 1;
    device->num_rb_pipes = device->num_tcc_blocks = chip->render_backends;
    device->enabled_rb_pipes_mask = (1u << chip->render_backends) - 1;
}

/* The PCI id stays 0, so that no driver calls it by the name of a real card. */
static int answer_device(const Chip *chip, const struct drm_amdgpu_info *request)
{
    struct drm_amdgpu_info_device device = {
        .family = chip->family,
        .external_rev = chip->external_revision,
        .chip_rev = 1,
        .ids_flags = chip->integrated ? AMDGPU_IDS_FLAGS_FUSION : 0,
        .gpu_counter_freq = 1000000, /* in kHz, so that a tick is a nanosecond */
        .max_engine_clock = 1000000,
        .max_memory_clock = 1000000,
        .num_hw_gfx_contexts = 8,
        .virtual_address_offset = 1 << 21,
        .virtual_address_max = (uint64_t)1 << (chip->generation >= GFX9 ? 47 : 38),
        .virtual_address_alignment = 4096,
        .pte_fragment_size = 1 << 21,
        .gart_page_size = 4096,
        .vram_type = AMDGPU_VRAM_TYPE_GDDR5,
        .vram_bit_width = 256,
        .wave_front_size = 64,
        .gs_vgt_table_depth = 32,
        .gs_prim_buffer_depth = 1792,
        .max_gs_waves_per_vgt = 32,
    };
    if (chip->generation >= GFX9) {
        device.high_va_offset = 0xffff800000000000;
        device.high_va_max = 0xffffffffffe00000;
    }
    describe_units(chip, &device);
    return answer(request, &device, sizeof device);
}

/* One graphics queue and one compute queue. There is no copy engine and no video. */
static int answer_engine(const Chip *chip, const struct drm_amdgpu_info *request)
{
    struct drm_amdgpu_info_hw_ip engine = {
        .hw_ip_version_major = chip->ip_version >> 16,
        .hw_ip_version_minor = chip->ip_version >> 8 & 0xff,
        .ib_start_alignment = 32,
        .ib_size_alignment = 32,
        .available_rings = 1,
    };
    /* The next word is ip_discovery_version, which older headers call padding. */
    uint32_t discovered = chip->generation >= GFX9 ? chip->ip_version : 0;
    memcpy((char *)&engine + offsetof(struct drm_amdgpu_info_hw_ip, available_rings) + 4,
           &discovered, 4);
    bool exists = request->query_hw_ip.type <= AMDGPU_HW_IP_COMPUTE;
    if (request->query == AMDGPU_INFO_HW_IP_COUNT)
        return answer_number(request, exists);
    return answer(request, &engine, exists ? sizeof engine : 0);
}

static int answer_memory(const struct drm_amdgpu_info *request)
{
    struct drm_amdgpu_heap_info heap = {HEAP_BYTES, HEAP_BYTES, 0, HEAP_BYTES};
    return answer(request, &(struct drm_amdgpu_memory_info){heap, heap, heap}, 3 * sizeof heap);
}

/* The other registers that drivers read describe the tiling of images. */
static int answer_registers(const Chip *chip, const struct drm_amdgpu_info *request)
{
    enum { GB_ADDR_CONFIG = 0x263e };
    return answer_number(
        request, request->read_mmr_reg.dword_offset == GB_ADDR_CONFIG ? chip->address_config : 0);
}

int query_chip(const Chip *chip, const struct drm_amdgpu_info *request)
{
    /* Newer than every firmware whose bugs drivers work around. */
    const struct drm_amdgpu_info_firmware firmware = {.ver = 9999, .feature = 99};
    switch (request->query) {
    case AMDGPU_INFO_ACCEL_WORKING:
        return answer_number(request, 1);
    case AMDGPU_INFO_DEV_INFO:
        return answer_device(chip, request);
    case AMDGPU_INFO_HW_IP_INFO:
    case AMDGPU_INFO_HW_IP_COUNT:
        return answer_engine(chip, request);
    case AMDGPU_INFO_FW_VERSION:
        return answer(request, &firmware, sizeof firmware);
    case AMDGPU_INFO_MEMORY:
        return answer_memory(request);
    case AMDGPU_INFO_VRAM_GTT:
        return answer(request,
                      &(struct drm_amdgpu_info_vram_gtt){HEAP_BYTES, HEAP_BYTES, HEAP_BYTES},
                      sizeof(struct drm_amdgpu_info_vram_gtt));
    case AMDGPU_INFO_READ_MMR_REG:
        return answer_registers(chip, request);
    case AMDGPU_INFO_TIMESTAMP:
        return answer_number(request, GPU_CLOCK);
    case AMDGPU_INFO_VRAM_USAGE:
    case AMDGPU_INFO_VIS_VRAM_USAGE:
    case AMDGPU_INFO_GTT_USAGE:
        return answer_number(request, 0);
    default:
        return EINVAL;
    }
}
