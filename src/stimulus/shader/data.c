/* First the buffers are listed, then sized, then filled, and last the case's inputs go over that.
 */
#include "stimulus/shader/data.h"

#include "base/text.h"
#include "stimulus/shader/fill.h"
#include "stimulus/shader/given.h"

#include <strings.h>

typedef struct {
    Arena *arena;
    const ShaderCase *shader;
    ShaderData *data;
    Random stream;
    FilledBuffer *current; /* that the visitors below are at */
    bool too_many;
    Error *error;
} DataMaker;

static bool blame_input(const ShaderInput *input, Error *error)
{
    return error_set(error, "%s: `%s`: %s", input->origin, input->name, error->text);
}

static bool give_constant(const ShaderInterface *interface, const ShaderInput *input,
                          ShaderConstant *given, Error *error)
{
    uint64_t id;
    bool numbered = parse_u64(input->name, &id);
    for (size_t i = 0; i < interface->constant_count; i++) {
        *given = interface->constants[i];
        if (numbered ? given->id == id : strcasecmp(given->name, input->name) == 0)
            return input->values.count == 1
                       ? given_parse(given->scalar, input->values.items[0], &given->bits, error)
                       : error_set(error, "a specialization constant has one value");
    }
    error_set(error, "the shader has no such specialization constant; it has%s",
              interface->constant_count ? "" : " none");
    for (size_t i = 0; i < interface->constant_count; i++)
        error_set(error, "%s%s %u%s%s", error->text, i ? "," : "", interface->constants[i].id,
                  *interface->constants[i].name ? " or " : "", interface->constants[i].name);
    return false;
}

bool shader_constants_given(Arena *arena, const ShaderCase *shader,
                            const ShaderInterface *interface, ShaderConstant **constants,
                            size_t *count, Error *error)
{
    *count = shader->constants.count;
    *constants = ARENA_NEW(arena, ShaderConstant, *count);
    for (size_t i = 0; i < *count; i++) {
        const ShaderInput *input = &shader->constants.items[i];
        if (!give_constant(interface, input, &(*constants)[i], error))
            return blame_input(input, error);
        for (size_t earlier = 0; earlier < i; earlier++)
            if ((*constants)[earlier].id == (*constants)[i].id)
                return error_set(error, "%s: constant %u is given twice", input->origin,
                                 (*constants)[i].id);
    }
    return true;
}

static bool add_buffer(DataMaker *maker, FilledBuffer buffer)
{
    maker->too_many |= maker->data->buffer_count == MOST_SHADER_BUFFERS;
    if (!maker->too_many)
        maker->data->buffers[maker->data->buffer_count++] = buffer;
    return !maker->too_many;
}

static void add_slot(DataMaker *maker, size_t offset, size_t target)
{
    *ARENA_PUSH(maker->arena, maker->data->slots, maker->data->slot_count) =
        (AddressSlot){maker->current, offset, target};
}

static void add_pointed_to(void *context, const ShaderType *leaf, size_t offset)
{
    DataMaker *maker = context;
    if (leaf->kind != SHADER_POINTER || maker->too_many)
        return;
    const char *name = shader_type_place(maker->arena, maker->current->type, offset).path;
    if (add_buffer(maker, (FilledBuffer){name, NULL, leaf->element}))
        add_slot(maker, offset, maker->data->buffer_count - 1);
}

static void follow_pointers(DataMaker *maker, FilledBuffer *holder)
{
    maker->current = holder;
    if (holder->type)
        shader_type_visit(holder->type, holder->type->size, add_pointed_to, maker);
}

static bool mentions(ShaderInputList inputs, const char *name)
{
    for (size_t i = 0; i < inputs.count; i++)
        for (size_t v = 0; v < inputs.items[i].values.count; v++)
            if (strcasecmp(inputs.items[i].values.items[v], name) == 0)
                return true;
    return false;
}

/* A shader may take an address as an integer. Only the case then says that there is a buffer. */
static void add_undeclared(DataMaker *maker, const ShaderInput *input)
{
    const ShaderData *data = maker->data;
    BufferRegion region;
    if (!parse_u64(input->name, &(uint64_t){0}) &&
        (mentions(maker->shader->push, input->name) ||
         mentions(maker->shader->buffers, input->name)) &&
        !region_find(maker->arena, data->buffers, data->buffer_count, input, &region, maker->error))
        add_buffer(maker,
                   (FilledBuffer){input->name, NULL,
                                  unsized_array_of(maker->arena,
                                                   input->retyped ? input->scalar : SCALAR_U32)});
}

