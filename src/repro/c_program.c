/* Fills in templates/repro.c.in. */
#include "repro/reproducer.h"

#include "base/embedded.h"
#include "repro/needs.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

#define HASH_FACTOR UINT64_C(0x100000001b3)

static void add_c_string(Text *text, const char *string)
{
    text_add(text, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        if (isprint(*c) && *c < 128 && !strchr("\"\\?", *c))
            text_printf(text, "%c", *c);
        else
            text_printf(text, "\\%03o", *c);
    text_add(text, "\"");
}

static void add_c_double(Text *text, double value)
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

static void set_buffers(Arena *arena, const ReproDispatch *dispatch, TemplateNames *names)
{
    Text contents = {0}, rows = {0};
    for (size_t i = 0; i < dispatch->buffer_count; i++) {
        const ReproBuffer *buffer = &dispatch->buffers[i];
        size_t padded = round_up(buffer->size, sizeof(uint32_t));
        const void *words = memcpy(arena_alloc(arena, padded, 1), buffer->bytes, buffer->size);
        text_printf(&contents, "/*\n%s */\n", quote_source(arena, buffer->name));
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

static const char *spell_hash(Arena *arena, const void *bytes, size_t length)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at++)
        hash = (hash ^ ((const uint8_t *)bytes)[at]) * HASH_FACTOR;
    return arena_printf(arena, "0x%" PRIx64, hash);
}

static void add_check(Text *text, const ReproDispatch *dispatch, const ReproCheck *check)
{
    const ExpectedOutput *expected = &check->expected;
    const ScalarInfo *info = &scalar_info[expected->scalar];
    const char kinds[] = {[KIND_SIGNED] = 'i',
                          [KIND_UNSIGNED] = check->hexadecimal ? 'x' : 'u',
                          [KIND_FLOAT] = 'f',
                          [KIND_BOOL] = 'u'};
    size_t place =
        dispatch->group_invocations ? expected->invocation % dispatch->group_invocations : 0;
    text_add(text, "    {");
    add_c_string(text, check->label);
    text_printf(text, ", 0x%" PRIx32 ", %zu, %u, '%c', %u, %u, 0x%" PRIx64 ", 0x%" PRIx64 ", %d, ",
                check->identity, expected->offset - place * expected->stride, expected->stride,
                kinds[info->kind], info->bytes, info->precision, expected->mask, expected->bits,
                expected->by_value);
    add_c_double(text, expected->ideal);
    text_add(text, ", ");
    add_c_double(text, expected->allowed);
    text_printf(text, ", %d, %zu},\n", expected->premise, check->buffer);
}

/* The identities are the first column of the last buffer. */
static void set_checks(Arena *arena, const ReproDispatch *dispatch, TemplateNames *names)
{
    const ReproBuffer *last = &dispatch->buffers[dispatch->buffer_count - 1];
    bool hashed = only_rules_out(dispatch);
    size_t count = hashed || !dispatch->check_count ? 0 : dispatch->group_invocations;
    size_t first = count ? dispatch->checks->expected.invocation / count * count : 0;
    Text checks = {0};
    for (size_t i = 0; !hashed && i < dispatch->check_count; i++)
        add_check(&checks, dispatch, &dispatch->checks[i]);
    template_set(names, "checks", text_finish(&checks, arena));
    template_set(names, "by_lane", count ? "1" : "0");
    template_set(names, "first_invocation", arena_printf(arena, "%zu", first));
    template_set(names, "identities",
                 count ? spell_numbers(arena, last->after + 4 * first, 4 * count, 4, ",") : "0");
    template_set(names, "wrong_output", hashed ? spell_hash(arena, last->after, last->size) : "0");
    template_set(names, "hash_factor", arena_printf(arena, "0x%" PRIx64, HASH_FACTOR));
    template_set(names, "sizes", arena_printf(arena, "%#x", last->after ? dispatch->sizes : 255));
}

/* Empty if the source alone doesn't give the module. */
static const char *compile_command(const Reproducer *reproducer)
{
    const char *file = reproducer->source_file;
    unsigned minor = 1 + reproducer->env - TARGET_ENV_VULKAN_1_1;
    if (reproducer->mode_count || reproducer->source_lacks_something || minor > 2)
        return "";
    return arena_printf(reproducer->arena, "%s --target-env vulkan1.%u -o edited.spv %s%s",
                        ends_with(file, ".spvasm") ? "spirv-as"
                        : ends_with(file, ".hlsl") ? "glslangValidator -D -S comp -e main"
                                                   : "glslangValidator",
                        minor, file,
                        reproducer->shrunk.smallest.subject->setting.optimized
                            ? " && spirv-opt -O -o edited.spv edited.spv"
                            : "");
}

const char *write_c_program(const Reproducer *reproducer)
{
    if (!reproducer->dispatched)
        return NULL;
    Arena *arena = reproducer->arena;
    const ReproDispatch *dispatch = &reproducer->dispatch;
    const PipelineSpec *spec = &dispatch->spec;
    const char *source = reproducer->source;
    Workgroups groups = dispatch->workgroups;
    TemplateNames names;
    reproducer_names(reproducer, &names);
    template_set(&names, "device", c_string(arena, reproducer->header.device.name));
    template_set(&names, "entry_point",
                 c_string(arena, spec->entry_point ? spec->entry_point : "main"));
    template_set(&names, "source", quote_source(arena, source));
    template_set(&names, "source_hash", spell_hash(arena, source, strlen(source)));
    template_set(&names, "compile_command", c_string(arena, compile_command(reproducer)));
    template_set(&names, "timeout", arena_printf(arena, "%u", reproducer->timeout));
    template_set(&names, "minor", reproducer->env > TARGET_ENV_VULKAN_1_2 ? "3" : "2");
    template_set(&names, "spirv",
                 spell_numbers(arena, spec->spirv.words, 4 * spec->spirv.count, 4, ","));
    template_set(&names, "push",
                 dispatch->push ? spell_numbers(arena, dispatch->push, PUSH_BYTES, 4, ",") : "0");
    template_set(&names, "groups", arena_printf(arena, "%u, %u, %u", groups.x, groups.y, groups.z));
    set_buffers(arena, dispatch, &names);
    set_c_needs(arena, dispatch->needs, &names);
    set_pipeline(arena, spec, &names);
    set_checks(arena, dispatch, &names);
    return template_expand(arena, embedded_text("templates/repro.c.in"), &names);
}
