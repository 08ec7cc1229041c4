#include "runner/devices.h"
#include "base/escape.h"
#include "cli/commands.h"
#include "report/describe.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 13 };

static void add_features(Text *text, const char *label, FeatureSet features)
{
    size_t column = LINE_WIDTH;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!(features >> feature & 1))
            continue;
        const char *name = feature_name(feature);
        features &= features - 1;
        if (column + 1 + strlen(name) >= LINE_WIDTH) {
            text_printf(text, "\n   %-*s", INDENT - 4, label);
            label = "";
            column = INDENT - 1;
        }
        text_printf(text, " %s%s", name, features ? "," : "");
        column += strlen(name) + 2;
    }
}

static void add_device(Text *text, const DeviceCaps *device, bool is_default)
{
    text_printf(text, "%s: ", device->selector);
    describe_device(text, device);
    text_printf(text, "%s\n   driver    %s, Vulkan %u.%u.%u, %s\n   subgroup  size ",
                is_default ? " (default)" : "", device->id, device->api_major, device->api_minor,
                device->api_patch, device->gpu ? "GPU" : "software");
    describe_sizes(text, device);
    add_features(text, "has", device->features);
    add_features(text, "lacks", ~device->features & (((FeatureSet)1 << FEATURE_COUNT) - 1));
    text_add(text, "\n");
}

/* NULL for a real device. */
static const char *heading_of(const DeviceCaps *device)
{
    if (device->compile_only)
        return "Mesa's other compilers, on no-op shims (cases are " COMPILED_LABEL "):\n";
    return device->emulated ? "AMD's compilers, emulated (no GPU needed):\n" : NULL;
}

static void add_target(Text *text, const DeviceCaps *target)
{
    text_printf(text, "   %-18s %-25s subgroup size ", target->selector, target->id);
    describe_sizes(text, target);
    text_add(text, "\n");
}

static ExitStatus devices(Positionals none)
{
    (void)none;
    Arena arena = {0};
    Error error;
    DeviceList list = {0};
    Text text = {0};
    bool found = list_devices(&arena, &list, &error);
    for (size_t i = 0; i < list.count; i++) {
        const char *heading = heading_of(&list.items[i]);
        if (!heading || i == 0 || !same_text(heading, heading_of(&list.items[i - 1])))
            text_printf(&text, "%s%s", i ? "\n" : "", heading ? heading : "");
        if (heading)
            add_target(&text, &list.items[i]);
        else
            add_device(&text, &list.items[i], i == 0);
    }
    for (size_t i = 0; found && i < list.absent_count; i++) {
        text_add(&text, i ? "   " : "\nNot available:\n   ");
        add_printable(&text, list.absent[i]);
        text_add(&text, "\n");
    }
    fputs(text_string(&text), stdout);
    text_free(&text);
    arena_free(&arena);
    return found ? EXIT_CLEAN : complain("%s", error.text);
}

const Command devices_command = {
    .name = "devices",
    .usage = "",
    .summary = "List the Vulkan devices, what they support, and the targets that need no GPU",
    .details = "The best comes first. --device takes the number, or part of the name. The loader's "
               "own variables, such as VK_ICD_FILENAMES, decide which drivers are seen.",
    .examples = (const Example[]){{"", "Every device that the loader finds"}, {0}},
    .run = devices,
};
