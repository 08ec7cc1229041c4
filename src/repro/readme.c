/* Fills in templates/repro.md.in. Text from a driver goes into indented blocks, or is escaped. */
#include "repro/reproducer.h"

#include "base/embedded.h"
#include "base/escape.h"
#include "report/describe.h"
#include "report/lane_table.h"

#include <inttypes.h>

static const char *finish_as_markdown(Text *plain, Arena *arena)
{
    Text escaped = {0};
    add_markdown(&escaped, text_string(plain));
    text_free(plain);
    return text_finish(&escaped, arena);
}

static const char *block(Arena *arena, const char *heading, const char *lines)
{
    Text text = {0};
    if (lines && *lines) {
        text_printf(&text, "\n%s\n\n    ", heading);
        add_printable_lines(&text, lines, "    ");
        text_add(&text, "\n");
    }
    return text_finish(&text, arena);
}

static const char *spell_lanes(const Exhibit *exhibit)
{
    const Verdict *verdict = &exhibit->shrunk.smallest.result.verdict;
    if (!verdict->evidence.row_count)
        return "";
    Text text = {0};
    text_add(&text, "\nWhere: ");
    add_markdown(&text, verdict->evidence.where);
    text_add(&text, ".\n\n");
    add_lane_table(&text, verdict, "    ");
    return text_finish(&text, exhibit->arena);
}

static const char *spell_reason(const Exhibit *exhibit)
{
    const Verdict *verdict = &exhibit->shrunk.smallest.result.verdict;
    Text text = {0};
    if (verdict->rule) {
        text_add(&text, verdict->status == STATUS_WARN ? "**Note:** " : "**Rule broken:** ");
        add_markdown(&text, verdict->rule);
        text_add(&text, "\n");
    }
    text_add(&text, block(exhibit->arena, "What happened:", verdict->message));
    char *reason = text_finish(&text, exhibit->arena);
    if (*reason)
        reason[strlen(reason) - 1] = '\0';
    return reason + (*reason == '\n');
}

static const char *spell_modes(const Exhibit *exhibit)
{
    Text text = {0};
    if (exhibit->program->setting.optimized)
        text_add(&text, "\nThe module went through `spirv-opt -O`.\n");
    for (size_t i = 0; i < exhibit->shader.mode_count; i++)
        text_printf(&text, "\nThe module also has the execution mode `%s`.\n",
                    exhibit->shader.modes[i]->name);
    return text_finish(&text, exhibit->arena);
}

static const char *spell_commands(const Exhibit *exhibit)
{
    const DeviceCaps *device = &exhibit->header.device;
    const Case *subject = exhibit->shrunk.smallest.subject;
    Text text = {0};
    if (!device->emulated)
        text_add(&text, "    cc repro.c -lvulkan -o repro && ./repro\n");
    text_printf(&text, "    wavects run %s --cases . --strict --device ", subject->name);
    add_shell_word(&text, device->selector);
    if (!subject->pinned && !subject->own_seed)
        text_printf(&text, " --seed %" PRIu64, exhibit->header.seed);
    if (exhibit->header.hlsl_compiler) {
        text_add(&text, " --hlsl-compiler ");
        add_shell_word(&text, exhibit->header.hlsl_compiler);
    }
    text_add(&text, "\n");
    return text_finish(&text, exhibit->arena);
}

static const char *spell_status(const Exhibit *exhibit)
{
    const Verdict *verdict = &exhibit->shrunk.smallest.result.verdict;
    static const char *const vias[VIA_COUNT] = {
        "", "; lowered to KHR operations, since the device lacks the extension",
        "; emulated: the driver's compiler made the code, and an interpreter ran it"};
    return arena_printf(exhibit->arena, "%s%s%s%s", status_names[verdict->status],
                        exhibit->shrunk.flaky ? ", on some runs only" : "", vias[verdict->via],
                        verdict->blame == BLAME_FRONTEND
                            ? "; the fault is the shader compiler's, not the driver's"
                            : "");
}

static const char *spell_program_row(const Exhibit *exhibit)
{
    if (exhibit->header.device.emulated)
        return "| `machine-code.s` | the driver's code, marked where the wrong lanes first show |";
    if (exhibit->output && !exhibit->demands)
        return "| `repro.c` | a program that exits with 1 while the output is exactly the wrong "
               "one "
               "that was seen |";
    return "| `repro.c` | a program that needs only the Vulkan loader, and exits with 1 while the "
           "fault is there |";
}

const char *write_readme(const Exhibit *exhibit)
{
    Arena *arena = exhibit->arena;
    const Specimen *smallest = &exhibit->shrunk.smallest;
    const Step *step = &smallest->subject->steps[0];
    TemplateNames names;
    Text text = {0};
    exhibit_names(exhibit, &names);
    text_printf(&text, "%s: %s in %s.%s", exhibit->header.device.id,
                status_names[smallest->result.verdict.status], step->family->name,
                step->operation->name);
    template_set(&names, "title", finish_as_markdown(&text, arena));
    describe_device(&text, &exhibit->header.device);
    template_set(&names, "device", finish_as_markdown(&text, arena));
    describe_tools(&text, &exhibit->header);
    template_set(&names, "tools", finish_as_markdown(&text, arena));
    template_set(&names, "size", arena_printf(arena, "%u", smallest->result.worst_size));
    template_set(&names, "status", spell_status(exhibit));
    template_set(&names, "origin", arena_printf(arena, "`%s`, then shrunk", exhibit->origin));
    template_set(&names, "reason", spell_reason(exhibit));
    template_set(&names, "lanes", spell_lanes(exhibit));
    template_set(&names, "driver_output",
                 block(arena, "The driver printed:", smallest->result.driver_output));
    template_set(&names, "language", step->family->language == LANGUAGE_HLSL ? "hlsl" : "glsl");
    template_set(&names, "source", exhibit->source);
    template_set(&names, "modes", spell_modes(exhibit));
    template_set(&names, "commands", spell_commands(exhibit));
    template_set(&names, "program_row", spell_program_row(exhibit));
    return template_expand(arena, embedded_text("templates/repro.md.in"), &names);
}
