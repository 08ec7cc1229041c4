#include "execute/shader/prepare.h"

#include "base/text.h"

#include <xxhash.h>

_Static_assert(MOST_SHADER_BUFFERS + 1 <= MAX_BINDINGS && MOST_SHADER_PUSH_BYTES == (int)PUSH_BYTES,
               "a target takes all of a shader's data, and the record");

/* Drivers size their tables by the greatest binding number. */
enum { GREATEST_BINDING = 4094 };

bool shader_compile(Arena *arena, const Case *subject, HlslCompiler compiler,
                    PreparedShader *prepared, Error *error)
{
    *prepared = (PreparedShader){subject};
    return whole_module_build(arena, subject, compiler, &prepared->module, error);
}

static bool load_machine(Arena *arena, PreparedShader *prepared, Error *error)
{
    const ShaderCode *code = &prepared->subject->shader->code;
    MachineOptions options = {code->entry_point, prepared->constants, prepared->constant_count};
    prepared->machine = machine_load(arena, prepared->module.spirv, options, error);
    if (!prepared->machine ||
        !whole_module_needs(arena, &prepared->module, &prepared->needs, error)) {
        error_set(error, "%s: %s", code->path, error->text);
        return false;
    }
    prepared->interface = machine_interface(prepared->machine);
    for (size_t i = 0; i < prepared->interface->buffer_count; i++)
        if (prepared->interface->buffers[i].binding > GREATEST_BINDING)
            return error_set(error, "%s: it has a binding above the limit of %d", code->path,
                             GREATEST_BINDING);
    return true;
}

/* Only a loaded module says what type each constant has. */
bool shader_load(Arena *arena, uint64_t seed, PreparedShader *prepared, Error *error)
{
    const Case *subject = prepared->subject;
    return load_machine(arena, prepared, error) &&
           shader_constants_given(arena, subject->shader, prepared->interface, &prepared->constants,
                                  &prepared->constant_count, error) &&
           (!prepared->constant_count || load_machine(arena, prepared, error)) &&
           shader_data_make(arena, subject->shader, prepared->interface,
                            subject->own_seed ? subject->own_seed : seed, subject->name,
                            &prepared->data, error);
}

static void digest_expected(void *context, const ExpectedScalar *expected)
{
    uint64_t *digest = context;
    const uint64_t numbers[] = {expected->buffer, expected->offset, expected->bits};
    *digest = XXH64(numbers, sizeof numbers, *digest);
}

static uint64_t digest_shader(Arena *arena, const PreparedShader *prepared, uint64_t digest)
{
    const ShaderCase *shader = prepared->subject->shader;
    const ShaderData *data = &prepared->data;
    const unsigned numbers[] = {shader->groups[0], shader->groups[1], shader->groups[2],
                                shader->sizes, prepared->subject->setting.sizing};
    digest = XXH64(numbers, sizeof numbers, digest);
    digest = XXH64(prepared->module.spirv.words, prepared->module.spirv.count * sizeof(uint32_t),
                   digest);
    digest = XXH64(data->push->bytes, data->push->size, digest);
    for (size_t i = 0; i < data->buffer_count; i++)
        digest = XXH64(data->buffers[i].bytes, data->buffers[i].size, digest);
    for (size_t i = 0; i < prepared->interface->constant_count; i++)
        digest = XXH64(&prepared->interface->constants[i].bits, sizeof(uint64_t), digest);
    shader_data_visit_expected(arena, shader, data, digest_expected, &digest, &(Error){0});
    return digest;
}

bool check_users_shaders(CaseList cases, uint64_t seed, HlslCompiler compiler, uint64_t *digest,
                         Error *error)
{
    bool fine = true;
    *digest = 0;
    for (size_t i = 0; fine && i < cases.count; i++) {
        if (!case_is_users_shader(cases.items[i]))
            continue;
        Arena arena = {0};
        PreparedShader prepared;
        fine = shader_compile(&arena, cases.items[i], compiler, &prepared, error) &&
               shader_load(&arena, seed, &prepared, error);
        if (fine)
            *digest = digest_shader(&arena, &prepared, *digest);
        arena_free(&arena);
    }
    return fine;
}

static const char *geometry_unsupported(Arena *arena, const PreparedShader *prepared,
                                        const DeviceCaps *caps, unsigned size, Geometry *geometry)
{
    Case shaped = *prepared->subject;
    shaped.setting.shape = (Shape){SHAPE_FIXED};
    memcpy(shaped.setting.shape.extent, prepared->interface->local_size,
           sizeof shaped.setting.shape.extent);
    bool fits = case_geometry(&shaped, caps, size, geometry);
    if (geometry->required_size ? size < caps->min_size || size > caps->max_size
                                : size != caps->default_size)
        return arena_printf(arena, "needs subgroup size %u", size);
    if (!fits)
        return "needs a workgroup of a size that the device doesn't allow";
    /* Drivers agree on the order of lanes only while a workgroup is one row. */
    if (shaped.setting.bare && prepared->interface->uses_subgroups &&
        geometry->local_size[1] * geometry->local_size[2] > 1)
        return "needs its lanes recorded, since its workgroup has several rows";
    /* Vulkan, Varying Subgroup Size. */
    if (prepared->module.env == TARGET_ENV_VULKAN_1_3 && !geometry->required_size) {
        geometry->least_size = caps->min_size;
        geometry->lanes = caps->max_size;
    }
    return geometry->full && geometry->local_size[0] % size
               ? "needs a workgroup as wide as whole subgroups"
               : NULL;
}

