#include "results/describe_run.h"

#include "base/escape.h"

#include <inttypes.h>
#include <string.h>

void describe_device(Text *text, const DeviceCaps *device)
{
    add_printable(text, device->name[0] ? device->name : "an unnamed device");
    if (device->driver_info[0])
        text_add(text, ", ");
    add_printable(text, device->driver_info);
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

void describe_command(Text *text, const RunHeader *header, const CaseResult *result)
{
    const char *const *patterns = header->patterns;
    size_t count = header->pattern_count;
    if (result) {
        patterns = result->batch_count ? result->batch : &result->name;
        count = MAX(result->batch_count, (size_t)1);
    }
    add_shell_word(text, header->program ? header->program : "wavects");
    if (count == 1 && strcmp(patterns[0], FUZZ_PATTERN) == 0) {
        text_printf(text, " fuzz --seed %" PRIu64 " --count %zu", header->seed, header->case_count);
        add_argument(text, " --device ", header->device.selector);
        return;
    }
    text_add(text, " run");
    for (size_t i = 0; i < count; i++)
        add_argument(text, " ", patterns[i]);
    add_argument(text, " --device ", header->device.selector);
    text_printf(text, " --seed %" PRIu64, header->seed);
    add_argument(text, " --depth ", header->depth);
    add_argument(text, " --cases ", header->cases_folder);
    add_argument(text, " --hlsl-compiler ", header->hlsl_compiler);
    if (header->no_batch)
        text_add(text, " --no-batch");
}
