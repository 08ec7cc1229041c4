#include "oracle/machine/interface.h"

#include "base/text.h"

typedef struct {
    size_t size;
    ScalarVisitor *visit;
    void *context;
} TypeWalk;

static bool is_leaf(const ShaderType *type)
{
    return type->kind == SHADER_SCALAR || type->kind == SHADER_POINTER;
}

static void walk_type(const TypeWalk *walk, const ShaderType *type, size_t offset)
{
    if (is_leaf(type)) {
        if (offset + type->size <= walk->size)
            walk->visit(walk->context, type, offset);
    } else if (type->kind == SHADER_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            walk_type(walk, type->members[i].type, offset + type->members[i].offset);
    } else if (type->kind != SHADER_OPAQUE) {
        for (size_t i = 0; (!type->count || i < type->count) && offset < walk->size; i++) {
            walk_type(walk, type->element, offset);
            offset += type->stride;
        }
    }
}

void shader_type_visit(const ShaderType *type, size_t size, ScalarVisitor *visit, void *context)
{
    walk_type(&(TypeWalk){size, visit, context}, type, 0);
}

static const ShaderMember *member_at(const ShaderType *type, size_t offset)
{
    const ShaderMember *found = NULL;
    for (const ShaderMember *member = type->members; member < type->members + type->count; member++)
        if (member->offset <= offset && (!found || member->offset > found->offset))
            found = member;
    return found;
}

/* Returns the part that holds the byte, or NULL, and makes `offset` relative to it. */
static const ShaderType *step_in(const ShaderType *type, size_t *offset, Text *path)
{
    if (type->kind == SHADER_STRUCT) {
        const ShaderMember *member = member_at(type, *offset);
        if (!member)
            return NULL;
        if (*member->name)
            text_printf(path, "%s%s", path->length ? "." : "", member->name);
        else
            text_printf(path, "%smember%td", path->length ? "." : "", member - type->members);
        *offset -= member->offset;
        return member->type;
    }
    if (type->kind == SHADER_OPAQUE)
        return NULL;
    /* The columns of a row-major matrix lie within each other. */
    bool row_major = type->kind == SHADER_MATRIX && type->stride < type->element->stride;
    size_t index = (row_major ? *offset % type->element->stride : *offset) / type->stride;
    if (type->count && index >= type->count)
        return NULL;
    if (type->kind == SHADER_VECTOR)
        text_printf(path, ".%c", "xyzw"[index]);
    else
        text_printf(path, "[%zu]", index);
    *offset -= index * type->stride;
    return type->element;
}

ShaderPlace shader_type_place(Arena *arena, const ShaderType *type, size_t offset)
{
    Text path = {0};
    size_t within = offset;
    while (type && !is_leaf(type))
        type = step_in(type, &within, &path);
    bool found = type && within < type->size;
    return (ShaderPlace){text_finish(&path, arena), found ? type : NULL,
                         found ? offset - within : offset};
}
