#include "stimulus/shader/region.h"

#include "base/text.h"

#include <inttypes.h>
#include <strings.h>

/* The unsized array with which the type ends, or NULL. Its offset is added to `*offset`. */
static const ShaderType *unsized_tail(const ShaderType *type, size_t *offset)
{
    while (type->kind == SHADER_STRUCT && type->count) {
        *offset += type->members[type->count - 1].offset;
        type = type->members[type->count - 1].type;
    }
    return type->kind == SHADER_ARRAY && type->count == 0 ? type : NULL;
}

static BufferRegion region_at(FilledBuffer *buffer, size_t offset, const ShaderType *type)
{
    return (BufferRegion){buffer, offset, type,
                          unsized_tail(type, &(size_t){0}) ? 0 : MAX(type->size, 1u)};
}

BufferRegion whole_region(FilledBuffer *buffer)
{
    return region_at(buffer, 0, buffer->type);
}

size_t region_extent(const BufferRegion *region)
{
    size_t rest = region->buffer->size - MIN(region->offset, region->buffer->size);
    return region->size ? MIN(region->size, rest) : rest;
}

uint64_t region_end_with(const BufferRegion *region, uint64_t elements)
{
    size_t start = region->offset;
    const ShaderType *tail = unsized_tail(region->type, &start);
    return start + elements * tail->stride;
}

uint64_t region_elements_for(const BufferRegion *region, uint64_t scalars)
{
    const ShaderType *tail = unsized_tail(region->type, &(size_t){0});
    uint64_t each = MAX(tail->element->scalar_count, 1u);
    return (scalars - MIN(scalars, region->type->scalar_count) + each - 1) / each;
}

const ShaderType *unsized_array_of(Arena *arena, Scalar scalar)
{
    ShaderType *types = ARENA_NEW(arena, ShaderType, 2);
    uint32_t bytes = scalar_info[scalar].bytes;
    types[0] = (ShaderType){SHADER_ARRAY, .stride = bytes, .element = &types[1]};
    types[1] = (ShaderType){SHADER_SCALAR, scalar, .count = 1, .size = bytes, .scalar_count = 1};
    return types;
}

typedef struct {
    const char *name;
    BufferRegion region;
    bool is_member, is_shown;
} RegionName;

typedef struct {
    Arena *arena;
    RegionName *items;
    size_t count;
} RegionNames;

static void add_name(RegionNames *names, RegionName name)
{
    if (*name.name)
        *ARENA_PUSH(names->arena, names->items, names->count) = name;
}

static void add_buffer_names(RegionNames *names, FilledBuffer *buffer, bool in_array)
{
    Arena *arena = names->arena;
    const ShaderBuffer *declared = buffer->declared;
    BufferRegion whole = whole_region(buffer);
    const char *element = in_array ? arena_printf(arena, "[%u]", declared->element) : "";
    for (const char *mark = ".-:"; declared && *mark; mark++)
        add_name(names, (RegionName){arena_printf(arena, "%u%c%u%s", declared->set, *mark,
                                                  declared->binding, element),
                                     whole, .is_shown = *mark == '.' && declared->set});
    if (declared && declared->set == 0)
        add_name(names, (RegionName){arena_printf(arena, "%u%s", declared->binding, element), whole,
                                     .is_shown = true});
    add_name(names, (RegionName){buffer->name, whole, .is_shown = true});
    for (uint32_t i = 0; buffer->type->kind == SHADER_STRUCT && i < buffer->type->count; i++) {
        const ShaderMember *member = &buffer->type->members[i];
        BufferRegion region = region_at(buffer, member->offset, member->type);
        add_name(names, (RegionName){member->name, region, true, member->name[0] != '@'});
        add_name(names, (RegionName){arena_printf(arena, "%s.%s", buffer->name, member->name),
                                     region, true});
    }
}

static RegionNames list_names(Arena *arena, FilledBuffer *buffers, size_t count)
{
    RegionNames names = {arena};
    for (size_t i = 0; i < count; i++) {
        const ShaderBuffer *next = i + 1 < count ? buffers[i + 1].declared : NULL;
        bool in_array =
            buffers[i].declared && (buffers[i].declared->element || (next && next->element));
        if (buffers[i].type)
            add_buffer_names(&names, &buffers[i], in_array);
    }
    return names;
}

/* Gives how many match. A buffer goes before a member, and the same letter case before another. */
static size_t look_up(const RegionNames *names, const char *wanted, BufferRegion *region)
{
    size_t matches = 0;
    for (unsigned pass = 0; pass < 4 && !matches; pass++)
        for (const RegionName *name = names->items; name < names->items + names->count; name++)
            if (name->is_member == (pass % 2 == 1) &&
                (pass < 2 ? strcmp : strcasecmp)(name->name, wanted) == 0 && matches++ == 0)
                *region = name->region;
    return matches;
}

static bool start_at_element(Arena *arena, uint64_t index, BufferRegion *region, Error *error)
{
    const ShaderType *type = region->type;
    size_t offset = region->offset;
    if (type->kind == SHADER_STRUCT && type->count == 1) {
        offset += type->members[0].offset;
        type = type->members[0].type;
    }
    if (type->kind != SHADER_ARRAY)
        return error_set(error, "it is not an array");
    if (index >= (type->count ? type->count : MOST_BUFFER_BYTES))
        return error_set(error, "the array has no element %" PRIu64, index);
    ShaderType *rest = arena_copy(arena, type, 1, sizeof *type);
    if (rest->count) {
        rest->count -= (uint32_t)index;
        rest->size -= (uint32_t)index * type->stride;
        rest->scalar_count -= (uint32_t)index * type->element->scalar_count;
    }
    *region = region_at(region->buffer, offset + index * type->stride, rest);
    region->indexed = true;
    return true;
}

/* Cuts the index off "name[index]". */
static bool split_index(char *name, uint64_t *index)
{
    char *bracket = strrchr(name, '[');
    if (!bracket || !ends_with(name, "]"))
        return false;
    name[strlen(name) - 1] = '\0';
    *bracket = '\0';
    return parse_u64(trim(bracket + 1), index);
}

static bool fail_unknown(const RegionNames *names, Error *error)
{
    Text known = {0};
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i].is_shown)
            text_printf(&known, "%s%s", known.length ? ", " : "", names->items[i].name);
    error_set(error, "the shader has no such thing; it has %s",
              known.length ? text_string(&known) : "none");
    text_free(&known);
    return false;
}

bool region_find(Arena *arena, FilledBuffer *buffers, size_t count, const ShaderInput *input,
                 BufferRegion *region, Error *error)
{
    RegionNames names = list_names(arena, buffers, count);
    char *name = arena_strdup(arena, input->name);
    uint64_t index = 0;
    size_t matches = look_up(&names, name, region);
    bool indexed = !matches && split_index(name, &index);
    if (indexed)
        matches = look_up(&names, name, region);
    if (!matches)
        return fail_unknown(&names, error);
    if (matches > 1)
        return error_set(error, "several buffers have that name; use a binding, or BUFFER.MEMBER");
    if (indexed && !start_at_element(arena, index, region, error))
        return false;
    if (input->retyped)
        region->type = unsized_array_of(arena, input->scalar);
    return true;
}
