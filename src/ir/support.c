#include "ir/support.h"

#include "ir/cells.h"

bool case_geometry(const Case *subject, const DeviceCaps *caps, unsigned size, Geometry *geometry)
{
    Sizing sizing = subject->setting.sizing;
    bool whole = case_needs_whole_subgroups(subject), varying = sizing_may_vary(sizing);
    bool flags = !sizing_is_spirv16(sizing);
    bool requires = !varying && sizing != SIZING_DEFAULT &&
                    device_has(caps, NEEDS(SIZE_CONTROL) | NEEDS(REQUIRED_SIZE));
    *geometry = (Geometry){
        .lanes = varying ? caps->max_size : size,
        .least_size = varying ? caps->min_size : size,
        .required_size = requires ? size : 0,
        .varying = flags && varying,
        .full = flags && whole && device_has(caps, NEEDS(FULL_SUBGROUPS)),
    };
    return shape_resolve(subject->setting.shape, caps, geometry->lanes, whole,
                         geometry->local_size);
}

bool step_is_lowered(const Step *step, const DeviceCaps *caps)
{
    const Operation *operation = step->operation;
    FeatureSet extension = operation->spelling.needs & (NEEDS(AMD_BALLOT) | NEEDS(PARTITIONED));
    return operation->lowered.code && !device_has(caps, extension);
}

const Spelling *step_spelling(const Step *step, const DeviceCaps *caps)
{
    return step_is_lowered(step, caps) ? &step->operation->lowered : &step->operation->spelling;
}

static FeatureSet step_needs(const Step *step, const Spelling *spelling)
{
    const Operation *operation = step->operation;
    const ScalarInfo *scalar = &scalar_info[step->type.scalar];
    FeatureSet needs = spelling->needs | scalar->needs | scalar->storage_needs |
                       step->origin->needs | step->consumer->needs;
    if (step->mode.kind == MODE_CLUSTERED && operation->combiner != COMBINE_NONE)
        needs |= NEEDS(CLUSTERED);
    if (step->mode.kind == MODE_DYNAMIC)
        needs |= operation->dynamic_needs;
    if (operation->whole_subgroups && spelling != &operation->lowered)
        needs |= NEEDS(FULL_SUBGROUPS);
    if (step_has_cells(step))
        needs |= cell_needs(step->type.scalar, operation->combiner, step->cells.memory);
    return needs;
}

static FeatureSet setting_needs(const Setting *setting, const DeviceCaps *caps)
{
    const FeatureSet by_sizing[SIZING_COUNT] = {
        [SIZING_VARYING] = NEEDS(SIZE_CONTROL),
        [SIZING_FULL] = NEEDS(FULL_SUBGROUPS),
        [SIZING_SPIRV16] = NEEDS(SIZE_CONTROL),
        [SIZING_SPIRV16_REQUIRED] = NEEDS(SIZE_CONTROL) | NEEDS(REQUIRED_SIZE),
    };
    const FeatureSet by_reconvergence[RECONVERGE_COUNT] = {
        [RECONVERGE_SUBGROUP] = NEEDS(UNIFORM_CONTROL_FLOW),
        [RECONVERGE_MAXIMAL] = NEEDS(MAXIMAL_RECONVERGENCE)};
    bool ballots = !setting->bare || flow_has(setting->flow, NODE_KEYS);
    /* Other drivers' statistics stand in for the machine code that wavects would count. */
    bool reads_code =
        setting->codegen && !(setting->codegen == CODEGEN_COST && caps->describes_code);
    return NEEDS(BASIC) | (ballots ? NEEDS(BALLOT) : 0) | by_sizing[setting->sizing] |
           by_reconvergence[setting->reconvergence] | (reads_code ? NEEDS(AMD_MACHINE_CODE) : 0);
}

