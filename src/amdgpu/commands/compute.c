/* The registers and their fields are named as in AMD's register specifications. */
#include "amdgpu/commands/compute.h"

#include "amdgpu/emulator/hazards/replay.h"

#define SH_REGISTER(address) ((address) / 4 - SH_REGISTER_BASE)
enum {
    START_X = SH_REGISTER(0xb810),
    NUM_THREAD_X = SH_REGISTER(0xb81c),
    PGM_LO = SH_REGISTER(0xb830),
    DISPATCH_SCRATCH_BASE_LO = SH_REGISTER(0xb840),
    PGM_RSRC1 = SH_REGISTER(0xb848),
    PGM_RSRC2 = SH_REGISTER(0xb84c),
    TMPRING_SIZE = SH_REGISTER(0xb860),
    PGM_RSRC3 = SH_REGISTER(0xb8a0),
    USER_DATA_0 = SH_REGISTER(0xb900),
};

enum {
    PARTIAL_TG_EN = 1 << 1,
    FORCE_START_AT_000 = 1 << 2,
    USE_THREAD_DIMENSIONS = 1 << 5,
    CS_W32_EN = 1 << 15
};
enum { DX10_CLAMP = 1 << 21, IEEE_MODE = 1 << 23, FP16_OVFL = 1 << 26 };
enum { MAX_INVOCATIONS = 1024, MAX_USER_DATA = 16 };

/* A pair of registers that holds an address from bit 8 up. */
static uint64_t address_in(const uint32_t *pair)
{
    return gpu_address(((uint64_t)pair[1] << 32 | pair[0]) << 8);
}

/* The registers are counted in blocks, and allocated in blocks that may be larger. */
static ShaderConfig read_config(const CommandProcessor *processor, uint32_t initiator)
{
    const Chip *chip = processor->chip;
    uint32_t first = processor->registers[PGM_RSRC1];
    bool narrow = chip->generation >= GFX10 && initiator & CS_W32_EN;
    unsigned vgprs = (bit_field(first, 0, 6) + 1) * 4 << narrow;
    ShaderConfig config = {chip->generation, narrow ? HALF_WAVE : WAVE_LANES,
                           (unsigned)round_up(vgprs, chip->vgpr_granule << narrow), NUMBERED_SGPRS};
    if (chip->generation < GFX10)
        config.sgprs =
            (unsigned)round_up((bit_field(first, 6, 4) + 1) * 8, chip->generation >= GFX8 ? 16 : 8);
    if (chip->generation >= GFX10 && !narrow) {
        config.first_shared_vgpr = vgprs;
        config.shared_vgprs = bit_field(processor->registers[PGM_RSRC3], 0, 4) * 8;
    }
    return config;
}

static void read_grid(const CommandProcessor *processor, const uint32_t dimensions[3],
                      uint32_t initiator, GpuDispatch *dispatch)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t threads = processor->registers[NUM_THREAD_X + axis], end = dimensions[axis];
        unsigned full = MAX(bit_field(threads, 0, 13), 1);
        unsigned partial = initiator & PARTIAL_TG_EN ? bit_field(threads, 16, 16) : 0;
        if (initiator & USE_THREAD_DIMENSIONS) {
            partial = end % full;
            end = end / full + (partial != 0);
        }
        dispatch->first_group[axis] =
            initiator & FORCE_START_AT_000 ? 0 : processor->registers[START_X + axis];
        dispatch->end_group[axis] = end;
        dispatch->group_size[axis] = full;
        dispatch->last_group_size[axis] = partial ? MIN(partial, full) : full;
    }
}

static GpuDispatch read_resources(const CommandProcessor *processor)
{
    const uint32_t *registers = processor->registers;
    Generation generation = processor->chip->generation;
    uint32_t second = registers[PGM_RSRC2];
    bool has_scratch = bit_field(second, 0, 1);
    unsigned wave_scratch = generation >= GFX11 ? bit_field(registers[TMPRING_SIZE], 12, 18) * 256
                                                : bit_field(registers[TMPRING_SIZE], 12, 13) * 1024;
    return (GpuDispatch){
        .code_address = address_in(&registers[PGM_LO]),
        .float_mode = bit_field(registers[PGM_RSRC1], 12, 8),
        .lds_bytes = bit_field(second, 15, 9) * (generation >= GFX7 ? 512 : 256),
        .scratch_bytes = has_scratch ? wave_scratch : 0,
        .scratch_address = address_in(&registers[DISPATCH_SCRATCH_BASE_LO]),
        .user_data = &registers[USER_DATA_0],
        .user_data_count = MIN(bit_field(second, 1, 5), MAX_USER_DATA),
        .has_group_id = {bit_field(second, 7, 1), bit_field(second, 8, 1), bit_field(second, 9, 1)},
        .has_group_info = bit_field(second, 10, 1),
        .has_scratch_offset = has_scratch,
        .local_id_count = MIN(bit_field(second, 11, 2) + 1, 3),
        .space = processor->space,
        .max_steps = processor->max_steps,
    };
}

static bool is_supported(const CommandProcessor *processor, const GpuDispatch *dispatch,
                         Error *error)
{
    const unsigned *size = dispatch->group_size;
    uint32_t first = processor->registers[PGM_RSRC1];
    bool usual_nans =
        processor->chip->generation >= GFX12 || (first & (DX10_CLAMP | IEEE_MODE)) == DX10_CLAMP;
    if (!usual_nans || first & FP16_OVFL)
        return error_set(error, "unknown float mode in COMPUTE_PGM_RSRC1, %#x", first);
    return (uint64_t)size[0] * size[1] * size[2] <= MAX_INVOCATIONS ||
           error_set(error, "a workgroup of %u by %u by %u is too large", size[0], size[1],
                     size[2]);
}

GpuOutcome run_compute(CommandProcessor *processor, const uint32_t dimensions[3],
                       uint32_t initiator, Error *error)
{
    GpuDispatch dispatch = read_resources(processor);
    read_grid(processor, dimensions, initiator, &dispatch);
    if (!is_supported(processor, &dispatch, error))
        return GPU_UNABLE;
    ShaderConfig config = read_config(processor, initiator);
    const CachedShader *shader;
    GpuOutcome outcome = shader_cache_get(&processor->shaders, processor->space,
                                          dispatch.code_address, &config, &shader, error);
    if (outcome != GPU_OK)
        return outcome;
    return shader->suspects
               ? launch_with_replays(&shader->program, shader->suspects, &dispatch, error)
               : launch(&shader->program, &dispatch, NULL, error);
}
