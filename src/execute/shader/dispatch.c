#include "execute/shader/dispatch.h"

#include "shader/reroll/reroll.h"
#include "shader/whole/recording_code.h"

/* Every device allows a storage buffer of this size (Vulkan, Required Limits). */
enum { MOST_RECORD_BYTES = 1 << 27 };

typedef struct {
    const Executor *executor;
    Arena *arena;
    const PreparedShader *prepared;
    const Geometry *geometry;
    const SpirvModule *module;
    RecordPlan plan;
    const uint32_t *record;
    DeviceOutput *output;
    Error *error;
} ShaderDispatcher;

static bool has_record(const ShaderDispatcher *dispatcher)
{
    return !dispatcher->prepared->subject->setting.bare &&
           (dispatcher->plan.room || dispatcher->plan.interface->uses_subgroups);
}

static TargetResult compile(const ShaderDispatcher *dispatcher)
{
    const PreparedShader *prepared = dispatcher->prepared;
    Arena *arena = dispatcher->arena;
    PipelineSpec spec = shader_pipeline(arena, prepared, dispatcher->geometry);
    executor_enter(dispatcher->executor, STAGE_OWN);
    if (dispatcher->executor->rerolls)
        spec.spirv = reroll_accesses(arena, spec.spirv, WITHIN_FUNCTION);
    if (has_record(dispatcher)) {
        BufferBinding *bindings =
            arena_copy(arena, spec.bindings, spec.binding_count + 1, sizeof *bindings);
        bindings[spec.binding_count++] =
            (BufferBinding){ACCESS_STORAGE, 0, dispatcher->plan.binding};
        spec.bindings = bindings;
        spec.spirv = add_recording_code(spirv_parse(arena, spec.spirv, dispatcher->error),
                                        &dispatcher->plan);
    }
    if (spec.spirv.words != prepared->module.spirv.words &&
        !whole_module_validate(arena, &prepared->module, spec.spirv, dispatcher->error)) {
        error_set(dispatcher->error, "wavects' %s code is invalid: %s",
                  dispatcher->executor->rerolls ? "rerolled or recording" : "recording",
                  dispatcher->error->text);
        return TARGET_UNABLE;
    }
    Target *target = dispatcher->executor->target;
    executor_enter(dispatcher->executor, STAGE_DRIVER_COMPILE);
    return target->methods->compile(target, &spec, dispatcher->error);
}

static TargetResult upload(ShaderDispatcher *dispatcher)
{
    Target *target = dispatcher->executor->target;
    const ShaderData *data = &dispatcher->prepared->data;
    size_t record_size = has_record(dispatcher) ? record_bytes(&dispatcher->plan) : 0;
    Mapping mappings[MAX_BINDINGS] = {0};
    for (Binding i = 0; i < data->buffer_count + (record_size != 0); i++) {
        size_t bytes = i < data->buffer_count ? data->buffers[i].size : record_size;
        TargetResult result =
            target->methods->map(target, i, bytes, &mappings[i], dispatcher->error);
        if (result != TARGET_OK)
            return result;
    }
    for (size_t i = 0; i < data->buffer_count; i++)
        dispatcher->output->addresses[i] = mappings[i].address;
    shader_data_set_addresses(data, dispatcher->output->addresses);
    for (size_t i = 0; i < data->buffer_count; i++)
        dispatcher->output->after[i] =
            memcpy(mappings[i].memory, data->buffers[i].bytes, data->buffers[i].size);
    if (record_size)
        dispatcher->record = memset(mappings[data->buffer_count].memory, 0, record_size);
    return TARGET_OK;
}

static TargetResult compile_and_dispatch(ShaderDispatcher *dispatcher)
{
    Target *target = dispatcher->executor->target;
    const unsigned *groups = dispatcher->plan.groups;
    TargetResult result = compile(dispatcher);
    if (result != TARGET_OK)
        return result;
    executor_enter(dispatcher->executor, STAGE_DRIVER_DISPATCH);
    result = upload(dispatcher);
    if (result == TARGET_OK)
        result =
            target->methods->dispatch(target, (Workgroups){groups[0], groups[1], groups[2]},
                                      dispatcher->prepared->data.push->bytes, dispatcher->error);
    executor_enter(dispatcher->executor, STAGE_OWN);
    return result;
}

/* Takes twice the room that is needed if it can, since a loop around an atomic varies from run to
 * run. */
static bool make_room(ShaderDispatcher *dispatcher, uint64_t needed)
{
    RecordPlan *plan = &dispatcher->plan;
    uint64_t slot = MOST_RECORD_BYTES / sizeof(uint32_t) / plan->invocations;
    if (SLOT_HEADER_WORDS + needed > slot && (needed || plan->interface->uses_subgroups))
        return error_set(
            dispatcher->error,
            "recording the dispatch would take more than the limit of %d MiB; use fewer workgroups",
            MOST_RECORD_BYTES >> 20);
    plan->room = needed ? (uint32_t)MIN(2 * needed, slot - SLOT_HEADER_WORDS) : 0;
    return true;
}

static RecordPlan plan_record(const PreparedShader *prepared, RecordWish wish)
{
    const ShaderInterface *interface = prepared->interface;
    const unsigned *groups = prepared->subject->shader->groups;
    RecordPlan plan = {interface,
                       {groups[0], groups[1], groups[2]},
                       prepared->data.invocations,
                       .subgroup_operations = wish.subgroup_operations};
    for (size_t i = 0; i < interface->buffer_count; i++)
        if (interface->buffers[i].set == 0)
            plan.binding = MAX(plan.binding, interface->buffers[i].binding + 1);
    return plan;
}

TargetResult dispatch_shader(const Executor *executor, Arena *arena, const PreparedShader *prepared,
                             const Geometry *geometry, RecordWish wish, DeviceOutput *output,
                             Error *error)
{
    *output = (DeviceOutput){0};
    ShaderDispatcher dispatcher = {executor,
                                   arena,
                                   prepared,
                                   geometry,
                                   spirv_parse(arena, prepared->module.spirv, error),
                                   plan_record(prepared, wish),
                                   .output = output,
                                   .error = error};
    const RecordPlan *plan = &dispatcher.plan;
    uint64_t needed = record_room_for(dispatcher.module, plan, wish.results);
    TargetResult result;
    do {
        if (!make_room(&dispatcher, needed))
            return TARGET_UNABLE;
        result = compile_and_dispatch(&dispatcher);
        if (!dispatch_finished(result) || !has_record(&dispatcher))
            return result;
        needed = record_room_needed(plan, dispatcher.record);
    } while (plan->room && needed > plan->room);
    MachineRecording *recording = ARENA_NEW(arena, MachineRecording, 1);
    output->garbled = needed > plan->room ||
                      !record_read(arena, dispatcher.module, plan, dispatcher.record, recording);
    output->recording = recording;
    return result;
}