static const char *declared_name(Arena *arena, const ShaderInterface *interface, size_t index)
{
    const ShaderBuffer *buffer = &interface->buffers[index];
    bool in_array = buffer->element || (index + 1 < interface->buffer_count && buffer[1].element);
    return in_array ? arena_printf(arena, "%s[%u]", buffer->name, buffer->element) : buffer->name;
}

static bool list_buffers(DataMaker *maker, const ShaderInterface *interface)
{
    ShaderData *data = maker->data;
    data->buffers = ARENA_NEW(maker->arena, FilledBuffer, MOST_SHADER_BUFFERS);
    data->push = ARENA_NEW(maker->arena, FilledBuffer, 1);
    *data->push = (FilledBuffer){"all", NULL, interface->push_constants,
                                 arena_alloc(maker->arena, MOST_SHADER_PUSH_BYTES, 1),
                                 interface->push_constants ? interface->push_constants->size : 0};
    if (data->push->size > MOST_SHADER_PUSH_BYTES)
        return error_set(maker->error, "%s: its push constants take %zu bytes, and the limit is %d",
                         maker->shader->code.path, data->push->size, MOST_SHADER_PUSH_BYTES);
    for (size_t i = 0; i < interface->buffer_count; i++)
        add_buffer(maker, (FilledBuffer){declared_name(maker->arena, interface, i),
                                         &interface->buffers[i], interface->buffers[i].type});
    follow_pointers(maker, data->push);
    for (size_t i = 0; i < interface->buffer_count && !maker->too_many; i++)
        follow_pointers(maker, &data->buffers[i]);
    for (size_t i = 0; interface->uses_addresses && i < maker->shader->buffers.count; i++)
        add_undeclared(maker, &maker->shader->buffers.items[i]);
    return !maker->too_many ||
           error_set(maker->error, "%s: it has more buffers than the limit of %d",
                     maker->shader->code.path, MOST_SHADER_BUFFERS);
}

static size_t least_size(const FilledBuffer *buffer)
{
    return buffer->declared ? buffer->declared->fixed_size : buffer->type->size;
}

static bool is_whole(const BufferRegion *region)
{
    return region->type == region->buffer->type;
}

static size_t usual_size(FilledBuffer *buffer, size_t invocations)
{
    size_t elements = MAX(invocations, (size_t)LEAST_UNSIZED_ELEMENTS);
    BufferRegion whole = whole_region(buffer);
    if (buffer->declared)
        return MAX(buffer->declared->fixed_size + elements * buffer->declared->unsized_stride,
                   (size_t)1);
    return whole.size ? whole.size : region_end_with(&whole, elements);
}

static bool resize(const ShaderInput *input, const BufferRegion *region, Error *error)
{
    FilledBuffer *buffer = region->buffer;
    uint64_t values = MIN(given_count(input->values), (uint64_t)MOST_BUFFER_BYTES + 1), size;
    if (input->bytes && (!region->size || is_whole(region)))
        size = region->offset + input->length;
    else if (region->size)
        return !input->count || error_set(error, "`count` is for an unsized array");
    else if (input->count || values > 1 || region->indexed)
        size = region_end_with(region, input->count ? input->count
                                                    : MAX(region_elements_for(region, values), 1u));
    else
        return true;
    buffer->size = region->indexed ? MAX(buffer->size, size) : size;
    return buffer->size >= least_size(buffer) ||
           error_set(error, "that makes the buffer %zu bytes long, and the shader declares %zu",
                     buffer->size, least_size(buffer));
}

static bool size_buffers(DataMaker *maker)
{
    ShaderData *data = maker->data;
    for (size_t i = 0; i < data->buffer_count; i++)
        data->buffers[i].size = usual_size(&data->buffers[i], data->invocations);
    for (size_t i = 0; i < maker->shader->buffers.count; i++) {
        const ShaderInput *input = &maker->shader->buffers.items[i];
        BufferRegion region;
        if (!region_find(maker->arena, data->buffers, data->buffer_count, input, &region,
                         maker->error) ||
            !resize(input, &region, maker->error))
            return blame_input(input, maker->error);
    }
    size_t total = 0;
    for (size_t i = 0; i < data->buffer_count; i++)
        total += MIN(data->buffers[i].size, (size_t)MOST_BUFFER_BYTES + 1);
    return total <= MOST_BUFFER_BYTES ||
           error_set(maker->error, "%s: its buffers would take more than the limit of %d MiB",
                     maker->shader->code.path, MOST_BUFFER_BYTES >> 20);
}

