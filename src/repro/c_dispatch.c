#include "repro/c_dispatch.h"

#include "repro/needs.h"
#include "repro/reproducer.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

void add_c_string(Text *text, const char *string)
{
    text_add(text, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        if (isprint(*c) && *c < 128 && !strchr("\"\\?", *c))
            text_printf(text, "%c", *c);
        else
            text_printf(text, "\\%03o", *c);
    text_add(text, "\"");
}

void add_c_double(Text *text, double value)
{
    if (isfinite(value))
        text_printf(text, "%.17g", value);
    else
        text_add(text, isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
}

static void set_pipeline(Arena *arena, const PipelineSpec *spec, TemplateNames *names)
{
    Text values = {0}, entries = {0};
    for (size_t i = 0; i < spec->constant_count; i++) {
        const SpecConstant *constant = &spec->constants[i];
        text_printf(&values, "0x%" PRIx64 ", ", constant->value);
        text_printf(&entries, "{%u, %zu, %u}, ", constant->id, 8 * i, constant->bytes);
    }
    template_set(names, "constants", text_finish(&values, arena));
    template_set(names, "constant_entries", text_finish(&entries, arena));
    template_set(names, "required_size", arena_printf(arena, "%u", spec->required_size));
    template_set(
        names, "stage_flags",
        arena_printf(arena, "0%s%s",
                     spec->varying_size
                         ? " | VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT_EXT"
                         : "",
                     spec->full_subgroups
                         ? " | VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT_EXT"
                         : ""));
}

/* A shader's own comments must not end the one that quotes it. */
static const char *quote_source(Arena *arena, const char *original)
{
    char *source = arena_strdup(arena, original);
    for (char *c = source; c[0] && c[1]; c++)
        if ((c[0] == '/' && c[1] == '*') || (c[0] == '*' && c[1] == '/'))
            c[0] = c[1] = '-';
        else if (c[0] == '?' && c[1] == '?')
            c[0] = '-'; /* a trigraph */
    return prefix_lines(arena, source, " *");
}

static void set_buffers(Arena *arena, const CDispatch *dispatch, TemplateNames *names)
{
    Text contents = {0}, rows = {0};
    for (size_t i = 0; i < dispatch->buffer_count; i++) {
        const CBuffer *buffer = &dispatch->buffers[i];
        size_t padded = round_up(buffer->size, sizeof(uint32_t));
        const void *words = memcpy(arena_alloc(arena, padded, 1), buffer->bytes, buffer->size);
        text_printf(&contents, "static const uint32_t content%zu[] = {%s};\n", i,
                    spell_numbers(arena, words, padded, 4, ","));
        text_printf(&rows, "    {%u, %u, %u, VK_DESCRIPTOR_TYPE_%s_BUFFER, content%zu, %zu},\n",
                    buffer->binding.set, buffer->binding.binding, buffer->binding.element,
                    buffer->binding.access == ACCESS_UNIFORM ? "UNIFORM" : "STORAGE", i,
                    buffer->size);
    }
    template_set(names, "contents", text_finish(&contents, arena));
    template_set(names, "buffers", text_finish(&rows, arena));
}

static const char *c_string(Arena *arena, const char *string)
{
    Text text = {0};
    add_c_string(&text, string);
    return text_finish(&text, arena);
}

void set_c_dispatch(Arena *arena, const CDispatch *dispatch, TemplateNames *names)
{
    const PipelineSpec *spec = &dispatch->spec;
    Workgroups groups = dispatch->workgroups;
    template_set(names, "device", c_string(arena, dispatch->device->name));
    template_set(names, "entry_point",
                 c_string(arena, spec->entry_point ? spec->entry_point : "main"));
    template_set(names, "source", quote_source(arena, dispatch->source));
    template_set(names, "timeout", arena_printf(arena, "%u", dispatch->timeout));
    template_set(names, "spirv",
                 spell_numbers(arena, spec->spirv.words, 4 * spec->spirv.count, 4, ","));
    template_set(names, "push", spell_numbers(arena, dispatch->push, PUSH_BYTES, 4, ","));
    template_set(names, "groups", arena_printf(arena, "%u, %u, %u", groups.x, groups.y, groups.z));
    set_buffers(arena, dispatch, names);
    set_c_needs(arena, dispatch->needs, names);
    set_pipeline(arena, spec, names);
}
