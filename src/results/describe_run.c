#include "results/describe_run.h"

#include "base/escape.h"
#include "target/shim/targets.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

void describe_device(Text *text, const DeviceCaps *device)
{
    add_printable(text, device->name[0] ? device->name : "an unnamed device");
    if (device->driver_info[0])
        text_add(text, ", ");
    add_printable(text, device->driver_info);
    if (device->compile_only)
        text_add(text, " (" COMPILED_LABEL ")");
}

void describe_sizes(Text *text, const DeviceCaps *device)
{
    if (device->min_size < device->max_size)
        text_printf(text, "%u to %u", device->min_size, device->max_size);
    else
        text_printf(text, "%u", device->default_size);
}

void describe_tools(Text *text, const RunHeader *header)
{
    const char *const facts[][2] = {{" ", header->wavects_version},
                                    {", glslang ", header->glslang_version},
                                    {", SPIRV-Tools ", header->spirv_tools_version},
                                    {", started ", header->started}};
    text_add(text, "wavects");
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        text_add(text, facts[i][1] ? facts[i][0] : "");
        add_printable(text, facts[i][1]);
    }
}

static void add_argument(Text *text, const char *before, const char *value)
{
    if (!value || !*value)
        return;
    text_add(text, before);
    add_shell_word(text, value);
}

static void add_arguments(Text *text, const char *before, Words values)
{
    for (size_t i = 0; i < values.count; i++)
        add_argument(text, before, values.items[i]);
}

char *driver_without_version(Arena *arena, const char *id)
{
    size_t length = 0;
    while (id[length] && !(id[length] == '-' && isdigit((unsigned char)id[length + 1])))
        length++;
    const char *chip = chip_in_id(id);
    return arena_printf(arena, "%.*s%s", (int)length, id, chip ? chip : "");
}

bool was_told_not_to_run(const DeviceCaps *device)
{
    return device->compile_only && !is_shim_selector(device->selector);
}

bool is_device_index(const char *selector)
{
    return !selector[strspn(selector, "0123456789")];
}

/* An index means another device on another machine, or with other drivers installed. The id is a
 * selector too, and one that picks this driver or none. */
static void add_device(Text *text, const DeviceCaps *device)
{
    bool by_id = device->id[0] && is_device_index(device->selector);
    add_argument(text, " --device ", by_id ? device->id : device->selector);
    if (!by_id)
        add_argument(text, " --driver ", device->id);
    if (was_told_not_to_run(device))
        text_add(text, " --compile-only");
}

/* A single case is repeated without any list, so that its failure exits with 1. */
static void add_lists(Text *text, const RunHeader *header, const CaseResult *result)
{
    if (result ? status_went_wrong(result->verdict.status) : header->strict)
        text_add(text, " --strict");
    if (result)
        return;
    add_arguments(text, " --case-list ", header->case_lists);
    add_argument(text, " --rerun ", header->rerun);
    add_argument(text, " --known ", header->known);
    add_arguments(text, " --baseline ", header->baselines);
    add_arguments(text, " --skips ", header->skips);
    add_arguments(text, " --flakes ", header->flakes);
}

static void add_engine_options(Text *text, const RunHeader *header)
{
    if (header->timeout)
        text_printf(text, " --timeout %u", header->timeout);
    if (header->validate)
        text_add(text, " --validate");
    add_argument(text, " --cases ", header->cases_folder);
    add_argument(text, " --hlsl-compiler ", header->hlsl_compiler);
    if (header->no_batch)
        text_add(text, " --no-batch");
}

static bool any_looks_like_an_option(Words words)
{
    for (size_t i = 0; i < words.count; i++)
        if (words.items[i][0] == '-')
            return true;
    return false;
}

const char *pattern_for_case(const RunHeader *header, const char *name)
{
    Arena arena = {0};
    const char *pattern = name;
    for (size_t i = 0; starts_with(name, SHADER_PREFIX) && i < header->pattern_count; i++)
        if (is_shader_path(header->patterns[i]) &&
            strcmp(shader_case_name(&arena, header->patterns[i]), name) == 0)
            pattern = header->patterns[i];
    arena_free(&arena);
    return pattern;
}

static void add_shader_flags(Text *text, const ShaderFlags *flags)
{
    add_argument(text, " --groups ", flags->groups);
    add_argument(text, " --fill ", flags->fill);
    add_arguments(text, " --buffer ", flags->buffers);
    if (flags->size)
        text_printf(text, " --size %" PRIu64, flags->size);
}

void describe_command(Text *text, const RunHeader *header, const CaseResult *result)
{
    const char *name = result ? pattern_for_case(header, result->name) : NULL;
    Words patterns = {header->patterns, header->pattern_count};
    if (result)
        patterns =
            result->batch_count ? (Words){result->batch, result->batch_count} : (Words){&name, 1};
    bool is_fuzz = patterns.count == 1 && strcmp(patterns.items[0], FUZZ_PATTERN) == 0;
    bool patterns_last = any_looks_like_an_option(patterns);
    add_shell_word(text, header->program ? header->program : "wavects");
    if (is_fuzz) {
        text_printf(text, " fuzz --seed %" PRIu64 " --count %zu", header->seed, header->case_count);
        add_device(text, &header->device);
    } else {
        text_add(text, " run");
        add_arguments(text, " ", patterns_last ? (Words){0} : patterns);
        add_device(text, &header->device);
        text_printf(text, " --seed %" PRIu64, header->seed);
        add_argument(text, " --depth ", header->depth);
    }
    if (!result || starts_with(result->name, SHADER_PREFIX))
        add_shader_flags(text, &header->shader_flags);
    add_lists(text, header, result);
    add_engine_options(text, header);
    if (patterns_last) {
        text_add(text, " --");
        add_arguments(text, " ", patterns);
    }
}