static void store_value(void *context, Scalar scalar, size_t offset, uint64_t bits)
{
    const DataMaker *maker = context;
    memcpy(maker->current->bytes + offset, &bits, scalar_info[scalar].bytes);
}

static bool store_address(void *context, const char *word, size_t offset)
{
    DataMaker *maker = context;
    const ShaderData *data = maker->data;
    BufferRegion region;
    if (!region_find(maker->arena, data->buffers, data->buffer_count, &(ShaderInput){.name = word},
                     &region, &(Error){0}) ||
        region.offset)
        return false;
    add_slot(maker, offset, (size_t)(region.buffer - data->buffers));
    return true;
}

static bool apply_input(DataMaker *maker, const ShaderInput *input, const BufferRegion *region)
{
    Random random = random_stream(maker->stream.state, input->name);
    size_t extent = region_extent(region);
    maker->current = region->buffer;
    if (input->values.count)
        return give_values(region, extent, input->values, !region->indexed || input->count,
                           (ValueSink){store_value, store_address, maker}, maker->error);
    if (input->least)
        return fill_region_between(region, input->least, input->most, &random, maker->error);
    if (input->length > (is_whole(region) ? region->buffer->size : extent))
        return error_set(maker->error, "the file has %zu bytes, and there is room for %zu",
                         input->length, extent);
    if (input->bytes)
        memcpy(region->buffer->bytes + region->offset, input->bytes, input->length);
    else if (input->fill || input->retyped)
        fill_region(region, input->fill ? input->fill : maker->shader->fill, &random);
    return true;
}

static bool apply_inputs(DataMaker *maker, ShaderInputList inputs, FilledBuffer *buffers,
                         size_t count)
{
    for (const ShaderInput *input = inputs.items; input && input < inputs.items + inputs.count;
         input++) {
        BufferRegion region;
        if (!region_find(maker->arena, buffers, count, input, &region, maker->error) ||
            !apply_input(maker, input, &region))
            return blame_input(input, maker->error);
    }
    return true;
}

static void fill_as_usual(DataMaker *maker)
{
    ShaderData *data = maker->data;
    for (size_t i = 0; i < data->buffer_count; i++) {
        FilledBuffer *buffer = &data->buffers[i];
        Random random = maker->shader->fill == FILL_PATTERNS
                            ? random_stream(maker->stream.state, buffer->name)
                            : random_fork(maker->stream, i);
        buffer->bytes = arena_alloc(maker->arena, buffer->size, 1);
        fill_region(&(BufferRegion){buffer, 0, buffer->type}, maker->shader->fill, &random);
    }
    Random random = random_fork(maker->stream, MOST_SHADER_BUFFERS);
    if (data->push->type)
        fill_push_constants(&(BufferRegion){data->push, 0, data->push->type}, data->invocations,
                            &random);
}

static bool count_invocations(DataMaker *maker, const ShaderInterface *interface)
{
    uint64_t count = 1;
    for (size_t axis = 0; axis < 3 && count <= MOST_INVOCATIONS; axis++)
        count *= MIN((uint64_t)maker->shader->groups[axis] * interface->local_size[axis],
                     (uint64_t)MOST_INVOCATIONS + 1);
    maker->data->invocations = count;
    return count <= MOST_INVOCATIONS ||
           error_set(maker->error, "%s: the dispatch has more invocations than the limit of %s",
                     maker->shader->code.path, figure(MOST_INVOCATIONS).text);
}

bool shader_data_make(Arena *arena, const ShaderCase *shader, const ShaderInterface *interface,
                      uint64_t seed, const char *name, ShaderData *data, Error *error)
{
    *data = (ShaderData){0};
    /* Patterns go by the buffers' names alone, so they outlive a change of batch or of code. */
    Random stream = random_stream(seed, shader->fill == FILL_PATTERNS ? "" : name);
    DataMaker maker = {arena, shader, data, stream, .error = error};
    if (!count_invocations(&maker, interface) || !list_buffers(&maker, interface) ||
        !size_buffers(&maker))
        return false;
    fill_as_usual(&maker);
    return apply_inputs(&maker, shader->buffers, data->buffers, data->buffer_count) &&
           apply_inputs(&maker, shader->push, data->push, 1) &&
           shader_data_visit_expected(arena, shader, data, NULL, NULL, error);
}

void shader_data_set_addresses(const ShaderData *data, const uint64_t *addresses)
{
    for (size_t i = 0; i < data->slot_count; i++) {
        const AddressSlot *slot = &data->slots[i];
        memcpy(slot->holder->bytes + slot->offset, &addresses[slot->target], sizeof *addresses);
    }
}