const char *shader_unsupported(Arena *arena, const PreparedShader *prepared, const DeviceCaps *caps,
                               unsigned size, Geometry *geometry)
{
    Sizing sizing = prepared->subject->setting.sizing;
    FeatureSet needs = prepared->needs | (prepared->interface->uses_subgroups ? NEEDS(BASIC) : 0) |
                       (sizing == SIZING_VARYING ? NEEDS(SIZE_CONTROL) : 0) |
                       (sizing == SIZING_FULL ? NEEDS(FULL_SUBGROUPS) : 0);
    unsigned minor = 1 + prepared->module.env - TARGET_ENV_VULKAN_1_1;
    if (!device_has(caps, needs))
        return arena_printf(arena, "needs %s",
                            feature_name(first_feature(needs & ~caps->features)));
    if (caps->api_major == 1 && caps->api_minor < minor)
        return arena_printf(arena, "needs Vulkan 1.%u", minor);
    if (prepared->interface->shared_bytes > caps->max_shared_bytes)
        return "needs a larger maxComputeSharedMemorySize";
    return geometry_unsupported(arena, prepared, caps, size, geometry);
}

static BufferBinding binding_of(const ShaderBuffer *buffer)
{
    if (!buffer)
        return (BufferBinding){ACCESS_ADDRESS};
    return (BufferBinding){buffer->kind == SHADER_UNIFORM_BUFFER ? ACCESS_UNIFORM : ACCESS_STORAGE,
                           buffer->set, buffer->binding, buffer->element};
}

PipelineSpec shader_pipeline(Arena *arena, const PreparedShader *prepared, const Geometry *geometry)
{
    const ShaderData *data = &prepared->data;
    BufferBinding *bindings = ARENA_NEW(arena, BufferBinding, data->buffer_count + 1);
    for (size_t i = 0; i < data->buffer_count; i++)
        bindings[i] = binding_of(data->buffers[i].declared);
    SpecConstant *constants = ARENA_NEW(arena, SpecConstant, prepared->constant_count);
    for (size_t i = 0; i < prepared->constant_count; i++) {
        const ShaderConstant *given = &prepared->constants[i];
        constants[i] = (SpecConstant){given->id, scalar_info[given->scalar].bytes, given->bits};
    }
    return (PipelineSpec){
        .spirv = prepared->module.spirv,
        .local_size = {geometry->local_size[0], geometry->local_size[1], geometry->local_size[2]},
        .required_size = geometry->required_size,
        .varying_size = geometry->varying,
        .full_subgroups = geometry->full,
        .constants = constants,
        .constant_count = prepared->constant_count,
        .entry_point = prepared->interface->entry_point,
        .bindings = bindings,
        .binding_count = data->buffer_count,
    };
}

MachineDispatch shader_dispatch(Arena *arena, const PreparedShader *prepared, unsigned size,
                                const uint64_t *addresses)
{
    const ShaderData *data = &prepared->data;
    const unsigned *groups = prepared->subject->shader->groups;
    uint64_t made_up[MOST_SHADER_BUFFERS];
    for (size_t i = 0; i < COUNT_OF(made_up); i++)
        made_up[i] = (uint64_t)(i + 1) << 40;
    addresses = addresses ? addresses : made_up;
    shader_data_set_addresses(data, addresses);
    MachineBuffer *buffers = ARENA_NEW(arena, MachineBuffer, data->buffer_count);
    for (size_t i = 0; i < data->buffer_count; i++)
        buffers[i] = (MachineBuffer){data->buffers[i].bytes, data->buffers[i].size};
    for (size_t i = 0; i < data->slot_count; i++)
        buffers[data->slots[i].target].address = addresses[data->slots[i].target];
    return (MachineDispatch){buffers,
                             data->buffer_count,
                             data->push->bytes,
                             data->push->size,
                             {groups[0], groups[1], groups[2]},
                             size,
                             .any_atomic_order = prepared->subject->setting.bare};
}

static void beat(const void *executor)
{
    executor_enter(executor, STAGE_ORACLE);
}

const MachineRun *shader_run_on_oracle(const Executor *executor, Arena *arena,
                                       const PreparedShader *prepared, MachineDispatch dispatch)
{
    dispatch.heartbeat = beat;
    dispatch.context = executor;
    beat(executor);
    return machine_run(arena, prepared->machine, &dispatch);
}
