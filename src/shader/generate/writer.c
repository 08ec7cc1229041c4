#include "shader/generate/writer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

void write_line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = xvasprintf(format, arguments);
    va_end(arguments);
    text_printf(writer->code, "%*s%s\n", (int)(4 * writer->indent), "", line);
    free(line);
}

bool first_time(Writer *writer, const char *text)
{
    for (size_t i = 0; i < writer->remembered_count; i++)
        if (strcmp(writer->remembered[i], text) == 0)
            return false;
    *ARENA_PUSH(writer->arena, writer->remembered, writer->remembered_count) = text;
    return true;
}

void declare_once(Writer *writer, const char *declaration)
{
    if (first_time(writer, declaration))
        text_add(&writer->declarations, declaration);
}

const char *new_variable(Writer *writer, const char *type, const char *name)
{
    if (!writer->globals)
        return arena_printf(writer->arena, "%s %s", type, name);
    declare_once(writer,
                 arena_printf(writer->arena, "%s%s %s;\n", writer->dialect->global, type, name));
    return name;
}

const char *spell_control(Writer *writer)
{
    writer->reads_control = true;
    return "control";
}

void set_control_name(Writer *writer, TemplateNames *names, const char *name, const char *value)
{
    template_set_watched(names, name, value, &writer->reads_control);
}

const char *spell_type(Writer *writer, ValueType type)
{
    const char *name = writer->dialect->type_name(type.scalar, type.width > 1);
    if (type.width == 1)
        return name;
    return is_spelled_as_matrix(writer, type)
               ? arena_printf(writer->arena, "%s2x2", name)
               : arena_printf(writer->arena, "%s%u", name, type.width);
}

const char *spell_conversion(Writer *writer, ValueType type)
{
    TemplateNames names = {0};
    template_set(&names, "T", spell_type(writer, type));
    return template_expand(writer->arena, writer->dialect->conversion, &names);
}

const char *spell_literal(Writer *writer, Scalar scalar, uint64_t bits)
{
    const char *type = spell_type(writer, (ValueType){scalar, 1, false});
    bool wide = scalar_info[scalar].bits == 64;
    if (scalar == SCALAR_BOOL)
        return bits ? "true" : "false";
    if (scalar_is_float(scalar))
        return arena_printf(writer->arena, "%s(%#.17g%s)", type, float_to_double(scalar, bits),
                            wide ? writer->dialect->double_suffix : "");
    return arena_printf(writer->arena, "%s(0x%" PRIx64 "%s)", type, bits,
                        wide ? writer->dialect->long_suffix : "u");
}

const char *spell_vector(Writer *writer, ValueType type, const char *const *components)
{
    if (type.width == 1)
        return components[0];
    Text text = {0};
    text_add(&text, spell_type(writer, type));
    for (unsigned i = 0; i < type.width; i++)
        text_printf(&text, "%s%s", i ? ", " : "(", components[i]);
    text_add(&text, ")");
    return text_finish(&text, writer->arena);
}

/* Each binding is declared once for each type in it, so floats never pass through a bit cast,
 * which SignedZeroInfNanPreserve doesn't cover. */
static const char *spell_element(Writer *writer, bool output, Column column, const char *index)
{
    if (writer->apart)
        return arena_printf(writer->arena, "%s[%s]", column_buffer(writer, output, column), index);
    char name[TYPE_NAME_SIZE];
    ValueType type = stored_type(column.type);
    const char *array =
        arena_printf(writer->arena, "%s_%s", output ? "out" : "in", type_name(type, name));
    TemplateNames names = {0};
    template_set(&names, "T", spell_type(writer, type));
    template_set(&names, "name", name);
    template_set(&names, "array", array);
    declare_once(writer, template_expand(writer->arena, writer->dialect->buffers[output], &names));
    size_t first = column.offset / MAX(type_stride(type), 1u);
    return first ? arena_printf(writer->arena, "%s[%zuu + %s]", array, first, index)
                 : arena_printf(writer->arena, "%s[%s]", array, index);
}

static const char *converted(Writer *writer, ValueType from, ValueType to, const char *value)
{
    return type_equal(from, to)
               ? value
               : arena_printf(writer->arena, "%s(%s)", spell_conversion(writer, to), value);
}

const char *spell_load(Writer *writer, Column column, const char *index)
{
    return converted(writer, stored_type(column.type), column.type,
                     spell_element(writer, false, column, index));
}

const char *spell_output(Writer *writer, Column column, const char *index)
{
    return spell_element(writer, true, column, index);
}

void write_store(Writer *writer, Column column, const char *index, const char *value)
{
    write_line(writer, "%s = %s;", spell_output(writer, column, index),
               converted(writer, column.type, stored_type(column.type), value));
}

const char *spell_plane(Writer *writer, unsigned plane)
{
    return plane ? arena_printf(writer->arena, "%uu + id", plane * writer->program->invocations)
                 : "id";
}
