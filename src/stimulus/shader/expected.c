#include "stimulus/shader/data.h"
#include "stimulus/shader/given.h"

typedef struct {
    ExpectedScalar next;
    const BufferRegion *region;
    ExpectedVisitor *visit;
    void *context;
} ExpectedWalk;

static void pass_on(void *context, Scalar scalar, size_t offset, uint64_t bits)
{
    ExpectedWalk *walk = context;
    walk->next.scalar = scalar;
    walk->next.offset = offset;
    walk->next.bits = bits;
    if (walk->visit)
        walk->visit(walk->context, &walk->next);
}

static void pass_on_from_bytes(void *context, const ShaderType *leaf, size_t offset)
{
    const ExpectedWalk *walk = context;
    uint64_t bits = 0;
    memcpy(&bits, (const uint8_t *)walk->next.input->bytes + offset,
           scalar_info[leaf->scalar].bytes);
    pass_on(context, leaf->scalar, walk->region->offset + offset, bits);
}

static bool walk_input(ExpectedWalk *walk, Error *error)
{
    const ShaderInput *input = walk->next.input;
    const BufferRegion *region = walk->region;
    if (!input->bytes && !input->values.count)
        return error_set(error, "it needs `values` or a `file`");
    if (input->count && region->size)
        return error_set(error, "`count` is for an unsized array");
    size_t extent = region_extent(region);
    uint64_t wanted = input->bytes   ? input->length
                      : input->count ? region_end_with(region, input->count) - region->offset
                                     : extent;
    if (wanted > extent)
        return error_set(error, "that is %zu bytes, and there are only %zu", (size_t)wanted,
                         extent);
    if (!input->bytes)
        return give_values(region, wanted, input->values, input->count != 0,
                           (ValueSink){pass_on, NULL, walk}, error);
    shader_type_visit(region->type, wanted, pass_on_from_bytes, walk);
    return true;
}

bool shader_data_visit_expected(Arena *arena, const ShaderCase *shader, const ShaderData *data,
                                ExpectedVisitor *visit, void *context, Error *error)
{
    for (size_t i = 0; i < shader->expected.count; i++) {
        const ShaderInput *input = &shader->expected.items[i];
        BufferRegion region;
        if (!region_find(arena, data->buffers, data->buffer_count, input, &region, error) ||
            !walk_input(
                &(ExpectedWalk){
                    {input, (size_t)(region.buffer - data->buffers)}, &region, visit, context},
                error))
            return error_set(error, "%s: `%s`: %s", input->origin, input->name, error->text);
    }
    return true;
}
