/* Fills in templates/repro.md.in. Text from a driver goes into indented blocks, or is escaped. */
#include "amdgpu/isa/disassembler.h"
#include "repro/reproducer.h"
#include "target/radv.h"
#include "target/shim/targets.h"

#include "base/embedded.h"
#include "base/escape.h"
#include "report/describe.h"
#include "report/lane_table.h"
#include "results/describe_run.h"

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

static const char *spell_lanes(const Reproducer *reproducer)
{
    const Verdict *verdict = &reproducer->shrunk.smallest.result.verdict;
    if (!verdict->evidence.row_count)
        return "";
    Text text = {0};
    text_add(&text, "\nWhere: ");
    add_markdown(&text, verdict->evidence.where);
    text_add(&text, ".\n\n");
    add_lane_table(&text, verdict, "    ", false);
    return text_finish(&text, reproducer->arena);
}

static const char *spell_reason(const Reproducer *reproducer)
{
    const Verdict *verdict = &reproducer->shrunk.smallest.result.verdict;
    Text text = {0};
    if (verdict->rule) {
        text_add(&text, verdict->status == STATUS_WARN ? "**Note:** " : "**Rule broken:** ");
        add_markdown(&text, verdict->rule);
        text_add(&text, "\n");
    }
    text_add(&text, block(reproducer->arena, "What happened:", verdict->message));
    char *reason = text_finish(&text, reproducer->arena);
    if (*reason)
        reason[strlen(reason) - 1] = '\0';
    return reason + (*reason == '\n');
}

static const char *spell_modes(const Reproducer *reproducer)
{
    Text text = {0};
    if (reproducer->shrunk.smallest.subject->setting.optimized)
        text_add(&text, "\nThe module went through `spirv-opt -O`.\n");
    for (size_t i = 0; i < reproducer->mode_count; i++)
        text_printf(&text, "\nThe module also has the execution mode `%s`.\n",
                    reproducer->modes[i]->name);
    return text_finish(&text, reproducer->arena);
}

/* The first needs nothing of wavects. The second also finds a shim that is not installed. */
static void add_shim_commands(Text *text, Arena *arena, const ShimTarget *target)
{
    const ShimDriver *driver = target->driver;
    text_printf(text, "    cc repro.c -lvulkan -o repro\n    LD_PRELOAD=%s ",
                shim_file_name(arena, driver));
    if (driver->chip_variable)
        text_printf(text, "%s=%s ", driver->chip_variable, target->chip_value);
    text_printf(text, "VK_LOADER_DRIVERS_SELECT='*%s*' ./repro\n", driver->hardware);
    text_printf(text, "    wavects exec --device %s -- ./repro\n", target->selector);
}

static const char *spell_commands(const Reproducer *reproducer)
{
    const DeviceCaps *device = &reproducer->header.device;
    const Case *subject = reproducer->shrunk.smallest.subject;
    Text text = {0};
    const RadvTarget *amd =
        device->emulated ? radv_target_find(device->selector, &(Error){0}) : NULL;
    const ShimTarget *shim = shim_target_find(device->selector, &(Error){0});
    if (shim && reproducer->dispatched)
        add_shim_commands(&text, reproducer->arena, shim);
    else if (!amd && reproducer->dispatched)
        text_add(&text, "    cc repro.c -lvulkan -o repro && ./repro\n");
    else if (reproducer->dispatched && can_disassemble(&chips[amd->generation]))
        text_printf(&text,
                    "    cc repro.c -lvulkan -o repro && wavects exec --device %s -- ./repro\n",
                    amd->selector);
    text_printf(&text, "    wavects run %s --cases . --strict --device ", subject->name);
    add_shell_word(&text, is_device_index(device->selector) ? device->id : device->selector);
    if (was_told_not_to_run(device))
        text_add(&text, " --compile-only");
    if (subject->shader || (!subject->pinned && !subject->own_seed))
        text_printf(&text, " --seed %" PRIu64,
                    subject->own_seed ? subject->own_seed : reproducer->header.seed);
    if (reproducer->header.hlsl_compiler) {
        text_add(&text, " --hlsl-compiler ");
        add_shell_word(&text, reproducer->header.hlsl_compiler);
    }
    text_add(&text, "\n");
    return text_finish(&text, reproducer->arena);
}