FeatureSet case_needs(const Case *subject, const DeviceCaps *caps)
{
    FeatureSet needs = setting_needs(&subject->setting, caps);
    for (size_t i = 0; i < subject->step_count; i++) {
        const Step *step = &subject->steps[i];
        needs |= step_needs(step, step_spelling(step, caps));
        if (subject->setting.floats == FLOATS_NAN)
            needs |= scalar_info[step->type.scalar].preserved_by;
    }
    return needs;
}

bool floats_are_preserved(const Setting *setting, Scalar scalar, const DeviceCaps *caps)
{
    return scalar_is_float(scalar) && setting->floats != FLOATS_RELAXED &&
           device_has(caps, scalar_info[scalar].preserved_by);
}

/* A cluster larger than the subgroup is undefined behaviour (SPIR-V 3.3.24). A constant lane
 * beyond it, or masks that point every lane beyond it, leave nothing to compare. */
static unsigned step_least_size(const Step *step)
{
    const unsigned *number = step->mode.number;
    unsigned least = 1;
    if (step->mode.kind == MODE_CLUSTERED)
        least = number[0];
    else if (step->mode.kind == MODE_CONSTANT)
        least = number[0] + 1;
    else if (step->mode.kind == MODE_MASKS)
        least = (number[1] ^ number[2]) + 1;
    return MAX(least, step->operation->least_size);
}

/* A pinned lane number beyond the subgroup would name no lane. */
static unsigned pinned_least_size(const Case *subject, size_t index, unsigned lanes)
{
    const Step *step = &subject->steps[index];
    ArgumentKind kind = step->operation->argument;
    unsigned least = 1;
    if (!step_loads_argument(step) || step_has_cells(step) || kind == ARGUMENT_SAME_DISTANCE ||
        kind == ARGUMENT_KEY)
        return least;
    for (size_t t = 0; t < subject->pinned_count; t++)
        for (unsigned lane = 0; lane < lanes; lane++)
            least = MAX(least, subject->pinned[t].inputs[index].argument[lane] + 1);
    return least;
}

/* A workgroup operation has a total and a flag for each invocation. */
static size_t case_shared_bytes(const Case *subject, const unsigned local_size[3])
{
    unsigned invocations = local_size[0] * local_size[1] * local_size[2];
    size_t bytes = 0;
    for (const Step *step = subject->steps; step < subject->steps + subject->step_count; step++) {
        bytes += round_up(cell_shared_bytes(step, invocations), 8);
        if (step->operation->kind == OPERATION_WORKGROUP)
            bytes += round_up(invocations * (type_stride(step->type) + sizeof(uint32_t)), 8);
    }
    return bytes;
}

const char *case_unsupported(Arena *arena, const Case *subject, const DeviceCaps *caps,
                             unsigned size)
{
    FeatureSet missing = case_needs(subject, caps) & ~caps->features;
    if (missing)
        return arena_printf(arena, "needs %s", feature_name(first_feature(missing)));
    if (sizing_is_spirv16(subject->setting.sizing) && caps->api_major == 1 && caps->api_minor < 3)
        return "needs Vulkan 1.3";
    Geometry geometry;
    if (!case_geometry(subject, caps, size, &geometry))
        return "needs a workgroup of a size that the device doesn't allow";
    if (case_shared_bytes(subject, geometry.local_size) > caps->max_shared_bytes)
        return "needs a larger maxComputeSharedMemorySize";
    for (size_t i = 0; i < subject->step_count; i++)
        if (step_least_size(&subject->steps[i]) > geometry.least_size ||
            pinned_least_size(subject, i, geometry.lanes) > geometry.least_size)
            return "needs a larger subgroup";
    return NULL;
}

DeviceCaps ideal_device(unsigned size)
{
    return (DeviceCaps){
        .name = "a device with every feature",
        .features = ((FeatureSet)1 << FEATURE_COUNT) - 1,
        .default_size = size,
        .min_size = size,
        .max_size = size,
        .max_invocations = 1024,
        .max_local_size = {1024, 1024, 64},
        .max_subgroups = 1024,
        .max_shared_bytes = 32768,
        .max_buffer_bytes = 1u << 27,
    };
}
