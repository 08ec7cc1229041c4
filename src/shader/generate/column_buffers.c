/* For a shader that people read: each column in a buffer of its own, named for what it holds. */
#include "shader/generate/writer.h"

#include <ctype.h>

static bool same_column(Column a, Column b)
{
    return a.offset == b.offset && type_equal(a.type, b.type);
}

static const char *numbered(Writer *writer, const char *name, size_t index, bool several)
{
    return several ? arena_printf(writer->arena, "%s%zu", name, index) : name;
}

static const char *input_name(Writer *writer, Column column)
{
    static const char *const names[ROLE_COUNT] = {"inputs", "others", "arguments"};
    const Program *program = writer->program;
    for (size_t i = 0; i < program->input_count; i++)
        if (same_column(column, program->inputs[i].column))
            return numbered(writer, names[program->inputs[i].role], i, program->step_count > 1);
    return "controls";
}

static const char *output_name(Writer *writer, Column column)
{
    const Program *program = writer->program;
    const Column shared[] = {program->identity, program->before, program->after, program->pressure};
    static const char *const shared_names[] = {"ids", "ballots", "later_ballots", "live_values"};
    static const char *const own_names[] = {"results", "kept", "kept_inputs", "cells"};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        if (same_column(column, shared[i]))
            return shared_names[i];
    for (size_t s = 0; s < program->step_count; s++) {
        const PlacedStep *step = &program->steps[s];
        const Column own[] = {step->result, step->kept, step->kept_operand, step->cells};
        for (size_t i = 0; i < COUNT_OF(own); i++)
            if (same_column(column, own[i]))
                return numbered(writer, own_names[i], s, program->step_count > 1);
    }
    return arena_printf(writer->arena, "values%zu", column.offset);
}

static const char *declare_buffer(Writer *writer, ColumnBuffer buffer)
{
    ColumnBuffers *all = writer->apart;
    for (size_t i = 0; i < all->count; i++)
        if (same_text(all->items[i].name, buffer.name))
            return buffer.name;
    text_printf(&writer->declarations, "layout(binding = %zu) %sbuffer %c%s { %s %s[]; };\n",
                all->count, buffer.output ? "" : "readonly ", toupper(*buffer.name),
                buffer.name + 1, spell_type(writer, stored_type(buffer.column.type)), buffer.name);
    *ARENA_PUSH(writer->arena, all->items, all->count) = buffer;
    return buffer.name;
}

const char *column_buffer(Writer *writer, bool output, Column column)
{
    const char *name = output ? output_name(writer, column) : input_name(writer, column);
    return declare_buffer(writer, (ColumnBuffer){name, column, output});
}

/* The fields of ir/flow/control.h, as the generated code reads them. */
static const struct ControlField {
    const char *code, *name, *index;
    uint32_t mask;
} control_fields[] = {
    {"control & 1u", "taken", "at", CONTROL_MASK},
    {"control & 2u", "first_choices", "at", CONTROL_A},
    {"control & 4u", "second_choices", "at", CONTROL_B},
    {"control & 8u", "chosen", "at", CONTROL_SUBGROUP},
    {"control >> 8 & 3u", "trips", "at", 3u << CONTROL_TRIPS_SHIFT},
    {"control >> 10 & 3u", "inner_trips", "at", 3u << (CONTROL_TRIPS_SHIFT + 2)},
    {"control >> 12 & 3u", "keys", "at", 3u << CONTROL_KEY_SHIFT},
    {"control >> 16 & 255u", "limits", "at", 255u << CONTROL_LIMIT_SHIFT},
    {"control >> 24 & 63u", "starts", "at", 63u << CONTROL_KEPT_SHIFT},
    {"controls[0] >> 30", "rounds", "0", 3u << CONTROL_UNIFORM_SHIFT},
};

const char *with_control_unpacked(Writer *writer, const char *code)
{
    Text text = {0};
    while (*code) {
        const struct ControlField *field = control_fields, *end = field + COUNT_OF(control_fields);
        while (field < end && !starts_with(code, field->code))
            field++;
        if (field == end) {
            text_add_bytes(&text, code++, 1);
            continue;
        }
        declare_buffer(writer,
                       (ColumnBuffer){field->name, writer->program->control, false, field->mask});
        text_printf(&text, "%s[%s]", field->name, field->index);
        code += strlen(field->code);
    }
    return text_finish(&text, writer->arena);
}