static const char *spell_status(const Reproducer *reproducer)
{
    const Verdict *verdict = &reproducer->shrunk.smallest.result.verdict;
    static const char *const vias[VIA_COUNT] = {
        "", "; lowered: built from other operations, since the device or the compiler lacks it",
        "; emulated: the driver's compiler made the code, and an interpreter ran it", "",
        ("; " COMPILED_LABEL)};
    return arena_printf(reproducer->arena, "%s%s%s%s", status_names[verdict->status],
                        reproducer->shrunk.flaky ? ", on some runs only" : "", vias[verdict->via],
                        verdict->blame == BLAME_FRONTEND
                            ? "; the fault is the shader compiler's, not the driver's"
                            : "");
}

static const char *spell_program_rows(const Reproducer *reproducer)
{
    if (!reproducer->dispatched)
        return "";
    Text rows = {0};
    text_printf(
        &rows,
        "| `repro.c` | a program that needs only the Vulkan loader, and exits with 1 while %s |\n",
        only_rules_out(&reproducer->dispatch) ? "the output is exactly the wrong one that was seen"
        : reproducer->dispatched->shader
            ? "the fault is there; it takes lanes to be invocations in order"
            : "the fault is there");
    if (amber_can_show_the_fault(&reproducer->dispatch))
        text_add(&rows, "| `repro.amber` | the same test for Amber |\n");
    if (runs_emulated(&reproducer->header.device))
        text_add(&rows,
                 "| `machine-code.s` | the driver's code, marked where the wrong lanes first "
                 "show |\n");
    return text_finish(&rows, reproducer->arena);
}

static const char *spell_inputs(const Reproducer *reproducer)
{
    enum { LONGEST_QUOTED = 2000 };
    const char *file = reproducer->case_file;
    return strlen(file) > LONGEST_QUOTED
               ? "\nIts inputs are in `case.yaml`.\n"
               : block(reproducer->arena, "Its inputs, from `case.yaml`:", file);
}

/* Longer than any run of backticks in the source. */
static const char *spell_fence(const Reproducer *reproducer)
{
    size_t length = 3;
    for (const char *c = reproducer->source; *c; c += MAX(strspn(c, "`"), 1u))
        length = MAX(length, strspn(c, "`") + 1);
    return memset(arena_alloc(reproducer->arena, length + 1, 1), '`', length);
}

const char *write_readme(const Reproducer *reproducer)
{
    Arena *arena = reproducer->arena;
    const FailingCase *smallest = &reproducer->shrunk.smallest;
    const Case *subject = smallest->subject;
    TemplateNames names;
    Text text = {0};
    reproducer_names(reproducer, &names);
    text_printf(&text, "%s: %s in %s", reproducer->header.device.id,
                status_names[smallest->result.verdict.status],
                subject->shader ? subject->name
                                : arena_printf(arena, "%s.%s", subject->steps->family->name,
                                               subject->steps->operation->name));
    template_set(&names, "title", finish_as_markdown(&text, arena));
    describe_device(&text, &reproducer->header.device);
    template_set(&names, "device", finish_as_markdown(&text, arena));
    describe_tools(&text, &reproducer->header);
    template_set(&names, "tools", finish_as_markdown(&text, arena));
    template_set(&names, "size", arena_printf(arena, "%u", smallest->result.worst_size));
    template_set(&names, "status", spell_status(reproducer));
    template_set(&names, "origin", arena_printf(arena, "`%s`, then shrunk", reproducer->origin));
    template_set(&names, "reason", spell_reason(reproducer));
    template_set(&names, "lanes", spell_lanes(reproducer));
    template_set(&names, "driver_output",
                 block(arena, "The driver printed:", smallest->result.driver_output));
    template_set(&names, "language",
                 ends_with(reproducer->source_file, ".hlsl")   ? "hlsl"
                 : ends_with(reproducer->source_file, ".comp") ? "glsl"
                                                               : "");
    template_set(&names, "fence", spell_fence(reproducer));
    template_set(&names, "source", reproducer->source);
    template_set(&names, "modes", spell_modes(reproducer));
    template_set(&names, "open_values",
                 block(arena,
                       "This leaves a value undefined, and not the shader's behaviour. Nothing "
                       "that depends on it is checked:",
                       reproducer->open_values));
    template_set(&names, "inputs", spell_inputs(reproducer));
    template_set(&names, "commands", spell_commands(reproducer));
    template_set(&names, "program_rows", spell_program_rows(reproducer));
    return template_expand(arena, embedded_text("templates/repro.md.in"), &names);
}
